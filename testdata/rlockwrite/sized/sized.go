package sized

import (
	"sync"

	"fixtures/rlockwrite/sized/seal"
)

type Letter struct {
	mu   sync.RWMutex
	seal *seal.Seal
}

func (l *Letter) Sum() []byte {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.seal.Sum()
}

func (l *Letter) Reseal() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seal = seal.New()
}
