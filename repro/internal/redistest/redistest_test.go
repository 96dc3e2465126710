package redistest

import (
	"slices"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"

	"github.com/locklint/locklint/repro/internal/prove"
)

func TestMain(m *testing.M) { prove.Main(m) }

func TestSharedServerKeepsItsData(t *testing.T) {
	shared := miniredis.RunT(t)
	if err := shared.Set("lock", "theirs"); err != nil {
		t.Fatal(err)
	}
	shared.SetTTL("lock", time.Minute)
	t.Setenv(addrEnv, shared.Addr())

	t.Run("a test uses the same key name", func(t *testing.T) {
		ctx, server := t.Context(), Start(t)
		rdb := server.Peer("A").Client
		rdb.Del(ctx, "other", "lock")
		rdb.Eval(ctx, `return redis.call("DEL", KEYS[1])`, []string{"lock"})
		rdb.Set(ctx, "lock", "ours", 0)
		server.Elapse(time.Hour)
		if keys := shared.Keys(); len(keys) != 2 {
			t.Errorf("keys = %q, want theirs and ours", keys)
		}
		if rdb.FlushAll(ctx).Err() == nil {
			t.Error("FLUSHALL was not refused")
		}
		pipe := rdb.Pipeline()
		pipe.Del(ctx, "lock")
		if _, err := pipe.Exec(ctx); err == nil {
			t.Error("a pipeline was not refused")
		}
	})

	if keys := shared.Keys(); !slices.Equal(keys, []string{"lock"}) {
		t.Errorf("keys afterwards = %q, want only theirs", keys)
	}
	shared.CheckGet(t, "lock", "theirs")
	if ttl := shared.TTL("lock"); ttl != time.Minute {
		t.Errorf("their TTL = %v, want 1m", ttl)
	}
}

func TestElapseExpiresOnlyWhatIsDue(t *testing.T) {
	server := Start(t)
	server.Quiet = true
	rdb := server.Peer("A").Client
	rdb.Set(t.Context(), "hour", 1, time.Hour)
	rdb.Set(t.Context(), "forever", 1, 0)
	for _, want := range []int{2, 1, 1} {
		server.Elapse(40 * time.Minute)
		if got := server.Keys(); got != want {
			t.Fatalf("%d keys are left, want %d", got, want)
		}
	}
}
