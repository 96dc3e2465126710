// Package handed releases locks that were taken out of plain sight.
package handed

import (
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

type Lift struct {
	mu    sync.Mutex
	moved *sync.Cond
	floor int
}

func NewLift() *Lift {
	l := new(Lift)
	l.moved = sync.NewCond(&l.mu)
	return l
}

// The goroutine takes the lock back for its starter.
func (l *Lift) Call(floor int) {
	l.mu.Lock()
	if l.floor != floor {
		l.mu.Unlock()
		arrived := make(chan struct{})
		go func() {
			l.mu.Lock()
			close(arrived)
		}()
		<-arrived
	}
	l.floor = floor
	l.mu.Unlock()
}

type Crane struct {
	mu    sync.Mutex
	floor int
}

// A ticker never ends the loop.
func (l *Crane) Poll(ready func() bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !ready() {
		l.mu.Unlock()
		for range time.NewTicker(time.Second).C {
			if ready() {
				l.mu.Lock()
				break
			}
		}
	}
	l.floor++
}

type Latch struct{ sync.Mutex }

func (l *Latch) Grab() bool {
	return atomic.CompareAndSwapInt32((*int32)(unsafe.Pointer(&l.Mutex)), 0, 1)
}

func Twice(l *Latch) {
	l.Lock()
	l.Unlock()
	if l.Grab() {
		l.Unlock()
	}
}
