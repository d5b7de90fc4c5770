package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/examples/internal/bank"
)

// The classes of action.
const (
	payout attest.Action = "payout"
	refund attest.Action = "refund"
)

// A job asks for one payment for an order. Its ID should be the same however often it is submitted.
type job struct {
	ID       string
	Order    string
	Action   attest.Action
	Cents    int
	Deadline time.Time
}

// The settler is the agent that moves money.
type settler struct {
	agent   *attest.Agent
	effects *effect.Dispatcher
}

func (s *settler) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("POST /jobs", endpoint(s.settle))
	return mux
}

func (s *settler) settle(ctx context.Context, j job) (string, error) {
	terms, err := json.Marshal(bank.Payment{ID: j.ID, Cents: j.Cents})
	if err != nil {
		return "", err
	}
	op := effect.Operation{
		ID: j.ID, Provider: "bank", Terms: terms, Deadline: j.Deadline, Lifetime: time.Minute,
		Task: j.Order, Exclusive: true, // for a caller that retries under a new ID
	}
	var row string
	err = s.agent.Execute(ctx, j.Action, func(ctx context.Context) error {
		evidence, err := s.effects.Do(ctx, op)
		if err != nil {
			return err
		}
		row = evidence.Reference
		return nil
	})
	if err != nil {
		return "", err
	}
	return "paid, " + row, nil
}

// run sends what is owed, looks up what is unknown and escalates what is late, until ctx ends.
func (s *settler) run(ctx context.Context, page func(context.Context, effect.Record) error) error {
	return s.effects.Run(ctx, effect.Loop{
		Escalate: page,
		Interval: 10 * time.Millisecond, // a real service keeps the default of a second
		OnError:  func(err error) { slog.Debug("not settled yet", "error", err) },
	})
}

// bankProvider tells package effect what the bank said.
type bankProvider struct{ client bank.Client }

func (p bankProvider) Dispatch(ctx context.Context, r effect.Request) (effect.Evidence, error) {
	var payment bank.Payment
	if err := json.Unmarshal(r.Terms, &payment); err != nil {
		return effect.Evidence{}, err
	}
	payment.Expires = r.Expires
	return evidenceIn(p.client.Pay(ctx, payment))
}

func (p bankProvider) Lookup(ctx context.Context, r effect.Request) (effect.Evidence, error) {
	return evidenceIn(p.client.Find(ctx, r.ID))
}

func evidenceIn(s bank.Statement, err error) (effect.Evidence, error) {
	if err != nil {
		return effect.Evidence{}, err
	}
	if len(s.Rows) == 0 {
		return effect.Evidence{Verdict: effect.Absent, AsOf: s.AsOf}, nil
	}
	return effect.Evidence{Verdict: effect.Committed, Reference: s.Rows[0]}, nil
}
