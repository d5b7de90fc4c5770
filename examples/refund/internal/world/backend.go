package world

import (
	"fmt"
	"net/http"
	"sync"
)

// A ledger counts the refunds of each order. It does not remove duplicates.
type ledger struct {
	mu      sync.Mutex
	refunds map[string]int
}

func (l *ledger) add(order string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.refunds[order]++
	return l.refunds[order]
}

func (l *ledger) count(order string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.refunds[order]
}

func backend(l *ledger) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /orders/{order}", func(w http.ResponseWriter, r *http.Request) {
		switch r.PathValue("order") {
		case lookupFails:
			http.Error(w, "the order database is down", http.StatusServiceUnavailable)
		case tooLate:
			fmt.Fprint(w, `{"days_since_delivery": 200}`)
		default:
			fmt.Fprint(w, `{"days_since_delivery": 3}`)
		}
	})
	mux.HandleFunc("POST /refunds/{order}", func(w http.ResponseWriter, r *http.Request) {
		order := r.PathValue("order")
		if l.add(order) == 1 && order == responseLost {
			panic(http.ErrAbortHandler) // it has paid, and hangs up
		}
		fmt.Fprint(w, `{"refunded": true}`)
	})
	mux.HandleFunc("GET /refunds/{order}", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"refunded": %t}`, l.count(r.PathValue("order")) > 0)
	})
	return mux
}
