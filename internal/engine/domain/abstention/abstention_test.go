package abstention_test

import (
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/domain/abstention"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/testing/ssatest"
)

const declarations = `
var bank Bank

type Bank interface {
	//abstain:carries
	Score() (int, error)
}

//abstain:adverse
func decline()

func log(...any)

//abstain:type known=OK
type Score struct { V int; OK bool }
`

func events[E event.Event](t *testing.T, function string) []E {
	t.Helper()
	return ssatest.Events[E](abstention.Runs(ssatest.Unit(t, function+declarations)))
}

func TestUsesOfThePayload(t *testing.T) {
	for function, want := range map[string][]summary.Usage{
		`func f() bool { n, _ := bank.Score(); return n < 1 }`:                                                 {summary.Compared},
		`func f() int { n, _ := bank.Score(); return n + 1 }`:                                                  {summary.Computed},
		`func f() int { n, _ := bank.Score(); return n }`:                                                      {summary.Consumed},
		`func f(s Score) bool { return s.V < 1 }`:                                                              {summary.Compared},
		`func f() (int, error) { return bank.Score() }`:                                                        nil,
		`func f() (int, error) { n, err := bank.Score(); if err != nil { return 0, err }; return n + 1, nil }`: nil,
	} {
		var got []summary.Usage
		for _, use := range events[event.Use](t, function) {
			got = append(got, use.As)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\nuses it as %v, want %v", function, got, want)
		}
	}
}

func TestDivergences(t *testing.T) {
	for function, want := range map[string]event.Divergence{
		`func f() int { n, err := bank.Score(); if err != nil { return 650 }; return n }`:                            event.Invents,
		`func f() error { if _, err := bank.Score(); err != nil { return nil }; log(); return nil }`:                 event.Succeeds,
		`func f(other error) error { if _, err := bank.Score(); err != nil { return other }; return nil }`:           event.Replaces,
		`func f(k int) (sum int) { for range k { if n, err := bank.Score(); err == nil { sum += n } }; return sum }`: event.Omits,
	} {
		if got := events[event.Diverge](t, function); !slices.ContainsFunc(got, func(e event.Diverge) bool { return e.How == want }) {
			t.Errorf("%s\ndiverges as %+v, want %v", function, got, want)
		}
	}
}

func TestTheObligation(t *testing.T) {
	for function, want := range map[string][]event.Loss{
		`func f() { bank.Score() }`:                                                         {event.Untested},
		`func f() { if _, err := bank.Score(); err != nil { return } }`:                     {event.AfterTest},
		`func f() { if _, err := bank.Score(); err != nil { log(err) } }`:                   nil,
		`func f(errs chan error) { if _, err := bank.Score(); err != nil { errs <- err } }`: nil,
		`func f(c bool) error { _, err := bank.Score(); if c { return nil }; return err }`:  nil,
	} {
		var got []event.Loss
		for _, drop := range events[event.Drop](t, function) {
			got = append(got, drop.When)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\ndrops it as %v, want %v", function, got, want)
		}
	}
}

func TestSummaryOfAParameter(t *testing.T) {
	unit := ssatest.Unit(t, `func f(n int, err error) error { if n < 1 { decline() }; return err }`+declarations)
	ssatest.Events[event.Event](abstention.Runs(unit))
	given := unit.Summary.Given
	if len(given) != 1 || given[0].Param != 1 || len(given[0].Uses) != 1 || given[0].Uses[0].As != summary.Compared {
		t.Fatalf("want the error, with n compared before it is tested; got %+v", given)
	}
	for _, ending := range given[0].Cases {
		if !ending.Results.At(0).Has(label.Holds) {
			t.Errorf("the ending %+v does not give the error back", ending)
		}
	}
	if !slices.ContainsFunc(given[0].Cases, func(c summary.Case) bool { return c.Harms }) {
		t.Error("no ending reaches decline")
	}
}

func TestSummaryOfAPredicate(t *testing.T) {
	unit := ssatest.Unit(t, `func missing(s Score) bool { return !s.OK }`+declarations)
	ssatest.Events[event.Event](abstention.Runs(unit))
	if !unit.Summary.Has(summary.Predicate) {
		t.Error("it is not marked as a predicate")
	}
}
