// Package lent uses variables while their lock is held on its behalf, or before its own only write.
package lent

import "sync"

var (
	pauseMu sync.Mutex
	callers = map[int]string{}
)

func Listen(calls <-chan int) {
	go func() {
		for id := range calls {
			pauseMu.Lock()
			callers[id] = "waiting"
			pauseMu.Unlock()
		}
	}()
}

func Hang(id int) {
	pauseMu.Lock()
	defer pauseMu.Unlock()
	delete(callers, id)
}

func Pause(resume <-chan int) {
	pauseMu.Lock()
	go func() {
		<-resume
		pauseMu.Unlock()
	}()
}

func Forget(id int) {
	if pauseMu.TryLock() {
		pauseMu.Unlock()
		return
	}
	delete(callers, id)
}

type Text interface{ Expand() Text }

type page struct {
	mu   sync.Mutex
	text Text
}

func (p *page) Text() Text {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text
}

type Library struct{ pages []*page }

func (l *Library) Fetch(texts []Text) {
	for _, text := range texts {
		p := &page{text: text}
		l.pages = append(l.pages, p)
		go l.expand(p)
	}
}

func (l *Library) expand(p *page) {
	if p.text.Expand() == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.text = p.text.Expand()
}
