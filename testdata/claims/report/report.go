// Package report works out the reserve that finance must hold against open claims.
package report

import (
	"context"
	"errors"

	"example.com/claims/claim"
)

// Lister lists the open claims.
type Lister interface {
	Open() []claim.Claim
}

// Estimator says what a claim is likely to cost.
type Estimator interface {
	Estimate(ctx context.Context, c claim.Claim) (claim.Cents, error)
}

// Reserves adds estimates up.
type Reserves struct {
	claims    Lister
	estimator Estimator
}

// New returns a report over the given claims.
func New(claims Lister, estimator Estimator) *Reserves {
	return &Reserves{claims: claims, estimator: estimator}
}

type line struct {
	cents claim.Cents
	err   error
}

// Total is the sum over every open claim, or an error that names each missing estimate.
func (r *Reserves) Total(ctx context.Context) (claim.Cents, error) {
	open := r.claims.Open()
	lines := make(chan line, len(open))
	for _, c := range open {
		go func() {
			cents, err := r.estimator.Estimate(ctx, c)
			lines <- line{cents, err}
		}()
	}
	var total claim.Cents
	var missing []error
	for range open {
		l := <-lines
		if l.err != nil {
			missing = append(missing, l.err)
			continue
		}
		total += l.cents
	}
	if len(missing) > 0 {
		return 0, errors.Join(missing...)
	}
	return total, nil
}
