// Package drained takes two locks in the other order once its goroutine has ended.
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
