// Package dedupe says by its name alone that its keys are markers.
package dedupe

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

type Store struct{ rdb *redis.Client }

func (s *Store) Acquire(ctx context.Context, id string) (bool, error) {
	return s.rdb.SetNX(ctx, "mail:"+id, time.Now().String(), 24*time.Hour).Result()
}

func (s *Store) Release(ctx context.Context, id string) error {
	return s.rdb.Del(ctx, "mail:"+id).Err()
}
