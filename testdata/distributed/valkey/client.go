package valkey

import (
	"context"
	"time"

	"github.com/valkey-io/valkey-go"
	"github.com/valkey-io/valkey-go/valkeylock"

	"fixtures/distributed/scripts"
)

var release = valkey.NewLuaScript(scripts.Release)

func right(ctx context.Context, c valkey.Client, token string, work func()) {
	if valkey.IsValkeyNil(c.Do(ctx, c.B().Set().Key("kiln").Value(token).Nx().Px(time.Minute).Build()).Error()) {
		return
	}
	defer release.Exec(ctx, c, []string{"kiln"}, []string{token})
	work()
}

func conditional(ctx context.Context, c valkey.Client, token string, work func()) {
	if c.Do(ctx, c.B().Arbitrary("SET").Keys("drill").Args(token, "NX", "EX", "9").Build()).Error() != nil {
		return
	}
	work()
	c.Do(ctx, c.B().Delifeq().Key("drill").Value(token).Build())
}

func split(ctx context.Context, c valkey.Client) {
	c.DoMulti(ctx, c.B().Setnx().Key("seen").Value("1").Build(), c.B().Expire().Key("seen").Seconds(9).Build()) // want "setnxexpire"
}

func transaction(ctx context.Context, c valkey.Client) {
	c.DoMulti(ctx, c.B().Multi().Build(), c.B().Setnx().Key("met").Value("1").Build(), c.B().Expire().Key("met").Seconds(9).Build(), c.B().Exec().Build())
}

func careless(ctx context.Context, c valkey.Client, work func()) {
	if c.Do(ctx, c.B().Setnx().Key("lock:press").Value("1").Build()).Error() != nil { // want "uncheckedlock"
		return
	}
	defer c.Do(ctx, c.B().Del().Key("lock:press").Build())
	work()
}

type flag struct{ c valkey.Client }

func (f flag) raise(ctx context.Context, run string) error {
	return f.c.Do(ctx, f.c.B().Set().Key("busy").Value(run).Nx().ExSeconds(9).Build()).Error()
}

func (f flag) lower(ctx context.Context) error {
	return f.c.Do(ctx, f.c.B().Unlink().Key("busy").Build()).Error() // want "unlockowner"
}

func (f flag) around(ctx context.Context, run string, work func()) {
	if f.raise(ctx, run) == nil {
		work()
		f.lower(ctx)
	}
}

func library(ctx context.Context, l valkeylock.Locker, work func()) {
	_, cancel, _ := l.TryWithContext(ctx, "saw") // want "uncheckedlock"
	defer cancel()
	work()
}

func libraryChecked(ctx context.Context, l valkeylock.Locker, work func(context.Context)) {
	held, cancel, err := l.WithContext(ctx, "saw")
	if err != nil {
		return
	}
	defer cancel()
	work(held)
}
