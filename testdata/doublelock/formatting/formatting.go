package formatting

import (
	"fmt"
	"log"
	"strings"
	"sync"
)

type Job struct {
	mu   sync.Mutex
	name string
}

func (j *Job) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.name
}

func (j *Job) Fail() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return fmt.Errorf("%v failed", j) // want `already locked`
}

func (j *Job) Start(logger *log.Logger) {
	j.mu.Lock()
	defer j.mu.Unlock()
	logger.Println("starting", j) // want `already locked`
}

func debugf(format string, args ...any) { log.Printf("debug: "+format, args...) }

func (j *Job) Stop() {
	j.mu.Lock()
	defer j.mu.Unlock()
	debugf("stopping %s", j) // want `already locked`
}

type Failures struct {
	mu  sync.Mutex
	all []string
}

func (f *Failures) Error() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return strings.Join(f.all, "; ")
}

func (f *Failures) Add(why string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.all = append(f.all, why)
	log.Printf("so far: %v", f) // want `already locked`
}

// Neither verb calls String.
func (j *Job) Describe() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return fmt.Sprintf("%T at %p is %s", j, j, j.name)
}

func tracef(format string, args ...any) { log.Printf(format, args...) }

// The verb does not call String, through a wrapper either.
func (j *Job) Trace() {
	j.mu.Lock()
	defer j.mu.Unlock()
	tracef("job at %p", j)
}
