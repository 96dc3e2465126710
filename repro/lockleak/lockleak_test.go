package lockleak_test

import (
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/lockleak/buggy"
	"github.com/locklint/locklint/repro/lockleak/fixed"
)

func TestMain(m *testing.M) { prove.Main(m) }

type seats interface {
	Book(seat, guest string) error
}

func TestBookingGoesOnAfterARefusal(t *testing.T) {
	deadlock := prove.Deadlock("sync.Mutex.Lock in (*Seats).Book")
	prove.Twins(t, seats(buggy.NewSeats()), seats(fixed.NewSeats()), deadlock, func(s seats) {
		book := func(seat, guest string, want bool) func() {
			return func() {
				booked := s.Book(seat, guest) == nil
				t.Logf("guest %s asks for seat %s: booked = %t", guest, seat, booked)
				if booked != want {
					t.Errorf("want booked = %t", want)
				}
			}
		}
		prove.Steps(t, book("12", "A", true), book("12", "B", false), book("13", "B", true))
	})
}
