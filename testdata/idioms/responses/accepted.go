package responses

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"

	"idioms/support/bureau"
)

// The body carries it; status and headers are free.
// bar:good
func (s *Server) Score(w http.ResponseWriter, r *http.Request) {
	v, abs := bureau.Raw(r.PathValue("id"))
	if abs != nil {
		w.Header().Set("Retry-After", "30")
		reply(w, http.StatusServiceUnavailable, problem{Title: "no score", Abstention: abs})
		return
	}
	reply(w, http.StatusOK, map[string]int{"score": v})
}

// The rendered abstention is the body.
// bar:good
func Plain(w http.ResponseWriter, r *http.Request) {
	v, abs := bureau.Raw(r.PathValue("id"))
	if abs != nil {
		http.Error(w, "withheld: "+abs.String(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintf(w, "%d\n", v)
}

// The status depends on the test, and the whole outcome is the body.
// bar:good
func (s *Server) Whole(w http.ResponseWriter, r *http.Request) {
	o := bureau.Income(r.PathValue("id"))
	if _, abs := o.Get(); abs != nil {
		w.WriteHeader(http.StatusAccepted)
	}
	if err := json.NewEncoder(w).Encode(o); err != nil {
		s.log.Error("write", "err", err)
	}
}

// It is logged, and no body is written.
// bar:good
func (s *Server) Gate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := bureau.Check(r.Header.Get("Account")); err != nil {
			s.log.ErrorContext(r.Context(), "gate", "err", err)
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// A shared helper puts any abstention in the body.
// bar:good
func (s *Server) Limit(w http.ResponseWriter, r *http.Request) {
	v, err := bureau.Limit(r.PathValue("id"))
	if err != nil {
		s.fail(w, err)
		return
	}
	reply(w, http.StatusOK, v)
}

// It is printed, and then the process exits.
// bar:good
func Startup(id string) {
	if err := bureau.Check(id); err != nil {
		fmt.Fprintf(os.Stderr, "startup: %v\n", err)
		os.Exit(1)
	}
}

// A logger built with the abstention carries it.
// bar:good
func (s *Server) Scoped(id string, use func(int)) {
	v, abs := bureau.Raw(id)
	if abs != nil {
		s.log.With("abstention", abs).Warn("skipped", "id", id)
		return
	}
	use(v)
}

// A rendering leaves with at most an error beside it.
// bar:good
func Cell(id string) (string, error) {
	if id == "" {
		return "", errors.New("empty id")
	}
	v, abs := bureau.Raw(id)
	if abs != nil {
		return abs.String(), nil
	}
	return strconv.Itoa(v), nil
}
