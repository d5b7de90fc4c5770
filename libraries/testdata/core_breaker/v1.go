package core_breaker

import (
	"context"

	"github.com/sony/gobreaker"
)

var first = gobreaker.NewCircuitBreaker(gobreaker.Settings{Name: "first"})

// Version 1 has no IsExcluded.
// bar:bad penalty
func FirstCharges(ctx context.Context, t Tariffs, route string) (any, error) {
	return first.Execute(func() (any, error) { return fare(ctx, t, route) })
}

// bar:good
func FirstSeesOrdinaryErrors(ctx context.Context, t Tariffs, route string) (any, error) {
	return first.Execute(func() (any, error) { return t.Fetch(ctx, route) })
}
