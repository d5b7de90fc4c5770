// Package abstaintest has assertions for tests of code that may abstain.
// Each stops the test when it fails.
package abstaintest

import (
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Known returns the value of o, which must not abstain.
func Known[T any](t testing.TB, o abstaintype.Outcome[T]) T {
	t.Helper()
	v, abs := o.Get()
	if abs != nil {
		t.Fatalf("want a known value, got %v", abs)
	}
	return v
}

// Abstains returns the abstention of o, which must have the class.
func Abstains[T any](t testing.TB, o abstaintype.Outcome[T], class abstaintype.Class) *abstaintype.Abstention {
	t.Helper()
	_, abs := o.Get()
	if abs.Class() != class || abs == nil {
		t.Fatalf("want an abstention of class %s, got %v", class, o)
	}
	return abs
}

// Carries returns the abstention in err, which must have the class.
//
//abstain:boundary the test has checked the abstention, and need not use it further
func Carries(t testing.TB, err error, class abstaintype.Class) *abstaintype.Abstention {
	t.Helper()
	abs := abstaintype.FromError(err)
	if abs.Class() != class || abs == nil {
		t.Fatalf("want an error that carries an abstention of class %s, got %v", class, err)
	}
	return abs
}

// Missing requires the origins of a to name exactly these inputs, in any order.
func Missing(t testing.TB, a *abstaintype.Abstention, inputs ...string) {
	t.Helper()
	var got []string
	for _, origin := range a.Origins() {
		got = append(got, origin.Input())
	}
	slices.Sort(got)
	if want := slices.Sorted(slices.Values(inputs)); !slices.Equal(got, want) {
		t.Fatalf("want the missing inputs %q, got %q in %v", want, got, a)
	}
}
