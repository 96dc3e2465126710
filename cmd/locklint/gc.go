package main

import "os"

// ballast is never touched, so it takes no memory. It makes the garbage
// collector wait for 200 MB more than it would, which most runs under go vet,
// and small projects, never reach.
var ballast []byte

func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 100<<20)
	}
}
