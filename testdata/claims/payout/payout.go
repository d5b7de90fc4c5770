// Package payout pays an order once, even when the bank's response is lost.
package payout

import (
	"context"
	"errors"
	"fmt"

	"example.com/claims/bank"
	"example.com/claims/claim"
)

// ErrAmount refuses an order outside the service's authority.
//
//abstain:unsent
var ErrAmount = errors.New("amount is outside the payment authority")

// Service pays through one bank.
type Service struct {
	bank    bank.Gateway
	ceiling claim.Cents
}

// Option configures a Service.
type Option func(*Service)

// WithCeiling sets the largest single payment.
func WithCeiling(ceiling claim.Cents) Option {
	return func(s *Service) { s.ceiling = ceiling }
}

// New returns a service that pays through gateway.
func New(gateway bank.Gateway, options ...Option) *Service {
	s := &Service{bank: gateway, ceiling: 1_000_000}
	for _, option := range options {
		option(s)
	}
	return s
}

// Pay returns the receipt. It sends a second time only on the bank's word that the first is void.
func (s *Service) Pay(ctx context.Context, o bank.Order) (string, error) {
	if o.Amount <= 0 || o.Amount > s.ceiling {
		return "", ErrAmount
	}
	receipt, err := s.bank.Transfer(ctx, o)
	if err == nil {
		return receipt, nil
	}
	if errors.Is(err, bank.ErrNotSent) {
		return "", fmt.Errorf("pay %s: %w", o.Reference, err)
	}
	entry, abs := s.bank.Trace(ctx, o.Reference).Get()
	if abs != nil {
		return "", errors.Join(err, abs.Through("payout").Err())
	}
	if entry.Booked {
		return entry.Receipt, nil
	}
	return s.bank.Transfer(ctx, o)
}
