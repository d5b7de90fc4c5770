package core_breaker

import (
	"context"
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/sony/gobreaker/v2"
)

func abstained(err error) bool { return abstaintype.FromError(err) != nil }

type Desk struct {
	tariffs           Tariffs
	lenient, exacting *gobreaker.CircuitBreaker[int]
}

func NewDesk(t Tariffs) *Desk {
	return &Desk{
		tariffs:  t,
		lenient:  gobreaker.NewCircuitBreaker[int](gobreaker.Settings{IsExcluded: abstained}),
		exacting: gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "exacting"}),
	}
}

// bar:good
func (d *Desk) FieldExcludes(ctx context.Context, route string) (int, error) {
	return d.lenient.Execute(func() (int, error) { return fare(ctx, d.tariffs, route) })
}

// The breaker in the next field excludes abstentions, and this one does not.
// bar:bad penalty
func (d *Desk) FieldCharges(ctx context.Context, route string) (int, error) {
	return d.exacting.Execute(func() (int, error) { return fare(ctx, d.tariffs, route) })
}

type Kiosk struct {
	breaker *gobreaker.CircuitBreaker[int]
}

func NewKiosk() *Kiosk {
	k := new(Kiosk)
	k.breaker = newLenient("kiosk")
	return k
}

func newLenient(name string) *gobreaker.CircuitBreaker[int] {
	return gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: name, IsExcluded: abstained})
}

// bar:good
func (k *Kiosk) AssignedFromHelper(ctx context.Context, t Tariffs, route string) (int, error) {
	return k.breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// bar:good
func LocalExcludes(ctx context.Context, t Tariffs, route string) (int, error) {
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{IsExcluded: abstained})
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// bar:bad penalty
func LocalCharges(ctx context.Context, t Tariffs, route string) (int, error) {
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: route})
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// bar:good
func SettingsFilledIn(ctx context.Context, t Tariffs, route string) (int, error) {
	var settings gobreaker.Settings
	settings.IsExcluded = abstained
	settings.Name = route
	return gobreaker.NewCircuitBreaker[int](settings).Execute(func() (int, error) { return fare(ctx, t, route) })
}

var sharedSettings = gobreaker.Settings{IsExcluded: abstained}

// bar:good
func SettingsShared(ctx context.Context, t Tariffs, route string) (int, error) {
	return gobreaker.NewCircuitBreaker[int](sharedSettings).Execute(func() (int, error) { return fare(ctx, t, route) })
}

// bar:good
func ExcludesMore(ctx context.Context, t Tariffs, route string) (int, error) {
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{IsExcluded: func(err error) bool {
		return errors.Is(err, errNoRoute) || abstaintype.FromError(err) != nil
	}})
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

var errNoRoute = errors.New("no such route")

// bar:bad penalty
func ExcludesSomethingElse(ctx context.Context, t Tariffs, route string) (int, error) {
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{
		IsExcluded: func(err error) bool { return errors.Is(err, errNoRoute) },
	})
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// bar:bad penalty
func ExcludesTheOpposite(ctx context.Context, t Tariffs, route string) (int, error) {
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{
		IsExcluded: func(err error) bool { return abstaintype.FromError(err) == nil },
	})
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// A success ends a streak of failures, so it is no neutral count.
// bar:bad penalty
func CountedAsSuccess(ctx context.Context, t Tariffs, route string) (int, error) {
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{
		IsSuccessful: func(err error) bool { return err == nil || abstaintype.FromError(err) != nil },
	})
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// bar:bad penalty
func Distributed(ctx context.Context, t Tariffs, store gobreaker.SharedDataStore, route string) (int, error) {
	breaker, err := gobreaker.NewDistributedCircuitBreaker[int](store, gobreaker.Settings{Name: route})
	if err != nil {
		return 0, err
	}
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// bar:good
func DistributedExcludes(ctx context.Context, t Tariffs, store gobreaker.SharedDataStore, route string) (int, error) {
	breaker, err := gobreaker.NewDistributedCircuitBreaker[int](store, gobreaker.Settings{IsExcluded: abstained})
	if err != nil {
		return 0, err
	}
	return breaker.Execute(func() (int, error) { return fare(ctx, t, route) })
}

// The abstention comes back out of the breaker, beside a fare of 0.
// bar:bad arithmetic
func ResultUnguarded(ctx context.Context, t Tariffs, route string) int {
	cents, _ := excluding.Execute(func() (int, error) { return fare(ctx, t, route) })
	return 2 * cents
}
