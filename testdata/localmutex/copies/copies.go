package copies

import (
	"net/http"
	"sync"
)

type Basket struct {
	mu    sync.Mutex
	items map[string]int
}

func (b Basket) Add(item string) {
	b.mu.Lock() // want `the mutex of b is a copy, but b.items is still shared with the original`
	defer b.mu.Unlock()
	b.items[item]++
}

func Empty(b Basket) {
	b.mu.Lock() // want `the mutex of b is a copy`
	defer b.mu.Unlock()
	clear(b.items)
}

func AddToAll(baskets []Basket, item string) {
	for _, b := range baskets {
		b.mu.Lock() // want `the mutex of b is a copy`
		b.items[item]++
		b.mu.Unlock()
	}
}

func AddFor(baskets map[string]Basket, user, item string) {
	b := baskets[user]
	b.mu.Lock() // want `the mutex of b is a copy`
	defer b.mu.Unlock()
	b.items[item]++
}

func AddAt(baskets []Basket, i int, item string) {
	b := baskets[i]
	b.mu.Lock() // want `the mutex of b is a copy`
	defer b.mu.Unlock()
	b.items[item]++
}

func (b *Basket) Remove(item string) {
	mu := b.mu
	mu.Lock() // want `is a copy`
	defer mu.Unlock()
	delete(b.items, item)
}

var house = Basket{items: map[string]int{}}

func houseBasket() Basket { return house }

func Stock(item string) {
	b := houseBasket()
	b.mu.Lock() // want `copy|new mutex`
	defer b.mu.Unlock()
	b.items[item]++
}

func (b *Basket) put(item string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items[item]++
}

type Shop struct{ basket Basket }

func (s Shop) Buy(item string) {
	s.basket.put(item) // want `is a copy`
}

func (b *Basket) Set(item string, n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items[item] = n
}

func (b Basket) Get(item string) int {
	b.mu.Lock() // want `is a copy`
	defer b.mu.Unlock()
	return b.items[item]
}

type Cache[V any] struct {
	sync.RWMutex
	values map[string]V
}

func (c Cache[V]) Set(key string, v V) {
	c.Lock() // want `the mutex of c is a copy`
	defer c.Unlock()
	c.values[key] = v
}

type Hits struct {
	mu *sync.Mutex
	n  int
}

func (h *Hits) ServeHTTP(http.ResponseWriter, *http.Request) {
	h.mu = new(sync.Mutex)
	h.mu.Lock() // want `each call replaces h.mu before locking it`
	defer h.mu.Unlock()
	h.n++
}

var (
	tokenMu *sync.Mutex
	tokens  int
)

func Spend(http.ResponseWriter, *http.Request) {
	tokenMu = &sync.Mutex{}
	tokenMu.Lock() // want `each call replaces tokenMu`
	defer tokenMu.Unlock()
	tokens--
}

type Handle struct {
	mu    *sync.Mutex
	items map[string]int
}

// Copies of a handle point to one mutex.
func (h Handle) Add(item string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.items[item]++
}

// The element is locked in place.
func AddToEach(baskets []Basket, item string) {
	for i := range baskets {
		b := &baskets[i]
		b.mu.Lock()
		b.items[item]++
		b.mu.Unlock()
	}
}

func newBasket() Basket { return Basket{items: map[string]int{}} }

// The basket that is returned by value has no other copy.
func Single(item string) int {
	b := newBasket()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items[item]++
	return len(b.items)
}
