// Package closures holds cases with closures, callbacks and deferred calls.
package closures

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type res struct {
	id  string
	v   int
	abs *abstaintype.Abstention
	err error
}

type future struct {
	done  chan struct{}
	v     int
	err   error
	ready bool
}

type Case struct {
	State    string
	Gap      *abstaintype.Abstention
	At       time.Time
	Score    int
	Stage    string
	Class    abstaintype.Class
	Reason   string
	Attempts int
}

type errBody struct{ Error string }

func reply(w http.ResponseWriter, code int, v any) {
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(v)
}

func replyText(w http.ResponseWriter, code int, msg string) {
	http.Error(w, msg, code)
}
