// Package store is a team's own layer in front of the client.
package store

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"fixtures/distributed/scripts"
)

// Release is a script that other packages run.
var Release = redis.NewScript(scripts.Release)

// Store hides its only implementation.
type Store interface {
	Add(key string, value any, life time.Duration) (bool, error)
	AddQuietly(key string, value any, life time.Duration) error
	Forget(keys ...string) error
	Prolong(key string, life time.Duration) error
	Has(key string) bool
	Put(key string, value any, life time.Duration)
}

type store struct {
	c      redis.Cmdable
	prefix string
}

func New(c redis.Cmdable, prefix string) Store { return &store{c, prefix} }

func (s *store) Add(key string, value any, life time.Duration) (bool, error) {
	ok, err := s.c.SetNX(context.TODO(), s.prefix+key, value, life).Result()
	if err != nil {
		return false, fmt.Errorf("adding %s: %w", key, err)
	}
	return ok, nil
}

func (s *store) AddQuietly(key string, value any, life time.Duration) error {
	_, err := s.Add(key, value, life)
	return err
}

func (s *store) Forget(keys ...string) error {
	return s.c.Del(context.TODO(), s.prefix+keys[0]).Err()
}

func (s *store) Prolong(key string, life time.Duration) error {
	return s.c.Expire(context.TODO(), s.prefix+key, life).Err()
}

func (s *store) Has(key string) bool { return s.c.Exists(context.TODO(), s.prefix+key).Val() == 1 }

func (s *store) Put(key string, value any, life time.Duration) {
	s.c.Set(context.TODO(), s.prefix+key, value, life)
}

// Typed is generic in what it stores.
type Typed[V any] struct{ C *redis.Client }

func (t Typed[V]) SetNX(key string, value V, seconds int) bool {
	return t.C.SetNX(context.TODO(), key, value, time.Duration(seconds)*time.Second).Val()
}

func (t Typed[V]) Delete(key string) { t.C.Del(context.TODO(), key) }

// Raw and Run leave the command and the script to their callers.
func Raw(c *redis.Client, args ...any) (any, error) { return c.Do(context.TODO(), args...).Result() }

func Run(c *redis.Client, script string, keys []string, args ...any) (int, error) {
	return c.Eval(context.TODO(), script, keys, args...).Int()
}

// TryLock and Unlock are right if their callers choose a good token and TTL.
func TryLock(c *redis.Client, name, token string, life time.Duration) bool {
	return c.SetNX(context.TODO(), "lock:"+name, token, life).Val()
}

func Unlock(c *redis.Client, name, token string) {
	Release.Run(context.TODO(), c, []string{"lock:" + name}, token)
}
