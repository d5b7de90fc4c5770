// Package responses holds cases that end in a response, a log or an exit.
package responses

import (
	"encoding/json"
	"log"
	"log/slog"
	"net/http"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Server struct {
	log *slog.Logger
}

type problem struct {
	Title      string                  `json:"title"`
	Abstention *abstaintype.Abstention `json:"abstention,omitempty"`
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(body); err != nil {
		log.Print(err)
	}
}

func (s *Server) fail(w http.ResponseWriter, err error) {
	if abs := abstaintype.FromError(err); abs != nil {
		reply(w, http.StatusServiceUnavailable, problem{Title: "undetermined", Abstention: abs})
		return
	}
	reply(w, http.StatusBadRequest, problem{Title: "bad request"})
}
