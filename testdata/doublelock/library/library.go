package library

import (
	"os"
	"sync"
)

var (
	configMu sync.RWMutex
	config   = map[string]string{}
)

func Get(key string) string {
	configMu.RLock()
	defer configMu.RUnlock()
	return config[key]
}

func expand(value string) string { return os.Expand(value, Get) } // want `os.Expand read-locks configMu while it is already locked`

func Set(key, value string) {
	configMu.Lock()
	defer configMu.Unlock()
	config[key] = expand(value)
}
