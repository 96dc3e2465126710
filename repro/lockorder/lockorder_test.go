package lockorder_test

import (
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/lockorder/buggy"
	"github.com/locklint/locklint/repro/lockorder/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

type shop interface {
	Sell(order string, pay func() error) error
	Refund(order string)
	Stock() int
}

func TestRefundDuringASale(t *testing.T) {
	deadlock := prove.Deadlock("sync.Mutex.Lock in (*Shop).Sell", "sync.Mutex.Lock in (*Shop).Refund")
	prove.Twins(t, shop(buggy.NewShop(5)), shop(fixed.NewShop(5)), deadlock, func(s shop) {
		if err := s.Sell("first", func() error { return nil }); err != nil {
			t.Fatal(err)
		}
		t.Log("a sale waits for its payment, a refund starts, the payment arrives")
		payment := make(chan error)
		var err error
		prove.Steps(t,
			func() { err = s.Sell("second", func() error { return <-payment }) },
			func() { s.Refund("first") },
			func() { payment <- nil },
		)
		if stock := s.Stock(); err != nil || stock != 4 {
			t.Fatalf("the sale returned %v and %d are in stock, want nil and 4", err, stock)
		}
		t.Log("both finish, and 4 of 5 are in stock")
	})
}
