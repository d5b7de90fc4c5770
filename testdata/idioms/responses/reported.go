package responses

import (
	"fmt"
	"log/slog"
	"net/http"
	"os"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// The body does not carry it, although the log does.
// bar:bad discard
func (s *Server) Opaque(w http.ResponseWriter, r *http.Request) {
	v, abs := bureau.Raw(r.PathValue("id"))
	if abs != nil {
		s.log.Warn("score", "why", abs)
		http.Error(w, "try later", http.StatusTooManyRequests)
		return
	}
	fmt.Fprint(w, v)
}

// The body is a made-up score.
// bar:bad discard,substitute
func (s *Server) Zeroed(w http.ResponseWriter, r *http.Request) {
	v, abs := bureau.Raw(r.PathValue("id"))
	if abs != nil {
		reply(w, http.StatusOK, map[string]int{"score": 0})
		return
	}
	reply(w, http.StatusOK, map[string]int{"score": v})
}

// The return after the error reply is missing.
// bar:bad substitute
func (s *Server) FallsThrough(w http.ResponseWriter, r *http.Request) {
	v, err := bureau.Limit(r.PathValue("id"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
	fmt.Fprintln(w, v)
}

// A status alone drops the abstention.
// bar:bad discard
func StatusOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := bureau.Check(r.Header.Get("Account")); err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// An unguarded payload is printed at a sink.
// bar:bad substitute
func (s *Server) Audit(id string) *abstaintype.Abstention {
	v, abs := bureau.Raw(id)
	s.log.Info("scored", slog.Int("score", v))
	return abs
}

// A function that picks a status must be marked boundary.
// bar:bad launder
func statusFor(abs *abstaintype.Abstention) int {
	if abs.Has(abstaintype.Pending) {
		return http.StatusAccepted
	}
	return http.StatusServiceUnavailable
}

// The problem document leaves its abstention field empty.
// bar:bad discard
func (s *Server) Forgetful(w http.ResponseWriter, r *http.Request) {
	region, abs := bureau.Region(r.PathValue("id")).Get()
	if abs != nil {
		s.log.Warn("region", "why", abs)
		reply(w, http.StatusNotFound, problem{Title: "no region"})
		return
	}
	reply(w, http.StatusOK, region)
}

// It exits without the abstention.
// bar:bad discard
func Preflight(id string) {
	if err := bureau.Check(id); err != nil {
		fmt.Fprintln(os.Stderr, "preflight failed")
		os.Exit(1)
	}
}
