// Package drained takes two locks in the other order when nothing else is running.
package drained

import "sync"

type Press struct {
	plates, ink sync.Mutex
	jobs        chan string
	idle        chan struct{}
}

func NewPress() *Press {
	p := &Press{jobs: make(chan string), idle: make(chan struct{})}
	go p.run()
	return p
}

func (p *Press) run() {
	defer close(p.idle)
	for range p.jobs {
		p.plates.Lock()
		p.ink.Lock()
		p.ink.Unlock()
		p.plates.Unlock()
	}
}

func (p *Press) Close() {
	close(p.jobs)
	<-p.idle
	p.ink.Lock()
	defer p.ink.Unlock()
	p.plates.Lock()
	defer p.plates.Unlock()
}

type Archive struct{ shelves, index sync.Mutex }

var archive *Archive

// No one can look anything up before the archive is stocked.
func NewArchive() {
	archive = new(Archive)
	archive.stock()
}

func (a *Archive) stock() {
	a.shelves.Lock()
	defer a.shelves.Unlock()
	a.index.Lock()
	defer a.index.Unlock()
}

func (a *Archive) LookUp() {
	a.index.Lock()
	defer a.index.Unlock()
	a.shelves.Lock()
	defer a.shelves.Unlock()
}
