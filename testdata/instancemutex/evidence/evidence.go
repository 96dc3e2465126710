package evidence

import "sync"

type Album struct{ photos []string }

func (a *Album) Paste(photo string) {
	a.photos = append(a.photos, photo)
}

type camera struct {
	name  string
	lock  sync.Mutex
	album *Album
}

func (c *camera) shoot(photo string) {
	c.lock.Lock() // want `each camera locks its own c.lock, but they all write the same c.album`
	defer c.lock.Unlock()
	c.album.Paste(photo)
}

func Wedding(album *Album) {
	front := &camera{name: "front", album: album}
	rear := &camera{name: "rear", album: album}
	go front.shoot("bride")
	go rear.shoot("guests")
}
