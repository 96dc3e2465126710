package book

// A Book is not safe for concurrent use.
type Book struct{ cells map[string]string }

func New() *Book { return &Book{cells: map[string]string{}} }

func (b *Book) Set(cell, value string) { b.cells[cell] = value }

// An Index counts look-ups only if it was made to.
type Index struct {
	counting bool
	lookups  int
}

func (i *Index) Find(word string) int {
	if i.counting {
		i.lookups++
	}
	return len(word)
}
