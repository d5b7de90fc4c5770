// Package intraproc analyses one function: it makes every domain's runs, and lets the rules hear them.
package intraproc

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/abstention"
	"github.com/abstainvet/abstainvet/internal/engine/domain/effect"
	"github.com/abstainvet/abstainvet/internal/engine/domain/fetch"
	"github.com/abstainvet/abstainvet/internal/engine/domain/zero"
	_ "github.com/abstainvet/abstainvet/internal/engine/rules" // registers the checks
)

// domains list the runs of a function.
var domains = []func(*domain.Unit) []domain.Run{abstention.Runs, zero.Runs, effect.Runs, fetch.Runs}

// The budget is counted in steps, so that every machine gives the same result.
const (
	baseBudget     = 300_000
	budgetPerValue = 20

	// A run that only improves the summary has a budget of its own, of this many steps for each value.
	optionalBudget = 100
)

// A Result is what the analysis of a function found. Its summary is left in the unit.
type Result struct {
	Faults []check.Fault

	// Followed counts the values of abstention types.
	Followed int

	// Exhausted is set if the budget ran out, in which case the rest is incomplete.
	Exhausted bool
}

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
		if !run.Source.SummaryOnly && !run.Source.IsWholeCall() {
			result.Followed++
		}
	}
	checks := check.Function{Func: unit.Func, Index: unit.Index, Boundary: unit.Boundary, Foreclosed: unit.Foreclosed}
	for _, run := range runs {
		pass := checks.NewPass(run.Source)
		if run.Source.SummaryOnly && !run.Source.Conditional {
			solveOptional(unit, run, pass)
			continue
		}
		if run.Solve(pass); unit.Exhausted() {
			result.Exhausted = true
			return result
		}
		checks.Add(pass)
	}
	result.Faults = checks.Faults()
	return result
}

func solveOptional(unit *domain.Unit, run domain.Run, pass *check.Pass) {
	left := unit.Budget
	unit.Budget = optionalBudget * len(unit.Func.Values)
	run.Solve(pass)
	unit.Budget = left
}
