package lockwait_test

import (
	"slices"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/lockwait/buggy"
	"github.com/locklint/locklint/repro/lockwait/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

type batcher interface {
	Start(send func(events []string))
	Add(event string)
	Close()
}

func TestCloseWaitsForTheLastBatch(t *testing.T) {
	deadlock := prove.Deadlock("sync.WaitGroup.Wait in (*Batcher).Close", "sync.Mutex.Lock in (*Batcher).take")
	prove.Twins(t, batcher(new(buggy.Batcher)), batcher(new(fixed.Batcher)), deadlock, func(b batcher) {
		var sent []string
		b.Start(func(events []string) { sent = append(sent, events...) })
		b.Add("login")
		b.Add("logout")
		t.Log("two events are queued, then the batcher is closed")
		prove.Steps(t, b.Close)
		if want := []string{"login", "logout"}; !slices.Equal(sent, want) {
			t.Fatalf("%q were sent, want %q", sent, want)
		}
		t.Log("Close returns with both sent")
	})
}
