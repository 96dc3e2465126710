// Package seal fills a buffer in unless it has its size, which it has from the start.
package seal

type Seal struct{ wax, sum []byte }

func New() *Seal { return &Seal{sum: make([]byte, 16)} }

func (s *Seal) Sum() []byte {
	if len(s.sum) != 16 {
		s.wax = make([]byte, 16)
	}
	return s.sum
}
