// Package api is the HTTP interface for the claim handlers' console.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/call"
	"example.com/claims/claim"
	"example.com/claims/store"
	"example.com/claims/tools"
)

// Files keeps claims.
type Files interface {
	Add(c claim.Claim) error
	View(id string, show func(store.File)) error
}

// Queue takes claims to be settled.
type Queue interface {
	Submit(ctx context.Context, c claim.Claim) error
}

// Toolbox runs tools by name.
type Toolbox interface {
	Names() []string
	Invoke(ctx context.Context, name string, args json.RawMessage) (any, error)
}

// Reserver totals the open claims.
type Reserver interface {
	Total(ctx context.Context) (claim.Cents, error) //abstain:carries
}

type server struct {
	files    Files
	queue    Queue
	tools    Toolbox
	reserves Reserver
	log      *slog.Logger
}

// New returns the routes.
func New(files Files, queue Queue, toolbox Toolbox, reserves Reserver, log *slog.Logger) *http.ServeMux {
	s := &server{files: files, queue: queue, tools: toolbox, reserves: reserves, log: log}
	mux := http.NewServeMux()
	mux.Handle("POST /claims", s.route(s.submit))
	mux.Handle("GET /claims/{id}", s.route(s.show))
	mux.Handle("GET /reserve", s.route(s.reserve))
	mux.Handle("GET /tools", s.route(s.listTools))
	mux.Handle("POST /tools/{name}", s.route(s.invoke))
	return mux
}

// Timed reports how long each request took.
func Timed(next http.Handler, obs call.Observer) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		next.ServeHTTP(w, r)
		obs.Observe("http", time.Since(start))
	})
}

var errBody = errors.New("the body is not the JSON expected")

func (s *server) route(h func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
		if err := h(w, r); err != nil {
			s.fail(w, err)
		}
	})
}

func (s *server) fail(w http.ResponseWriter, err error) {
	if abs := abstaintype.FromError(err); abs != nil {
		s.write(w, http.StatusFailedDependency, map[string]any{"undetermined": abs.Redact()})
		return
	}
	switch {
	case errors.Is(err, errBody), errors.Is(err, claim.ErrInvalid), errors.Is(err, tools.ErrBadCall):
		http.Error(w, err.Error(), http.StatusBadRequest)
	case errors.Is(err, store.ErrNoFile):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, store.ErrDuplicate):
		http.Error(w, err.Error(), http.StatusConflict)
	default:
		s.log.Error("request failed", "err", err)
		http.Error(w, "internal error", http.StatusInternalServerError)
	}
}

func (s *server) write(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(body); err != nil {
		s.log.Warn("response not written", "err", err)
	}
}

func (s *server) submit(w http.ResponseWriter, r *http.Request) error {
	var c claim.Claim
	if err := json.NewDecoder(r.Body).Decode(&c); err != nil {
		return errBody
	}
	if err := c.Validate(); err != nil {
		return err
	}
	if err := s.files.Add(c); err != nil {
		return err
	}
	if err := s.queue.Submit(r.Context(), c); err != nil {
		return err
	}
	s.write(w, http.StatusAccepted, map[string]string{"id": c.ID})
	return nil
}

func (s *server) show(w http.ResponseWriter, r *http.Request) error {
	return s.files.View(r.PathValue("id"), func(f store.File) { s.write(w, http.StatusOK, f) })
}

func (s *server) reserve(w http.ResponseWriter, r *http.Request) error {
	total, err := s.reserves.Total(r.Context())
	if err != nil {
		return err
	}
	s.write(w, http.StatusOK, map[string]claim.Cents{"reserve": total})
	return nil
}

func (s *server) listTools(w http.ResponseWriter, _ *http.Request) error {
	s.write(w, http.StatusOK, s.tools.Names())
	return nil
}

func (s *server) invoke(w http.ResponseWriter, r *http.Request) error {
	var args json.RawMessage
	if err := json.NewDecoder(r.Body).Decode(&args); err != nil {
		return errBody
	}
	result, err := s.tools.Invoke(r.Context(), r.PathValue("name"), args)
	if err != nil {
		return err
	}
	s.write(w, http.StatusOK, map[string]any{"result": result})
	return nil
}
