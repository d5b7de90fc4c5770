package check

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A Fault is what one source suffers, with the diagnostic that names it first.
type Fault struct {
	source      *event.Source // nil for one that a Scan found
	diagnostics []Diagnostic
}

// A Function gathers the faults of one function.
type Function struct {
	Func       *ssa.Func
	Index      *index.Index
	Boundary   bool
	Foreclosed []types.Object

	// Events, unless it is nil, gains the events of every run.
	Events Events

	faults []Fault
}

// NewPass returns the listener of a run.
func (f *Function) NewPass(source *event.Source) *Pass {
	return &Pass{Func: f.Func, Index: f.Index, Source: source, Path: event.NoPath{}, Foreclosed: f.Foreclosed, boundary: f.Boundary, events: f.Events}
}

// Add keeps what the checks have reported in a run that came to its end.
// The runs of one call, or of one value in its several states, show one fault.
func (f *Function) Add(pass *Pass) {
	if len(pass.diagnostics) == 0 {
		return
	}
	s := pass.Source
	i := slices.IndexFunc(f.faults, func(other Fault) bool {
		return other.source.Root == s.Root && (slices.Equal(other.source.Path, s.Path) || other.source.IsWholeCall() || s.IsWholeCall())
	})
	if i < 0 {
		f.faults = append(f.faults, Fault{s, pass.diagnostics})
	} else {
		f.faults[i].diagnostics = append(f.faults[i].diagnostics, pass.diagnostics...)
	}
}

// Faults returns the function's faults, once every run has been added.
func (f *Function) Faults() []Fault {
	var named []Fault
	for _, fault := range f.faults {
		if !f.isCovered(fault) {
			named = append(named, fault.name()...)
		}
	}
	return append(oneForEachConsequence(named), f.scan()...)
}

func (f *Function) isCovered(fault Fault) bool {
	return slices.ContainsFunc(f.faults, func(other Fault) bool {
		return slices.ContainsFunc(other.diagnostics, func(d Diagnostic) bool { return d.Covers == fault.source.Root })
	})
}

// name puts first the diagnostic that describes the fault best, and splits off those that are faults of their own.
func (f Fault) name() []Fault {
	slices.SortStableFunc(f.diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.check.rule.Rank(), b.check.rule.Rank()),
			cmp.Compare(a.check.order, b.check.order),
			cmp.Compare(a.At.Pos(), b.At.Pos()))
	})
	if i := slices.IndexFunc(f.diagnostics, func(d Diagnostic) bool { return !d.Added }); i > 0 {
		for j := range i {
			f.diagnostics[j].displaces = new(f.diagnostics[i])
		}
	}
	var faults []Fault
	best, kept := f.diagnostics[0], f.diagnostics[:1:1]
	for _, d := range f.diagnostics[1:] {
		switch traits := d.check.Traits; {
		case slices.ContainsFunc(kept, d.isAt):
		case traits&Separate != 0,
			// A declared value is not fetched, so no one guard mends it: each branch that reads it is a fault.
			d.First && best.First && f.source.Recordless():
			faults = append(faults, Fault{f.source, []Diagnostic{d}})
		case traits&IsUse != 0, d.check.rule == best.check.rule && traits&Once == 0:
			kept = append(kept, d)
		}
	}
	return append(faults, Fault{f.source, kept})
}

// oneForEachConsequence keeps, of the values that a preset sees open one consequence, the nearest.
func oneForEachConsequence(faults []Fault) []Fault {
	return solve.Without(faults, func(f Fault) bool {
		d := f.diagnostics[0]
		return d.watch != nil && slices.ContainsFunc(faults, func(other Fault) bool {
			nearer := other.diagnostics[0]
			return nearer.watch != nil && nearer.Instr == d.Instr && nearer.match.Caller == d.match.Caller && nearer.At.Pos() > d.At.Pos()
		})
	})
}

func (f *Function) scan() []Fault {
	if f.Boundary {
		return nil
	}
	pass := f.NewPass(nil)
	for _, c := range checks {
		if c.Scan == nil {
			continue
		}
		pass.check = c
		for _, v := range f.Func.Values {
			c.Scan(pass, v)
		}
	}
	faults := make([]Fault, len(pass.diagnostics))
	for i, d := range pass.diagnostics {
		faults[i].diagnostics = []Diagnostic{d}
	}
	return faults
}
