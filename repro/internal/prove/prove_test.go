package prove

import (
	"testing"
	"time"
)

func TestMain(m *testing.M) { Main(m) }

const raceReport = `WARNING: DATA RACE
Read at 0x00c000012345 by goroutine 8:
  example.com/shop/buggy.(*Cart).Total()
      /my projects/shop/buggy/cart.go:20 +0x3c
  example.com/shop/buggy.Checkout.func1()
      /my projects/shop/buggy/cart.go:31 +0x44

Previous write at 0x00c000012345 by goroutine 9:
  example.com/shop/buggy.(*Cart).Add()
      /my projects/shop/buggy/cart.go:12 +0x50

Goroutine 8 (running) created at:
  example.com/shop/buggy.Checkout()
      /my projects/shop/buggy/cart.go:30 +0x88
`

const fatalReport = `fatal error: sync: unlock of unlocked mutex

goroutine 7 [running]:
sync.(*Mutex).Unlock(0xc000012345)
	/go/src/sync/mutex.go:65 +0x3a
example.com/shop/buggy.(*Cart).Add(0xc000012345, {0x6a1b2c, 0x3})
	/shop/buggy/cart.go:14 +0x1d
`

const deadlockReport = "    cart_test.go:9: deadlock: sync.Mutex.Lock in (*Cart).Total (cart.go:19)\n"

func TestSymptomsMatchOnlyTheirOwnFailure(t *testing.T) {
	race := outcome{statusRace, raceReport}
	fatal := outcome{statusFatal, fatalReport}
	deadlock := outcome{statusFailed, deadlockReport}
	tests := []struct {
		name    string
		symptom Symptom
		got     outcome
		want    bool
	}{
		{"race", Race("(*Cart).Total", "(*Cart).Add"), race, true},
		{"race in the other order", Race("(*Cart).Add", "(*Cart).Total"), race, true},
		{"race with another function", Race("(*Cart).Add", "(*Cart).Add"), race, false},
		{"race blamed on the goroutine's creator", Race("(*Cart).Add", "Checkout"), race, false},
		{"crash instead of a race", Race("(*Cart).Add", "(*Cart).Add"), fatal, false},
		{"fatal", Fatal("sync: unlock of unlocked mutex", "(*Cart).Add"), fatal, true},
		{"fatal elsewhere", Fatal("sync: unlock of unlocked mutex", "(*Cart).Total"), fatal, false},
		{"another fatal error", Fatal("concurrent map writes", "(*Cart).Add"), fatal, false},
		{"deadlock", Deadlock("sync.Mutex.Lock in (*Cart).Total"), deadlock, true},
		{"deadlock in a longer name", Deadlock("sync.Mutex.Lock in (*Cart).To"), deadlock, false},
		{"half a deadlock", Deadlock("sync.Mutex.Lock in (*Cart).Total", "chan send in Checkout"), deadlock, false},
		{"message from a passing check", Failure("deadlock"), outcome{0, deadlockReport}, false},
		{"message before a timeout", Failure("deadlock"), outcome{statusFatal, deadlockReport}, false},
	}
	for _, test := range tests {
		if _, got := test.symptom.find(test.got); got != test.want {
			t.Errorf("%s: matched = %t, want %t", test.name, got, test.want)
		}
	}
}

func TestSlowStepIsNoDeadlock(t *testing.T) {
	result := make(chan int)
	var got int
	Steps(t,
		func() { got = <-result },
		func() {
			time.Sleep(20 * time.Millisecond)
			result <- 42
		},
	)
	if got != 42 {
		t.Errorf("Steps returned before its steps finished: got %d, want 42", got)
	}
}
