// Package encoded is locked again by the method that json/v2 calls.
package encoded

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"sync"
)

type Tally struct {
	mu    sync.Mutex
	count int64
}

func (t *Tally) MarshalJSONTo(enc *jsontext.Encoder) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return enc.WriteToken(jsontext.Int(t.count))
}

func (t *Tally) Save(w io.Writer) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return json.MarshalWrite(w, t) // want `locks t.mu while it is already locked`
}

func (t *Tally) Snapshot() ([]byte, error) { return json.Marshal(t) }
