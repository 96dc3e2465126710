package summary

import "encoding/binary"

// A writer packs values into bytes, for a reader that asks for them in the same order.
type writer struct {
	data  []byte
	texts map[string]int // the position of each among those written, counted from 1
}

func (w *writer) number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (w *writer) small(n uint8) { w.data = append(w.data, n) }

func (w *writer) flag(set bool) {
	if set {
		w.small(1)
	} else {
		w.small(0)
	}
}

// text spells s out only the first time.
func (w *writer) text(s string) {
	w.number(w.texts[s])
	if w.texts[s] != 0 {
		return
	}
	if w.texts == nil {
		w.texts = map[string]int{}
	}
	w.texts[s] = len(w.texts) + 1
	w.number(len(s))
	w.data = append(w.data, s...)
}

func writeList[T any](w *writer, list []T, write func(T)) {
	w.number(len(list))
	for _, element := range list {
		write(element)
	}
}

type reader struct {
	data  []byte
	texts []string
}

func (r *reader) take(size int) (taken []byte) {
	taken, r.data = r.data[:size], r.data[size:]
	return taken
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data)
	r.take(size)
	return int(n)
}

func (r *reader) small() uint8 { return r.take(1)[0] }

func (r *reader) flag() bool { return r.small() != 0 }

func (r *reader) text() string {
	if position := r.number(); position != 0 {
		return r.texts[position-1]
	}
	s := string(r.take(r.number()))
	r.texts = append(r.texts, s)
	return s
}

func readList[T any](r *reader, read func() T) (list []T) {
	for range r.number() {
		list = append(list, read())
	}
	return list
}
