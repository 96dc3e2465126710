package goroutines

import (
	"fmt"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

func Lengths(words []string) map[string]int {
	lengths := map[string]int{}
	var wg sync.WaitGroup
	for _, word := range words {
		var mu sync.Mutex
		wg.Go(func() {
			mu.Lock() // want `mu is a new mutex each time, but lengths is shared`
			defer mu.Unlock()
			lengths[word] = len(word)
		})
	}
	wg.Wait()
	return lengths
}

func Fetch(urls []string, get func(string) (string, error)) (pages []string, err error) {
	var g errgroup.Group
	for _, url := range urls {
		g.Go(func() error {
			page, err := get(url)
			var mu sync.Mutex
			mu.Lock() // want `mu is a new mutex each time, but pages is shared`
			pages = append(pages, page)
			mu.Unlock()
			return err
		})
	}
	err = g.Wait()
	return pages, err
}

func Remind(delays []time.Duration, fired *int) {
	for _, delay := range delays {
		time.AfterFunc(delay, func() {
			var mu sync.Mutex
			mu.Lock() // want `mu is a new mutex each time`
			*fired++
			mu.Unlock()
		})
	}
}

func Routes(mux *http.ServeMux) {
	hits := 0
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		var mu sync.Mutex
		mu.Lock() // want `mu is a new mutex each time, but hits is shared`
		hits++
		mu.Unlock()
	})
}

func Count(n int) (total int) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for range n {
		wg.Add(1)
		go func(mu sync.Mutex) {
			defer wg.Done()
			mu.Lock() // want `copy|new mutex`
			total++
			mu.Unlock()
		}(mu)
	}
	wg.Wait()
	return total
}

func work(mu *sync.Mutex, out *[]int, n int) {
	mu.Lock() // want `mu is a new mutex each time`
	defer mu.Unlock()
	*out = append(*out, n)
}

func Spread(out *[]int) {
	for n := range 4 {
		go work(&sync.Mutex{}, out, n)
	}
}

func Both() (n int) {
	var left, right sync.Mutex
	var wg sync.WaitGroup
	wg.Go(func() {
		left.Lock()
		n++
		left.Unlock()
	})
	wg.Go(func() {
		right.Lock() // want `but n is shared`
		n++
		right.Unlock()
	})
	wg.Wait()
	return n
}

var cache = map[string]int{}

func Warm(w http.ResponseWriter, r *http.Request) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for key := range r.URL.Query() {
		wg.Go(func() {
			mu.Lock() // want `mu is a new mutex each time, but cache is shared`
			cache[key]++
			mu.Unlock()
		})
	}
	wg.Wait()
}

// All the goroutines share the one mutex.
func Squares(ns []int) map[int]int {
	squares := map[int]int{}
	var mu sync.Mutex
	var wg sync.WaitGroup
	for _, n := range ns {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			squares[n] = n * n
		})
	}
	wg.Wait()
	return squares
}

// One round's goroutines are joined before the next mutex is made.
func Rounds(rounds [][]int) (total int) {
	for _, round := range rounds {
		var mu sync.Mutex
		var wg sync.WaitGroup
		for _, n := range round {
			wg.Go(func() {
				mu.Lock()
				total += n
				mu.Unlock()
			})
		}
		wg.Wait()
	}
	return total
}

// The loop receives from every goroutine before it makes the next mutex.
func Batches(batches [][]int) (total int) {
	for _, batch := range batches {
		var mu sync.Mutex
		done := make(chan struct{})
		for _, n := range batch {
			go func() {
				mu.Lock()
				total += n
				mu.Unlock()
				done <- struct{}{}
			}()
		}
		for range batch {
			<-done
		}
	}
	return total
}

// The mutex is made once, for all requests.
func Limit(next http.Handler) http.Handler {
	var mu sync.Mutex
	seen := map[string]int{}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		seen[r.RemoteAddr]++
		mu.Unlock()
		next.ServeHTTP(w, r)
	})
}

// Each mutex guards its own row.
func Rows(rows [][]int) []int {
	sums := make([]int, len(rows))
	var wg sync.WaitGroup
	for i, row := range rows {
		var mu sync.Mutex
		for _, n := range row {
			wg.Go(func() {
				mu.Lock()
				sums[i] += n
				mu.Unlock()
			})
		}
	}
	wg.Wait()
	return sums
}

// The response belongs to this request, as the mutex does.
func Stream(w http.ResponseWriter, r *http.Request) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for key := range r.URL.Query() {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			fmt.Fprintln(w, key)
		})
	}
	wg.Wait()
}

// The mutex keeps this call's progress lines apart.
func Progress(w http.ResponseWriter, r *http.Request) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	done := 0
	for range 4 {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			done++
			fmt.Println("done", done)
		})
	}
	wg.Wait()
}
