// Package intraproc analyses one function: it makes every domain's runs, and lets the rules hear them.
package intraproc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/abstention"
	"github.com/abstainvet/abstainvet/internal/engine/domain/effect"
	"github.com/abstainvet/abstainvet/internal/engine/domain/failure"
	"github.com/abstainvet/abstainvet/internal/engine/domain/fetch"
	"github.com/abstainvet/abstainvet/internal/engine/domain/outage"
	"github.com/abstainvet/abstainvet/internal/engine/domain/reply"
	"github.com/abstainvet/abstainvet/internal/engine/domain/zero"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	_ "github.com/abstainvet/abstainvet/internal/engine/rules" // registers the checks
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// domains list the runs of a function.
var domains = []func(*domain.Unit) []domain.Run{abstention.Runs, zero.Runs, effect.Runs, fetch.Runs, outage.Runs, reply.Runs, failure.Runs}

// The budget is counted in steps, so that every machine gives the same result.
const (
	baseBudget     = 300_000
	budgetPerValue = 20

	// A run that only improves the summary has a budget of its own, with this many steps for each value.
	optionalBudget = 100
)

// A Result is what the analysis of a function found. Its summary is left in the unit.
type Result struct {
	Faults []check.Fault
	Events check.Events // nil unless the function is being debugged

	// Followed counts the values of abstention types, and the replies of tools and models.
	Followed int

	// Err says why the analysis stopped short, in which case the rest is incomplete.
	Err error
}

var errBudget = errors.New("it has more paths than the analysis allows for its size")

// Analyse follows every source in the unit.
func Analyse(unit *domain.Unit) Result {
	unit.Budget = baseBudget + budgetPerValue*len(unit.Func.Values)
	var runs []domain.Run
	for _, list := range domains {
		runs = append(runs, list(unit)...)
	}
	slices.SortStableFunc(runs, func(a, b domain.Run) int { return a.Order - b.Order })
	var result Result
	for _, run := range runs {
		if !run.Source.SummaryOnly && (!run.Source.IsWholeCall() || run.Source.Domain == event.Reply) {
			result.Followed++
		}
	}
	checks := check.Function{Func: unit.Func, Index: unit.Index, Boundary: unit.Boundary, Foreclosed: unit.Foreclosed}
	if unit.Debug {
		checks.Events = check.Events{}
		result.Events = checks.Events
	}
	for _, run := range runs {
		pass := checks.NewPass(run.Source)
		if s := run.Source; s.SummaryOnly && !s.Conditional && s.Param >= 0 {
			solveOptional(unit, run, pass)
			continue
		}
		if run.Solve(pass); unit.Exhausted() {
			result.Err = whyExhausted(unit)
			return result
		}
		checks.Add(pass)
	}
	result.Faults = checks.Faults()
	return result
}

func whyExhausted(unit *domain.Unit) error {
	if unit.Unfinished != nil {
		return fmt.Errorf("it hands a value that may be missing to %s, which has more paths than the analysis allows", check.Callee(unit.Unfinished))
	}
	return errBudget
}

// solveOptional makes a run that matters only if a caller passes an abstention, as for a parameter of type any.
// If the run does not finish, that caller is the one that cannot be analysed.
func solveOptional(unit *domain.Unit, run domain.Run, pass *check.Pass) {
	left := unit.Budget
	unit.Budget = baseBudget/10 + optionalBudget*len(unit.Func.Values)
	if run.Solve(pass); unit.Exhausted() {
		s := run.Source
		unfinished := summary.Given{Param: s.Param, Path: s.Path, State: s.State, Cases: []summary.Case{{Unfinished: true}}}
		unit.Summary.Given = append(unit.Summary.Given, unfinished)
	}
	unit.Budget, unit.Unfinished = left, nil
}
