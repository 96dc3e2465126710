package phases

import "sync"

type Band struct {
	mu     sync.Mutex
	played int
}

// The goroutine that needs the lock is gone before the second Wait.
func (b *Band) Play() int {
	var wg sync.WaitGroup
	wg.Go(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.played++
	})
	wg.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	wg.Go(func() {})
	wg.Wait()
	return b.played
}

type Kiln struct {
	mu   sync.Mutex
	lit  bool
	cool chan bool
}

func NewKiln() *Kiln {
	k := &Kiln{cool: make(chan bool)}
	go k.fire()
	return k
}

func (k *Kiln) fire() {
	k.mu.Lock()
	k.lit = true
	k.mu.Unlock()
	k.cool <- true
}

// Once the kiln is lit, fire has no more use for the lock.
func (k *Kiln) Empty() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.lit {
		return
	}
	<-k.cool
}

func (k *Kiln) EmptyBlindly() {
	k.mu.Lock()
	defer k.mu.Unlock()
	<-k.cool // want `may need k.mu first`
}

type Mill struct {
	mu      sync.Mutex
	turning bool
	halt    chan bool
}

func (m *Mill) Start() {
	m.halt = make(chan bool)
	go m.turn()
}

func (m *Mill) setTurning(turning bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.turning = turning
}

func (m *Mill) turn() {
	m.setTurning(true)
	<-m.halt
}

// A helper raises the flag, which is as good.
func (m *Mill) Halt() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.turning {
		return
	}
	m.halt <- true
}
