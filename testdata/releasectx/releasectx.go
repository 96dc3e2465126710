package releasectx

import (
	"context"
	"net/http"
	"os"
	"os/signal"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"fixtures/distributed/store"
)

var rdb *redis.Client

func take(ctx context.Context, key, token string) bool {
	return rdb.SetNX(ctx, key, token, time.Minute).Val()
}

func give(ctx context.Context, key, token string) { store.Release.Run(ctx, rdb, []string{key}, token) }

func request(r *http.Request, token string, work func()) {
	ctx := context.WithValue(r.Context(), "user", token)
	if take(ctx, "a", token) {
		defer give(ctx, "a", token) // want `give releases "a" with the request's context`
		work()
	}
}

func timeout(ctx context.Context, token string, work func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if take(ctx, "b", token) {
		defer func() {
			give(ctx, "b", token) // want "whose timeout also covers the work"
		}()
		work(ctx)
	}
}

func timeoutStartsTooEarly(token string, work func()) {
	if take(context.Background(), "c", token) {
		cleanup, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		defer give(cleanup, "c", token) // want "timeout"
		work()
	}
}

func freshButFromRequest(r *http.Request, token string, work func()) {
	if take(r.Context(), "d", token) {
		defer func() {
			ctx, cancel := context.WithTimeout(r.Context(), time.Second)
			defer cancel()
			give(ctx, "d", token) // want "the request's context"
		}()
		work()
	}
}

func cancelledFirst(parent context.Context, token string, work func(context.Context)) {
	ctx, stop := context.WithCancel(parent)
	if take(ctx, "e", token) {
		defer give(ctx, "e", token) // want "already cancelled"
		defer stop()
		work(ctx)
	}
}

func shutdown(token string, serve func(context.Context)) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if take(ctx, "f", token) {
		serve(ctx)
		give(ctx, "f", token) // want "a signal cancels"
	}
}

func group(ctx context.Context, token string, work func() error) error {
	g, ctx := errgroup.WithContext(ctx)
	if !take(ctx, "g", token) {
		return nil
	}
	defer give(ctx, "g", token) // want "an errgroup's context"
	g.Go(work)
	return g.Wait()
}

func withLock(ctx context.Context, token string, work func()) {
	if take(ctx, "h", token) {
		defer give(ctx, "h", token) // want "the request's context"
		work()
	}
}

func handler(r *http.Request, work func()) { withLock(r.Context(), r.RemoteAddr, work) }

func unknownOrigin(ctx context.Context, token string, work func()) {
	if take(ctx, "i", token) {
		defer give(ctx, "i", token)
		work()
	}
}

func detached(r *http.Request, detach func(context.Context) context.Context, token string, work func()) {
	if take(r.Context(), "j", token) {
		defer give(context.WithoutCancel(r.Context()), "j", token)
		work()
	}
	if take(r.Context(), "k", token) {
		defer give(detach(r.Context()), "k", token)
		work()
	}
}

func giveSoon(key, token string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	give(ctx, key, token)
}

func freshTimeouts(parent context.Context, token string, work func()) {
	if take(parent, "l", token) {
		defer giveSoon("l", token)
		work()
	}
	if take(parent, "m", token) {
		work()
		ctx, cancel := context.WithTimeout(parent, time.Second)
		defer cancel()
		give(ctx, "m", token)
	}
}

func callsFreshTimeouts(token string) { freshTimeouts(context.Background(), token, nil) }

func cancelledAfterwards(parent context.Context, token string, work func(context.Context)) {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	if take(ctx, "n", token) {
		defer give(ctx, "n", token)
		work(ctx)
	}
}

// When this timeout ends, the lock has expired too.
func outlastsLock(parent context.Context, token string, work func(context.Context)) {
	ctx, cancel := context.WithTimeout(parent, time.Hour)
	defer cancel()
	if take(ctx, "o", token) {
		defer give(ctx, "o", token)
		work(ctx)
	}
}

func cancelledOnlyWhenLost(parent context.Context, token string, lost chan bool, work func(context.Context)) {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	if take(ctx, "p", token) {
		go func() {
			<-lost
			stop()
		}()
		work(ctx)
		give(ctx, "p", token)
	}
}

func workThenGive(ctx context.Context, token string, work func()) {
	defer give(ctx, "q", token) // want "the request's context"
	work()
}

func releasedByCallee(r *http.Request, token string, work func()) {
	if take(r.Context(), "q", token) {
		workThenGive(r.Context(), token, work)
	}
}

func bakeOne(ctx context.Context, oven, token string, work func()) {
	if take(ctx, oven, token) {
		defer give(ctx, oven, token)
		work()
	}
}

// No function of the group fails, so its context lasts until all are done.
func bakeAll(ctx context.Context, ovens []string, token string, work func()) error {
	g, ctx := errgroup.WithContext(ctx)
	for _, oven := range ovens {
		g.Go(func() error {
			bakeOne(ctx, "oven:"+oven, token, work)
			return nil
		})
	}
	return g.Wait()
}
