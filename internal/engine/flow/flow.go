// Package flow follows each abstention through one function.
//
// It takes one source at a time, supposes that the source abstained, and runs the function on
// abstract values from there. Paths stay apart while they differ in what they hold of that
// abstention, and merge where they differ only in other conditions, so the cost of a source
// does not depend on how many others there are.
package flow

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Unit is a function to analyse.
type Unit struct {
	Func  *ssa.Func
	Index *index.Index

	Self       *types.Func    // nil for a closure
	Boundary   bool           // only adverse marks and law 4 apply
	Foreclosed []types.Object // adverse inside this function, with the package's functions that reach them
	Exempt     *summary.Model // the model of which it is a method
}

// A Result is what the analysis of a unit found.
type Result struct {
	Faults []Fault

	// Learned holds the parts of the unit's summary that come from following abstentions.
	Learned summary.Summary

	// Followed counts the abstention-typed values.
	Followed int

	// Exhausted is set if the budget ran out, in which case the rest is incomplete.
	Exhausted bool
}

// The budget is counted in steps, so that every machine gives the same result.
const (
	baseBudget     = 300_000
	budgetPerValue = 20
	budgetPerProbe = 100
)

type analysis struct {
	Unit
	result Result
	budget int

	visits    [][]*visit // of the current run, by block
	plain     []int      // see plainUntil
	regions   map[edge]*region
	branches  map[*ssa.Value][]*ssa.Block // by condition
	identical map[*ssa.Value]bool
	followed  *ssa.Set // the errors and wrappers that an earlier source has answered for
}

// Analyse follows every source in the unit.
func Analyse(unit Unit) Result {
	a := &analysis{
		Unit:      unit,
		budget:    baseBudget + budgetPerValue*len(unit.Func.Values),
		visits:    make([][]*visit, len(unit.Func.Blocks)),
		regions:   map[edge]*region{},
		identical: map[*ssa.Value]bool{},
		followed:  &ssa.Set{},
	}
	for _, source := range a.sources() {
		if (source.dormant && !source.summarised() || source.Root.Callee().Plays(summary.Originate)) && a.followed.Has(source.Value().ID) {
			continue
		}
		r := newRun(a, source)
		// A probe only improves the summary, so it gets a small budget of its own, and running out of that is no failure.
		budget, optional := a.budget, source.probe && !source.dormant
		if optional {
			a.budget = budgetPerProbe * len(unit.Func.Values)
		}
		r.solve()
		if optional {
			if budget, a.budget = a.budget, budget; budget < 0 {
				continue
			}
		}
		if a.budget < 0 {
			return Result{Exhausted: true, Followed: a.result.Followed}
		}
		r.conclude()
	}
	a.result.Faults = oneForEachConsequence(nameFaults(a.result.Faults))
	a.learnConsequences()
	a.checkValues()
	return a.result
}

func (a *analysis) kind(v *ssa.Value) index.Kind { return a.Index.Kind(v.Type) }
