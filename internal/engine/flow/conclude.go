package flow

import (
	"cmp"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// conclude adds what a run has found to the result.
func (r *run) conclude() {
	r.judgeLosses()
	r.learn()
	if len(r.sightings) == 0 {
		return
	}
	// The runs of one call, or of one value in its several states, show one fault.
	i := slices.IndexFunc(r.result.Faults, func(f Fault) bool {
		other := f.Source
		return other.Root == r.source.Root && (slices.Equal(other.Path, r.source.Path) || max(other.world, r.source.world) >= notArrived)
	})
	if i < 0 {
		i = len(r.result.Faults)
		r.result.Faults = append(r.result.Faults, Fault{Source: r.source})
	}
	fault := &r.result.Faults[i]
	fault.Sightings = append(fault.Sightings, r.sightings...)
}

// nameFaults puts first the sighting that names each fault, and keeps those others that stand on their own.
func nameFaults(faults []Fault) []Fault {
	var named []Fault
	for _, f := range faults {
		// A resend and the reconciler's abstention that it ignored are one fault.
		if slices.ContainsFunc(faults, func(other Fault) bool {
			return slices.ContainsFunc(other.Sightings, func(seen Sighting) bool { return seen.silent == f.Source.Root })
		}) {
			continue
		}
		slices.SortStableFunc(f.Sightings, func(a, b Sighting) int {
			return cmp.Or(cmp.Compare(a.Rule.Rank(), b.Rule.Rank()), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.At.Pos(), b.At.Pos()))
		})
		kept := f.Sightings[:1:1]
		for _, other := range f.Sightings[1:] {
			best := kept[0]
			switch {
			case slices.ContainsFunc(kept, func(k Sighting) bool { return k.At.Pos() == other.At.Pos() }):
			case other.Kind == Watched, other.Kind == Used && other.first && best.Kind == Used && best.first && f.Source.world == recordless:
				// Nothing was fetched that one guard would mend, so each branch that reads the value is its own fault.
				named = append(named, Fault{f.Source, []Sighting{other}})
			case other.Kind == Used, other.Rule == best.Rule && other.Kind < Dropped:
				kept = append(kept, other)
			}
		}
		named = append(named, Fault{f.Source, kept})
	}
	return named
}

// checkValues finds the faults that need no run: a record overwritten, and a predicate used as a value.
func (a *analysis) checkValues() {
	if a.Boundary {
		return
	}
	report := func(kind Kind, instr, value *ssa.Value) {
		seen := Sighting{Kind: kind, Rule: rules[kind], At: instr.Node, Instr: instr, Value: value}
		if kind != Overwritten && value.Node != nil {
			seen.At = value.Node
		}
		if seen.At != nil {
			a.result.Faults = append(a.result.Faults, Fault{Sightings: []Sighting{seen}})
		}
	}
	for _, v := range a.Func.Values {
		switch {
		case v.Op == ssa.Update && v.Index == ssa.Whole && a.kind(v) == index.Abstention:
			report(Overwritten, v, v.Args[0])
		case (v.Op == ssa.FuncRef || v.Op == ssa.Closure) && v.Site.Summary.Has(summary.Predicate):
			if i := slices.IndexFunc(v.Uses, func(use *ssa.Value) bool { return !a.steers(use, v) }); i >= 0 {
				kind := PredicatePassed
				if a.filters(v.Uses[i]) {
					kind = Filtered
				}
				report(kind, v.Uses[i], v)
			}
		}
	}
}

// steers says whether an instruction only lets a predicate steer.
func (a *analysis) steers(use, predicate *ssa.Value) bool {
	switch use.Op {
	case ssa.Call:
		return use.Site.Func == predicate || use.Callee().Has(summary.Steers|summary.Boundary)
	case ssa.Update:
		return a.Index.Of(use.Object).Has(summary.Steers)
	case ssa.Store:
		return len(use.Place.Objects) > 0 && a.Index.Of(use.Place.Objects[len(use.Place.Objects)-1]).Has(summary.Steers)
	}
	return use.Op == ssa.Mutated || use.Op == ssa.Leave
}

// filters says whether a call gives back a collection like the one that it is given.
func (a *analysis) filters(call *ssa.Value) bool {
	return call.Callee().Plays(summary.Filter) || call.Op == ssa.Call && a.kind(call) == index.Outcomes
}
