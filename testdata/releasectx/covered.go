package releasectx

import (
	"context"
	"net/http"
	"time"
)

func hold(ctx context.Context, key, token string, life time.Duration, work func()) {
	if rdb.SetNX(ctx, key, token, life).Val() {
		defer give(ctx, key, token)
		work()
	}
}

func callerKnowsBoth(token string, work func()) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	hold(ctx, "both", token, time.Minute, work)
}

func withMargin(token string, life time.Duration, work func()) {
	ctx, cancel := context.WithTimeout(context.Background(), life+time.Second)
	defer cancel()
	if rdb.SetNX(ctx, "margin", token, life).Val() {
		defer give(ctx, "margin", token)
		work()
	}
}

func byDeadline(token string, work func()) {
	ctx, cancel := context.WithDeadline(context.Background(), time.Now().Add(time.Hour))
	defer cancel()
	if take(ctx, "deadline", token) {
		defer give(ctx, "deadline", token)
		work()
	}
}

func backedUp(r *http.Request, token string, work func()) {
	if take(r.Context(), "backed", token) {
		defer give(context.Background(), "backed", token)
		work()
		give(r.Context(), "backed", token)
	}
}

func detachedRequest(r *http.Request, token string, work func()) {
	r = r.WithContext(context.WithoutCancel(r.Context()))
	if take(r.Context(), "detached", token) {
		defer give(r.Context(), "detached", token)
		work()
	}
}
