package across

import (
	"fixtures/instancemutex/book"
	"fixtures/instancemutex/scribe"
)

func Fill(cells []string) {
	b := book.New()
	for _, cell := range cells {
		go scribe.New(b).Write(cell) // want `each Scribe locks its own`
	}
}

// Each scribe has a book of its own.
func FillApart(cells []string) {
	for _, cell := range cells {
		go scribe.New(book.New()).Write(cell)
	}
}
