package counted

import "sync"

type Library struct {
	mu, room sync.Mutex
	readers  int
}

// The first reader takes the room, and the last one gives it back.
func (l *Library) Read(f func()) {
	l.mu.Lock()
	if l.readers++; l.readers == 1 {
		l.room.Lock()
	}
	l.mu.Unlock()
	f()
	l.mu.Lock()
	if l.readers--; l.readers == 0 {
		l.room.Unlock()
	}
	l.mu.Unlock()
}
