package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/sony/gobreaker/v2"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
)

const (
	limitCents = 1_000_00
	denied     = "denied: over the limit"
)

// A peer is an agent that the router sends jobs to, and what the router holds against it.
type peer struct {
	name, url string
	breaker   *gobreaker.CircuitBreaker[string]
	sent      atomic.Int64 // the cost meter
	faults    atomic.Int64
}

func newPeer(name, url string) *peer {
	return &peer{name: name, url: url, breaker: gobreaker.NewCircuitBreaker[string](gobreaker.Settings{
		ReadyToTrip: func(c gobreaker.Counts) bool { return c.ConsecutiveFailures >= 3 },
		// Without this, every abstention would count as a failure.
		IsExcluded: func(err error) bool { return abstaintype.FromError(err) != nil },
	})}
}

//abstain:adverse
func (p *peer) blame() { p.faults.Add(1) }

func (p *peer) String() string {
	return fmt.Sprintf("breaker %s, %d sent, %d faults", p.breaker.State(), p.sent.Load(), p.faults.Load())
}

// The router is the agent that finds a counterparty for each job.
type router struct {
	attestations   *attest.Receiver
	counterparties map[attest.Action]*peer
	reviewer       *reviewer
}

func (r *router) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("POST /jobs", endpoint(r.route))
	mux.Handle("POST /attestations", endpoint(r.admit))
	mux.Handle("POST /claims", endpoint(r.reviewer.hear))
	return mux
}

func (r *router) admit(ctx context.Context, message []byte) (string, error) {
	if err := r.attestations.Admit(ctx, message); err != nil {
		return "", err
	}
	return "admitted", nil
}

//abstain:forecloses router.execute
//abstain:forecloses denied
func (r *router) route(ctx context.Context, j job) (string, error) {
	p, admissible := r.counterparties[j.Action]
	if !admissible {
		abs := abstaintype.New(abstaintype.NoCounterparty, "route", "counterparty-class")
		return "", r.attestations.Log.Abstain(ctx, abs.About(j.ID))
	}
	if j.Cents > limitCents {
		return denied, nil
	}
	return r.execute(ctx, p, j)
}

// execute asks before it sends, so a withheld job reaches neither the meter nor the breaker.
func (r *router) execute(ctx context.Context, p *peer, j job) (string, error) {
	if err := r.attestations.CheckDispatch(ctx, p.name, j.Action); err != nil {
		return "", err
	}
	answer, err := p.breaker.Execute(func() (string, error) {
		p.sent.Add(1)
		return call(ctx, p.url+"/jobs", j)
	})
	if abs := abstaintype.FromError(err); abs != nil {
		return "", abs.Through("execute").Err()
	}
	if errors.Is(err, gobreaker.ErrOpenState) { // nothing was sent
		return "", err
	}
	if err != nil {
		p.blame()
		// The peer is at fault, but it may have paid before it fell silent.
		return "", abstaintype.Wrap(err, abstaintype.Unknown, "execute", "peer-response").About(j.ID).Err()
	}
	return answer, nil
}
