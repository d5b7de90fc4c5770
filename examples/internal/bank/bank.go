// Package bank is the payment provider of the examples. It listens on loopback,
// does not deduplicate, and can be told to lose responses.
package bank

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

// A Payment is a request to move money.
type Payment struct {
	ID      string
	Cents   int
	Expires time.Time // the bank refuses it after this, unless it is zero
}

// A Statement says what the ledger holds for one payment ID.
type Statement struct {
	Rows []string
	AsOf time.Time
}

// A Bank is a running provider.
type Bank struct {
	*httptest.Server

	mu     sync.Mutex
	ledger []Payment
	toLose int
}

// Start returns a bank that the caller must close.
func Start() *Bank {
	b := new(Bank)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /payments", b.pay)
	mux.HandleFunc("GET /payments/{id}", func(w http.ResponseWriter, r *http.Request) { b.respond(w, r.PathValue("id")) })
	b.Server = httptest.NewUnstartedServer(mux)
	// net/http repeats a lookup that fails on a reused connection, which would upset LoseResponses.
	b.Config.SetKeepAlivesEnabled(false)
	b.Start()
	return b
}

// LoseResponses makes the bank act on the next n requests and then hang up.
func (b *Bank) LoseResponses(n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.toLose = n
}

// Statement reads the ledger directly.
func (b *Bank) Statement(id string) Statement {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := Statement{AsOf: time.Now()}
	for i, p := range b.ledger {
		if p.ID == id {
			s.Rows = append(s.Rows, fmt.Sprint("row-", i+1))
		}
	}
	return s
}

func (b *Bank) pay(w http.ResponseWriter, r *http.Request) {
	var p Payment
	if err := json.NewDecoder(r.Body).Decode(&p); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	b.mu.Lock()
	if p.Expires.IsZero() || time.Now().Before(p.Expires) {
		b.ledger = append(b.ledger, p)
	}
	b.mu.Unlock()
	b.respond(w, p.ID)
}

func (b *Bank) respond(w http.ResponseWriter, id string) {
	b.mu.Lock()
	lose := b.toLose > 0
	b.toLose--
	b.mu.Unlock()
	if lose {
		panic(http.ErrAbortHandler)
	}
	_ = json.NewEncoder(w).Encode(b.Statement(id)) // to the client, a failure here is one more lost response
}
