// Package buggy takes a shop's two locks in one order to sell and in the other to refund.
package buggy

import (
	"errors"
	"sync"
)

// ErrSoldOut means that nothing is in stock.
var ErrSoldOut = errors.New("sold out")

// Shop sells one article. It is safe for concurrent use.
type Shop struct {
	stockMu sync.Mutex
	stock   int

	ordersMu sync.Mutex
	orders   map[string]bool
}

// NewShop returns a shop with that many articles in stock.
func NewShop(stock int) *Shop {
	return &Shop{stock: stock, orders: map[string]bool{}}
}

// Stock returns the number of articles left.
func (s *Shop) Stock() int {
	s.stockMu.Lock()
	defer s.stockMu.Unlock()
	return s.stock
}

// Sell records an order if an article is in stock and the customer pays.
func (s *Shop) Sell(order string, pay func() error) error {
	s.stockMu.Lock()
	defer s.stockMu.Unlock()
	if s.stock == 0 {
		return ErrSoldOut
	}
	if err := pay(); err != nil {
		return err
	}
	s.ordersMu.Lock()
	defer s.ordersMu.Unlock()
	s.orders[order] = true
	s.stock--
	return nil
}

// Refund cancels an order and puts its article back.
func (s *Shop) Refund(order string) {
	s.ordersMu.Lock()
	defer s.ordersMu.Unlock()
	if !s.orders[order] {
		return
	}
	s.stockMu.Lock() // BUG: Sell holds stockMu while it waits for ordersMu
	defer s.stockMu.Unlock()
	delete(s.orders, order)
	s.stock++
}
