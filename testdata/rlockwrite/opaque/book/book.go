package book

type index struct{ pages int }

type Book struct {
	index *index
	last  int
}

func Open() *Book {
	b := new(Book)
	b.load()
	return b
}

func (b *Book) load() *index {
	if b.index == nil {
		b.index = &index{pages: 1}
	}
	return b.index
}

func (b *Book) Pages() int { return b.load().pages }

func (b *Book) Turn(page int) { b.last = page }
