package across

import (
	"testing"

	"fixtures/instancemutex/book"
	"fixtures/instancemutex/scribe"
)

// A test that shares something among another package's instances is usually trying just that.
func TestScribes(t *testing.T) {
	b := book.New()
	for _, cell := range []string{"A1", "B2"} {
		go scribe.New(b).Write(cell)
	}
}
