package fix

import "sync"

type Sign struct {
	sync.RWMutex
	text string
}

func (s *Sign) Text() string {
	s.RLock()
	defer s.Unlock() // want `Unlock releases s.* in the wrong mode: it is read-locked`
	return s.text
}

func (s *Sign) Paint(text string) {
	s.Lock()
	s.text = text
	s.RUnlock() // want `RUnlock releases s.* in the wrong mode: it is locked`
}

func (s *Sign) Glance() (text string) {
	if s.TryRLock() {
		text = s.text
		s.Unlock() // want `in the wrong mode: it is read-locked`
	}
	return text
}
