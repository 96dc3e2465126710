package setup

import (
	"fmt"
	"net"
	"net/http"
	"sync"
)

var (
	pagesMu sync.Mutex
	pages   = map[string]string{}
)

func edit(w http.ResponseWriter, r *http.Request) {
	pagesMu.Lock()
	defer pagesMu.Unlock()
	pages[r.URL.Path] = r.FormValue("text")
}

func view(w http.ResponseWriter, r *http.Request) {
	pagesMu.Lock()
	defer pagesMu.Unlock()
	fmt.Fprint(w, pages[r.URL.Path])
}

// The page is stored before any request is served.
func Host(l net.Listener) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", view)
	mux.HandleFunc("POST /", edit)
	pages["/"] = "welcome"
	return http.Serve(l, mux)
}
