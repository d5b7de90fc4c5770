// Package adjudicate decides claims, pays them and files the result.
package adjudicate

import (
	"context"
	"fmt"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/bank"
	"example.com/claims/call"
	"example.com/claims/claim"
)

// Screener finds the rules that a claim breaks.
type Screener interface {
	Breaches(ctx context.Context, c claim.Claim) ([]string, error) //abstain:carries
}

// Valuer values a loss.
type Valuer interface {
	Loss(ctx context.Context, c claim.Claim) abstaintype.Outcome[claim.Cents]
}

// Payer moves money.
type Payer interface {
	//abstain:effect
	Pay(ctx context.Context, o bank.Order) (string, error)
}

// Hook is told of something that happened to a claim.
type Hook func(c claim.Claim, ground string)

// Engine decides one claim at a time, and is safe for concurrent use.
type Engine struct {
	policy call.Func[string, claim.Policy]
	screen Screener
	valuer Valuer
	payer  Payer

	onBreach Hook
}

// Option configures an Engine.
type Option func(*Engine)

// OnBreach sets what happens when a claim is found to break a rule.
func OnBreach(h Hook) Option { return func(e *Engine) { e.onBreach = h } }

// New returns an engine.
func New(policy call.Func[string, claim.Policy], screen Screener, valuer Valuer, payer Payer, options ...Option) *Engine {
	e := &Engine{policy: policy, screen: screen, valuer: valuer, payer: payer, onBreach: func(claim.Claim, string) {}}
	for _, option := range options {
		option(e)
	}
	return e
}

func deny(ground string) claim.Decision {
	return claim.Decision{Status: claim.Denied, Ground: ground}
}

// Estimate is what a claim would be paid if it passed the rules.
func (e *Engine) Estimate(ctx context.Context, c claim.Claim) (claim.Cents, error) {
	terms, err := e.policy(ctx, c.PolicyID)
	if err != nil {
		return 0, fmt.Errorf("estimate %s: %w", c.ID, err)
	}
	payable, abs := abstaintype.Map(e.valuer.Loss(ctx, c), terms.Payable).Get()
	if abs != nil {
		return 0, abs.Through("estimate").Err()
	}
	return payable, nil
}

// Settle denies a claim or pays it. If it can do neither, its error says what was missing.
//
//abstain:forecloses deny
func (e *Engine) Settle(ctx context.Context, c claim.Claim) (claim.Decision, error) {
	policy, err := e.policy(ctx, c.PolicyID)
	if err != nil {
		return claim.Decision{}, fmt.Errorf("cover of %s: %w", c.ID, err)
	}
	if !policy.Covers(c.LossDate) {
		return deny("The policy was not in force."), nil
	}
	broken, err := e.screen.Breaches(ctx, c)
	if err != nil {
		return claim.Decision{}, fmt.Errorf("screening %s: %w", c.ID, err)
	}
	if len(broken) > 0 {
		ground := strings.Join(broken, ", ")
		e.onBreach(c, ground)
		return deny("Rules not met: " + ground), nil
	}
	loss, abs := e.valuer.Loss(ctx, c).Get()
	if abs != nil {
		return claim.Decision{}, abs.Through("settle").Err()
	}
	amount := policy.Payable(loss)
	if amount == 0 {
		return deny("The loss is within the excess."), nil
	}
	receipt, err := e.payer.Pay(ctx, bank.Order{Reference: c.ID + "/settlement", Account: c.Account, Amount: amount})
	if err != nil {
		return claim.Decision{}, fmt.Errorf("paying %s: %w", c.ID, err)
	}
	return claim.Decision{Status: claim.Paid, Amount: amount, Receipt: receipt}, nil
}
