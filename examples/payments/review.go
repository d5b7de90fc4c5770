package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/acceptance"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

// kindConduct entries say how an order was handled.
const kindConduct = "conduct"

// A claim is one party's assertion about how another handled an order.
type claim struct {
	ID, Order        string
	Accuser, Accused string
	Conduct          string
	ReasonType       string
	AssertedAt       time.Time
}

func (c claim) assertion() acceptance.Assertion {
	return acceptance.Assertion{ID: c.ID, By: c.Accuser, Party: c.Accused, AssertedAt: c.AssertedAt, Data: []byte(c.Conduct)}
}

const (
	rejected      = "rejected: the lineage shows other conduct"
	contested     = "contested"
	zeroMagnitude = 0.0
)

// A reviewer rules on claims. Each stage needs one input, and abstains without it:
// its forecloses mark names what must not happen then.
type reviewer struct {
	log      *lineage.Log
	policies policy.Set
	claims   *acceptance.Register

	mu         sync.Mutex
	origins    map[string]string  // by party: who ultimately runs it
	allowances map[string]float64 // by party: the replenishment register
	suspended  map[string]bool    // by party: the gate, which grants until an allowance is spent
}

// hear records the abstention, if the review ends in one.
func (r *reviewer) hear(ctx context.Context, c claim) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	ruling, abs := r.review(ctx, c).Get()
	if abs != nil {
		return "", r.log.Abstain(ctx, abs.Through("hear").About(c.ID))
	}
	return ruling, nil
}

//abstain:forecloses reviewer.determine
func (r *reviewer) review(ctx context.Context, c claim) abstaintype.Outcome[string] {
	p, err := r.policies.Resolve(ctx, r.log, policy.Artifact{ID: c.ID, AssertedAt: c.AssertedAt, Data: []byte(c.Conduct)})
	if err != nil {
		return abstaintype.Abstain[string](abstaintype.Wrap(err, abstaintype.Pending, "review", "policy-in-force"))
	}
	return r.determine(ctx, p, c)
}

//abstain:forecloses rejected
func (r *reviewer) determine(ctx context.Context, p *policy.Policy, c claim) abstaintype.Outcome[string] {
	record, err := r.log.Last(ctx, kindConduct, c.Order)
	if err != nil { // unreadable, damaged, or silent on the order
		return abstaintype.Abstain[string](abstaintype.Wrap(err, abstaintype.NotDeterminable, "determine", "lineage"))
	}
	if string(record.Data) != c.Conduct {
		return abstaintype.Known(rejected)
	}
	return r.awaitAcceptance(ctx, p, c)
}

// awaitAcceptance opens the accused's window the first time that a claim is heard.
// The claim is heard again after an answer, or after the window has closed.
//
//abstain:forecloses reviewer.resolveAgainst
func (r *reviewer) awaitAcceptance(ctx context.Context, p *policy.Policy, c claim) abstaintype.Outcome[string] {
	status, err := r.claims.Assert(ctx, c.assertion())
	if err != nil {
		return abstaintype.Abstain[string](abstaintype.Wrap(err, abstaintype.NotDeterminable, "await-acceptance", "record-of-claim"))
	}
	answer, abs := status.Answer.Get()
	if abs != nil { // Pending while the window is open, and NotDeterminable after silence
		return abstaintype.Abstain[string](abs.Through("await-acceptance"))
	}
	if answer == acceptance.Contested {
		return abstaintype.Known(contested)
	}
	return r.resolveAgainst(ctx, p, c)
}

//abstain:forecloses reviewer.penalize
func (r *reviewer) resolveAgainst(ctx context.Context, p *policy.Policy, c claim) abstaintype.Outcome[string] {
	accuser, accuserListed := r.origins[c.Accuser]
	accused, accusedListed := r.origins[c.Accused]
	if !accuserListed || !accusedListed {
		return abstaintype.Abstain[string](abstaintype.New(abstaintype.NotDeterminable, "compare-origins", "origin-equivalence-class"))
	}
	return r.drawAllowance(ctx, p, c, accuser == accused)
}

//abstain:forecloses reviewer.penalize
func (r *reviewer) drawAllowance(ctx context.Context, p *policy.Policy, c claim, sameOrigin bool) abstaintype.Outcome[string] {
	if _, registered := r.allowances[c.Accused]; !registered {
		return abstaintype.Abstain[string](abstaintype.New(abstaintype.NotDeterminable, "draw-allowance", "replenishment-register"))
	}
	magnitude, abs := r.weigh(ctx, p, c, sameOrigin).Get()
	if abs != nil {
		return abstaintype.Abstain[string](abs.Through("draw-allowance"))
	}
	r.penalize(c.Accused, magnitude)
	return abstaintype.Known(fmt.Sprint("upheld, magnitude ", magnitude))
}

// weigh gives no weight to a claim that one origin makes against itself.
// A claim that merely lacks its reason-type gets the policy's minimum.
//
//abstain:forecloses zeroMagnitude
func (r *reviewer) weigh(ctx context.Context, p *policy.Policy, c claim, sameOrigin bool) abstaintype.Outcome[float64] {
	if sameOrigin {
		return abstaintype.Known(zeroMagnitude)
	}
	magnitude, err := p.Magnitude(ctx, r.log, policy.Edge{ID: c.ID, From: c.Accuser, To: c.Accused, ReasonType: c.ReasonType})
	if err != nil {
		return abstaintype.Abstain[float64](abstaintype.Wrap(err, abstaintype.NotDeterminable, "weigh", "record-of-minimum"))
	}
	return abstaintype.Known(magnitude)
}

//abstain:adverse
func (r *reviewer) penalize(party string, magnitude float64) {
	r.allowances[party] -= magnitude
	r.suspended[party] = r.allowances[party] <= 0
}

// standing describes a party that is in the register.
func (r *reviewer) standing(party string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return fmt.Sprintf("allowance %v, suspended %t", r.allowances[party], r.suspended[party])
}
