package uncheckedlock

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// The optional parts make millions of paths, none of which has to do with the reply.
func Assemble(ctx context.Context, rdb *redis.Client, wants func() bool, build func(...*int)) {
	rdb.SetNX(ctx, "assembly:lock", "me", time.Minute) // want `is refused while someone else holds`
	defer rdb.Del(ctx, "assembly:lock")
	var a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x *int
	if wants() {
		a = new(int)
	}
	if wants() {
		b = new(int)
	}
	if wants() {
		c = new(int)
	}
	if wants() {
		d = new(int)
	}
	if wants() {
		e = new(int)
	}
	if wants() {
		f = new(int)
	}
	if wants() {
		g = new(int)
	}
	if wants() {
		h = new(int)
	}
	if wants() {
		i = new(int)
	}
	if wants() {
		j = new(int)
	}
	if wants() {
		k = new(int)
	}
	if wants() {
		l = new(int)
	}
	if wants() {
		m = new(int)
	}
	if wants() {
		n = new(int)
	}
	if wants() {
		o = new(int)
	}
	if wants() {
		p = new(int)
	}
	if wants() {
		q = new(int)
	}
	if wants() {
		r = new(int)
	}
	if wants() {
		s = new(int)
	}
	if wants() {
		t = new(int)
	}
	if wants() {
		u = new(int)
	}
	if wants() {
		v = new(int)
	}
	if wants() {
		w = new(int)
	}
	if wants() {
		x = new(int)
	}
	build(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
}
