// Package api serves the HTTP interface.
package api

import (
	"encoding/json"
	"errors"
	"expvar"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/lending/loans"
	"idioms/lending/metrics"
	"idioms/lending/underwrite"
)

// Server answers requests about loans.
type Server struct {
	Desk *underwrite.Desk
	Book *loans.Book
	Log  *slog.Logger
}

type problem struct {
	Error      string                  `json:"error"`
	Abstention *abstaintype.Abstention `json:"abstention,omitempty"`
}

// Handler returns the routes.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	for route, h := range map[string]http.HandlerFunc{
		"POST /loans":         s.apply,
		"GET /loans/{id}":     s.show,
		"GET /holds":          s.holds,
		"GET /portfolio/loss": s.loss,
	} {
		mux.Handle(route, timed(route, h))
	}
	mux.Handle("GET /metrics", expvar.Handler())
	return mux
}

func timed(route string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		defer func() { metrics.Request(route, time.Since(start)) }()
		next.ServeHTTP(w, r)
	})
}

func (s *Server) write(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(body); err != nil {
		s.Log.Warn("response was cut short", "err", err)
	}
}

//abstain:boundary HTTP needs a status, and the body holds the record
func statusOf(abs *abstaintype.Abstention) int {
	if abs.Has(abstaintype.Pending) {
		return http.StatusAccepted
	}
	return http.StatusServiceUnavailable
}

func (s *Server) fail(w http.ResponseWriter, err error) {
	if abs := abstaintype.FromError(err); abs != nil {
		w.Header().Set("Retry-After", "60")
		s.write(w, statusOf(abs), problem{Error: "not determined yet", Abstention: abs})
		return
	}
	if errors.Is(err, loans.ErrNotFound) {
		s.write(w, http.StatusNotFound, problem{Error: err.Error()})
		return
	}
	metrics.Failure("api")
	s.Log.Error("request failed", "err", err)
	s.write(w, http.StatusInternalServerError, problem{Error: "internal error"})
}

func (s *Server) apply(w http.ResponseWriter, r *http.Request) {
	var l loans.Loan
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<16)).Decode(&l); err != nil {
		s.write(w, http.StatusBadRequest, problem{Error: "body is not valid JSON"})
		return
	}
	if err := l.Validate(); err != nil {
		s.write(w, http.StatusUnprocessableEntity, problem{Error: err.Error()})
		return
	}
	l = s.Book.Add(l)
	w.Header().Set("Location", "/loans/"+l.ID)
	decided, err := s.Desk.Process(r.Context(), l.ID)
	if err != nil {
		s.fail(w, err)
		return
	}
	s.write(w, http.StatusCreated, decided)
}

func (s *Server) show(w http.ResponseWriter, r *http.Request) {
	l, err := s.Book.Find(r.PathValue("id"))
	if err != nil {
		s.fail(w, err)
		return
	}
	s.write(w, http.StatusOK, struct {
		loans.Loan
		Hold *abstaintype.Abstention `json:"hold,omitempty"`
	}{l, s.Book.Holds()[l.ID]})
}

func (s *Server) holds(w http.ResponseWriter, _ *http.Request) {
	all := slices.Collect(maps.Values(s.Book.Holds()))
	slices.SortFunc(all, func(a, b *abstaintype.Abstention) int { return a.Time().Compare(b.Time()) })
	s.write(w, http.StatusOK, all)
}

func (s *Server) loss(w http.ResponseWriter, r *http.Request) {
	cents, abs := s.Desk.ExpectedLoss(r.Context()).Get()
	if abs != nil {
		s.fail(w, abs.Err())
		return
	}
	s.write(w, http.StatusOK, map[string]float64{"expected_loss": float64(cents) / 100})
}
