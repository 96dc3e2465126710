package book

// A Book is not safe for concurrent use.
type Book struct{ cells map[string]string }

func New() *Book { return &Book{cells: map[string]string{}} }

func (b *Book) Set(cell, value string) { b.cells[cell] = value }
