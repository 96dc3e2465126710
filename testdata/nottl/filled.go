package nottl

import (
	"encoding/json"
	"time"

	"fixtures/distributed/store"
)

type smithy struct{ Life time.Duration }

func fromFile(content []byte, token string, work func()) {
	s := smithy{}
	if json.Unmarshal(content, &s) == nil && rdb.SetNX(ctx, "quench", token, s.Life).Val() {
		defer store.Release.Run(ctx, rdb, []string{"quench"}, token)
		work()
	}
}

// A name is its owner's for good, and is no lock.
func ReserveName(name, owner string) bool { return rdb.SetNX(ctx, "name:"+name, owner, 0).Val() }

func DeleteOwner(name, owner string) { store.Release.Run(ctx, rdb, []string{"name:" + name}, owner) }

type bellows struct {
	token string
	life  time.Duration
}

func (b *bellows) Lock() bool {
	if b.life == 0 {
		b.life = time.Minute
	}
	return rdb.SetNX(ctx, "bellows", b.token, b.life).Val()
}

func blow(token string, work func()) {
	b := bellows{token: token}
	if b.Lock() {
		defer store.Release.Run(ctx, rdb, []string{"bellows"}, token)
		work()
	}
}
