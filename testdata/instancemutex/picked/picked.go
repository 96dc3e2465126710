// Package picked has sections that write nothing that two instances share.
package picked

import (
	"maps"
	"sync"
)

type dialer struct{ mu sync.Mutex }

var (
	near, far = &dialer{}, &dialer{}
	lastHost  string
)

func (d *dialer) dialFar(host string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	lastHost = host
}

func Dial(host string) { far.dialFar(host) }

type Style struct{ Colours map[string]string }

var house = map[string]string{}

func darken(style *Style) {
	style.Colours = maps.Clone(house)
	style.Colours["paper"] = "black"
}

type Page struct {
	mu    sync.Mutex
	style Style
}

func (p *Page) Preview() Style {
	p.mu.Lock()
	defer p.mu.Unlock()
	style := p.style
	darken(&style)
	return style
}

func PreviewBoth(style Style) {
	left, right := &Page{style: style}, &Page{style: style}
	go left.Preview()
	go right.Preview()
}
