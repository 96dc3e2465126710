package conditions

import "sync"

type Meter struct {
	mu     sync.RWMutex
	shared bool
	total  int
	paused bool
}

// The same argument decides the lock and the unlock.
func (m *Meter) add(n int, lock bool) {
	if lock {
		m.mu.Lock()
	}
	m.total += n
	if lock {
		m.mu.Unlock()
	}
}

// The same field decides the lock and the unlock.
func (m *Meter) Double() {
	if m.shared {
		m.mu.Lock()
	}
	m.total *= 2
	if m.shared {
		m.mu.Unlock()
	}
}

// The flag is computed once, and decides both.
func (m *Meter) reset(hard, needLock bool) {
	lock := hard && needLock
	if lock {
		m.mu.Lock()
	}
	m.total = 0
	if lock {
		m.mu.Unlock()
	}
}

func (m *Meter) sub(n int, lock bool) bool {
	if lock {
		m.mu.Lock()
	}
	if m.total < n {
		return false // want `leaves m.mu`
	}
	m.total -= n
	if lock {
		m.mu.Unlock()
	}
	return true
}

// The deferred closure releases the lock unless the body has.
func (m *Meter) Report(send func(int)) {
	m.mu.Lock()
	locked := true
	defer func() {
		if locked {
			m.mu.Unlock()
		}
	}()
	total := m.total
	if total == 0 {
		return
	}
	locked = false
	m.mu.Unlock()
	send(total)
}

// Pause notes in a field that it kept the lock, and Resume tests that field.
func (m *Meter) Pause() {
	m.mu.Lock()
	if m.total == 0 {
		m.mu.Unlock()
		return
	}
	m.paused = true
}

func (m *Meter) Resume() {
	if m.paused {
		m.paused = false
		m.mu.Unlock()
	}
}

// The mode of the unlock follows the mode of the lock.
func (m *Meter) Read(reset bool) int {
	if reset {
		m.mu.Lock()
	} else {
		m.mu.RLock()
	}
	n := m.total
	if reset {
		m.total = 0
		m.mu.Unlock()
	} else {
		m.mu.RUnlock()
	}
	return n
}

// The variable holds whichever unlock matches.
func (m *Meter) Peek(exclusive bool) int {
	var unlock func()
	if exclusive {
		m.mu.Lock()
		unlock = m.mu.Unlock
	} else {
		m.mu.RLock()
		unlock = m.mu.RUnlock
	}
	if m.total < 0 {
		unlock()
		return 0
	}
	defer unlock()
	return m.total
}

// A nil locker is neither locked nor unlocked.
func run(l sync.Locker, work func()) {
	if l != nil {
		l.Lock()
	}
	work()
	if l != nil {
		l.Unlock()
	}
}

// On failure the deferred closure unlocks; on success Finish does.
func (m *Meter) Start(prepare func() error) (err error) {
	m.mu.Lock()
	defer func() {
		if err != nil {
			m.mu.Unlock()
		}
	}()
	if err := prepare(); err != nil {
		return err
	}
	return nil
}

func (m *Meter) Finish() { m.mu.Unlock() }
