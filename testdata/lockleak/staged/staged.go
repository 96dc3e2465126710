// Package staged takes a lock in one step of a protocol and releases it in the next.
package staged

import (
	"errors"
	"slices"
	"sync"
)

type Order struct {
	Flags []string
	Lines []string
}

type Printer struct {
	tray  sync.Mutex
	spool sync.Mutex
	pages int
}

func (p *Printer) layOut(text string) ([]string, error) {
	p.tray.Lock()
	if text == "" {
		return nil, errors.New("empty")
	}
	return []string{text}, nil
}

// Prepare keeps the tray for Run, unless it fails or the order is a dry one.
func (p *Printer) Prepare(text string, dry bool) (any, error) {
	if !dry {
		lines, err := p.layOut(text)
		if err != nil {
			p.tray.Unlock()
		}
		return Order{Flags: []string{"commit"}, Lines: lines}, err
	}
	return Order{}, nil
}

func (p *Printer) Run(order Order) {
	if slices.Contains(order.Flags, "commit") {
		defer p.tray.Unlock()
		p.pages += len(order.Lines)
	}
}

func (p *Printer) Idle(orders chan Order) {
	for order := range orders {
		p.Run(order)
	}
}

// Count has no second step.
func (p *Printer) Count(text string) error {
	p.spool.Lock()
	if text == "" {
		p.spool.Unlock()
		return errors.New("empty")
	}
	p.pages++
	return nil // want `this return leaves p.spool locked`
}
