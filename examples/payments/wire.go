package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// endpoint answers with an Outcome, so an abstention crosses the wire whole and never as a failure.
func endpoint[In any](handle func(context.Context, In) (string, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		answer, err := handle(r.Context(), in)
		if abs := abstaintype.FromError(err); abs != nil {
			respond(w, abstaintype.Abstain[string](abs))
			return
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		respond(w, abstaintype.Known(answer))
	}
}

func respond(w http.ResponseWriter, answer abstaintype.Outcome[string]) {
	if err := json.NewEncoder(w).Encode(answer); err != nil {
		log.Print("respond: ", err)
	}
}

// call returns an endpoint's answer. Its abstention becomes an error that carries it.
func call[In any](ctx context.Context, url string, in In) (string, error) {
	body, err := post(ctx, url, in)
	if err != nil {
		return "", err
	}
	var outcome abstaintype.Outcome[string]
	if err := json.Unmarshal(body, &outcome); err != nil {
		return "", err
	}
	answer, abs := outcome.Get()
	if abs != nil {
		return "", abs.Err()
	}
	return answer, nil
}

func post[In any](ctx context.Context, url string, in In) ([]byte, error) {
	body, err := json.Marshal(in)
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }() // it has been read by then
	body, err = io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", resp.Status, bytes.TrimSpace(body))
	}
	return body, err
}

// A host keeps one loopback address while its agent stops and starts. With no agent it hangs up.
type host struct {
	*httptest.Server
	agent atomic.Pointer[http.ServeMux]
}

func newHost() *host {
	h := new(host)
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		agent := h.agent.Load()
		if agent == nil {
			panic(http.ErrAbortHandler)
		}
		agent.ServeHTTP(w, r)
	}))
	return h
}
