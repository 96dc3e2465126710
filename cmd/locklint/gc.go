package main

import "os"

// ballast is never touched, so it takes no memory. While it is alive, the garbage
// collector waits for 200 MB more than it would, which most runs under go vet,
// and small projects, never reach.
func ballast() []byte {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	return make([]byte, 100<<20)
}
