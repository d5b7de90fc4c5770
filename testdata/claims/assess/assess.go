// Package assess values a loss and checks a claim against the rules. It changes nothing.
package assess

import (
	"context"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/claim"
	"example.com/claims/source"
)

// Valuer prices items as new, less their wear.
type Valuer struct {
	prices source.Source[claim.Cents]
}

// NewValuer returns a valuer that reads the given price book.
func NewValuer(prices source.Source[claim.Cents]) *Valuer { return &Valuer{prices: prices} }

func (v *Valuer) item(ctx context.Context, it claim.Item) abstaintype.Outcome[claim.Cents] {
	wear := it.Wear
	if wear == claim.Unsurveyed {
		return abstaintype.Abstain[claim.Cents](abstaintype.New(abstaintype.Pending, "valuation", "survey").About(it.Code))
	}
	percent := 100 - 15*claim.Cents(wear)
	return abstaintype.Map(v.prices.Lookup(ctx, it.Code), func(price claim.Cents) claim.Cents {
		return price * percent / 100
	})
}

// Loss is the value of all the items of a claim.
func (v *Valuer) Loss(ctx context.Context, c claim.Claim) abstaintype.Outcome[claim.Cents] {
	values := make([]abstaintype.Outcome[claim.Cents], 0, len(c.Items))
	for _, it := range c.Items {
		values = append(values, v.item(ctx, it))
	}
	return abstaintype.Sum(values...)
}

// Check says whether a claim passes one rule. Its error carries an abstention if it cannot tell.
type Check func(ctx context.Context, c claim.Claim) (bool, error)

// Identity passes a claimant who has proved who they are.
func Identity(verified source.Source[bool]) Check {
	return func(ctx context.Context, c claim.Claim) (bool, error) {
		passed, abs := verified.Lookup(ctx, c.Claimant).Get()
		if abs != nil {
			return false, abs.Through("identity-check").Err()
		}
		return passed, nil
	}
}

// Trusted passes a claimant whose score reaches floor.
func Trusted(scores source.Source[int], floor int) Check {
	return func(ctx context.Context, c claim.Claim) (bool, error) {
		score, abs := scores.Lookup(ctx, c.Claimant).Get()
		if abs != nil {
			return false, abs.Through("trust-check").Err()
		}
		return score >= floor, nil
	}
}

// Infrequent passes a claimant with at most limit earlier claims.
func Infrequent(history source.Source[int], limit int) Check {
	return func(ctx context.Context, c claim.Claim) (bool, error) {
		within, abs := abstaintype.AtMost(history.Lookup(ctx, c.Claimant), limit).Get()
		return within, abs.Err()
	}
}

type rule struct {
	name  string
	check Check
}

// Screen runs checks in the order in which they were given.
type Screen struct {
	rules []rule
}

// Option configures a Screen.
type Option func(*Screen)

// WithCheck adds a rule.
func WithCheck(name string, check Check) Option {
	return func(s *Screen) { s.rules = append(s.rules, rule{name, check}) }
}

// NewScreen returns a screen with the given rules.
func NewScreen(options ...Option) *Screen {
	s := new(Screen)
	for _, option := range options {
		option(s)
	}
	return s
}

// Breaches lists the rules that a claim breaks.
func (s *Screen) Breaches(ctx context.Context, c claim.Claim) ([]string, error) {
	var broken []string
	for _, r := range s.rules {
		passed, err := r.check(ctx, c)
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", r.name, err)
		}
		if !passed {
			broken = append(broken, r.name)
		}
	}
	return broken, nil
}
