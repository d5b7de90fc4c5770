// Package handlers holds cases from HTTP handlers, their middleware and their clients.
package handlers

import (
	"context"
	"encoding/json"
	"errors"
	"expvar"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

type problem struct {
	Title  string
	Status int
	Abs    *abstaintype.Abstention
	Detail string
}

func writeJSON(w http.ResponseWriter, code int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	if err := json.NewEncoder(w).Encode(v); err != nil {
		slog.Error("encode", "err", err)
	}
}

func writeErr(w http.ResponseWriter, code int, err error) {
	writeJSON(w, code, map[string]string{"error": err.Error()})
}

type H struct {
	b     desk.Bureau
	g     desk.Registry
	fails atomic.Int64
	gaps  *expvar.Map
	errs  *expvar.Int
}

func (h *H) fail(w http.ResponseWriter, err error) {
	switch abs := abstaintype.FromError(err); {
	case abs != nil:
		writeJSON(w, 503, abs)
	case errors.Is(err, desk.ErrNotFound):
		http.NotFound(w, nil)
	default:
		h.fails.Add(1)
		http.Error(w, "internal", 500)
	}
}

func stock(w http.ResponseWriter, err error) {
	slog.Error("request", "err", err)
	http.Error(w, "bad request", 400)
}

type key struct{}

func (h *H) observe(a *abstaintype.Abstention) {
	h.gaps.Add(a.Stage()+"/"+a.Input(), 1)
}

type vec struct {
	mu sync.Mutex
	n  map[string]int
}

func (v *vec) Inc(label string) {
	v.mu.Lock()
	v.n[label]++
	v.mu.Unlock()
}

type Row struct {
	ID    string
	Score int
	Gap   *abstaintype.Abstention
}

func (r Row) Missing() bool {
	return r.Gap != nil
}

type Report struct {
	Total, Count int
	Gaps         []*abstaintype.Abstention
}

type Store interface {
	Park(ctx context.Context, id string, a *abstaintype.Abstention) error
}
