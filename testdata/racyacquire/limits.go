package racyacquire

import (
	"time"
)

// A rate limit that has lost its TTL is started afresh.
func maySend(phone string) bool {
	if rdb.SetNX(ctx, "sent:"+phone, 1, time.Minute).Val() {
		return true
	}
	if rdb.TTL(ctx, "sent:"+phone).Val() < 0 {
		rdb.Del(ctx, "sent:"+phone)
	}
	return false
}

// An hour's lock on an account keeps a person out, and has no holder.
func LockAccount(id string) {
	if rdb.Exists(ctx, "account:lock:"+id).Val() == 0 {
		rdb.Set(ctx, "account:lock:"+id, 1, time.Hour)
	}
}

func UnlockAccount(id string) { rdb.Del(ctx, "account:lock:"+id) }
