// Package address locks for every request but the one that renews its token.
package address

import "sync"

var renewal, status = "/token", "/status"

type Client struct {
	mu     sync.Mutex
	token  string
	mirror string
}

func (c *Client) get(address string) string {
	if address != renewal {
		c.mu.Lock()
		address += c.token
		c.mu.Unlock()
	}
	return address
}

func (c *Client) Renew() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.token = c.get(renewal)
}

func (c *Client) Check() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.get(status) // want `c.get locks c.mu while it is already locked`
}

func (c *Client) retry(address string) string {
	for address == "" {
		address = c.mirror
	}
	if address != renewal {
		c.mu.Lock()
		address += c.token
		c.mu.Unlock()
	}
	return address
}

func (c *Client) Insist() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.token = c.retry(renewal)
}

func (c *Client) post(address string) {
	if address == status {
		c.mu.Lock()
		defer c.mu.Unlock()
	}
}

func (c *Client) Revoke() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.post(renewal)
}

func (c *Client) Report() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.post(status) // want `c.post locks c.mu while it is already locked`
}
