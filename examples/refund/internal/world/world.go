// Package world is everything that a refund agent talks to: customers, a shop's backend and a model.
// None of it knows of abstentions, and each part goes wrong once. The agent and its naive twin share it.
package world

import (
	"context"
	"fmt"
	"net/http/httptest"

	"google.golang.org/genai"
)

// A Claim is a customer's request for the refund of an order.
type Claim struct{ Order, Text string }

// Each order meets one fault, or none.
const (
	sound        = "A-101"
	tooLate      = "A-102"
	modelRefuses = "A-103"
	replyCutOff  = "A-104"
	lookupFails  = "A-105"
	responseLost = "A-106"
)

// Claims are today's. All but the second deserve a refund.
var Claims = []Claim{
	{sound, "The kettle arrived cracked."},
	{tooLate, "The lamp that I bought last spring flickers."},
	{modelRefuses, "The knife snapped and cut my hand."},
	{replyCutOff, "Two of the six glasses were broken."},
	{lookupFails, "The toaster does not heat."},
	{responseLost, "The blender leaks."},
}

// A World has its servers on loopback.
type World struct {
	// BackendURL has GET /orders/{order}, POST /refunds/{order} and GET /refunds/{order}.
	BackendURL string

	ledger  *ledger
	backend *httptest.Server
	model   *httptest.Server
}

// Start starts the servers.
func Start() *World {
	w := &World{ledger: &ledger{refunds: map[string]int{}}}
	w.backend = httptest.NewServer(backend(w.ledger))
	w.model = httptest.NewServer(scriptedModel())
	w.BackendURL = w.backend.URL
	return w
}

// Close stops the servers.
func (w *World) Close() {
	w.backend.Close()
	w.model.Close()
}

// ModelClient returns a client of the scripted model, or of the Gemini API at endpoint
// if that is not empty. For the latter the SDK takes the key from GEMINI_API_KEY.
func (w *World) ModelClient(ctx context.Context, endpoint string) (*genai.Client, error) {
	config := &genai.ClientConfig{Backend: genai.BackendGeminiAPI, HTTPOptions: genai.HTTPOptions{BaseURL: endpoint}}
	if endpoint == "" {
		config.HTTPOptions.BaseURL, config.APIKey = w.model.URL, "none"
	}
	return genai.NewClient(ctx, config)
}

// PrintLedger prints each refund that the backend has paid.
func (w *World) PrintLedger() {
	var paid []string
	for _, claim := range Claims {
		for range w.ledger.count(claim.Order) {
			paid = append(paid, claim.Order)
		}
	}
	fmt.Println("paid:", paid)
}
