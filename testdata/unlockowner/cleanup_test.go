package unlockowner

import (
	"testing"
	"time"
)

func TestBusy(t *testing.T) {
	rdb.SetNX(ctx, "mixer", "other", time.Minute)
	defer rdb.Del(ctx, "mixer")
	if onEveryPath(nil) == nil {
		t.Fail()
	}
}
