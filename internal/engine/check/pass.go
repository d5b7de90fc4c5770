package check

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Pass is what a check sees while it decides. It is the [event.Listener] of one run.
type Pass struct {
	Func   *ssa.Func
	Index  *index.Index
	Source *event.Source // nil in a Scan
	Path   event.Path

	// Foreclosed lists what is adverse inside this function.
	Foreclosed []types.Object

	boundary    bool
	events      Events
	check       *Check
	broken      rule.Name
	diagnostics []Diagnostic
}

// A Diagnostic is one place where a fault shows.
type Diagnostic struct {
	Instr *ssa.Value // what misuses the value
	Value *ssa.Value // what is misused, or made up; may be nil
	At    ast.Node   // where to report it, if not at Instr
	Name  string     // for the message: an adverse thing, a counter or a field

	// Retrier is a Retry instruction that leads to Instr. An allow on it covers the finding.
	Retrier *ssa.Value

	// Covers is another source whose own fault this one explains, so that it is not reported as well.
	Covers *ssa.Value

	// Formerly lists the places where an earlier release reported the fault, if it has moved.
	// It is accepted once an allow or a baseline entry covers each of them.
	Formerly []ast.Node

	// Added is set if an earlier release did not see this, and so reported the fault by another of its diagnostics.
	// An allow or a baseline entry for that one still covers it.
	Added bool

	// First is set on a use of the payload that no other comes before on its path.
	First bool

	check      *Check
	displaces  *Diagnostic // the one that an added diagnostic has taken the place of
	watch      *preset.Watch
	misread    *event.Misread
	destroy    *event.Destroy
	match      event.Match // set with watch
	test, exit *ssa.Value
	trail      *solve.Trail
}

// isAt says whether two diagnostics stand at one place. Those in a helper stay apart for each call, whose allow may cover one of them.
func (d Diagnostic) isAt(other Diagnostic) bool {
	return d.At.Pos() == other.At.Pos() && d.match.Caller == other.match.Caller
}

// Kind classifies the type of v.
func (p *Pass) Kind(v *ssa.Value) index.Kind { return p.Index.Kind(v.Type) }

// Raise implements [event.Listener].
func (p *Pass) Raise(path event.Path, e event.Event) rule.Name {
	p.Path, p.broken = path, ""
	p.events.add(e)
	for _, c := range checks {
		if c.Domain == p.Source.Domain && c.Run.hears != nil && c.Run.hears(e) && p.applies(c) {
			p.check = c
			c.Run.run(p, e)
		}
	}
	return p.broken
}

func (p *Pass) applies(c *Check) bool {
	switch {
	case p.boundary:
		return c.Traits&InBoundary != 0
	case p.Source.Purpose == event.Tests:
		return c.Traits&InPredicate != 0
	case p.Source.Purpose == event.Classifies:
		return c.Traits&InClassifier != 0
	}
	return true
}

// Report records that the running check has found its fault.
func (p *Pass) Report(d Diagnostic) {
	d = p.claimed(d)
	if p.broken == "" || d.check.rule.Rank() < p.broken.Rank() {
		p.broken = d.check.rule
	}
	status := p.Path.Status()
	if status.Silent {
		return
	}
	d.test, d.exit, d.trail = status.Test, status.Exit, status.Trail
	// The function's one exit merges the results of every return statement, and the user wrote only this one's.
	if d.Instr != nil && d.Instr == p.Func.Return && d.exit != nil && d.exit.Op == ssa.Leave {
		if i := slices.Index(d.Instr.Args, d.Value); i >= 0 && d.check.Traits&NamesOrigin == 0 {
			d.Value = d.exit.Args[i]
		}
	}
	if d.At == nil {
		d.At = p.locate(d)
	}
	if i := slices.IndexFunc(p.diagnostics, func(old Diagnostic) bool { return old.isAt(d) && old.check == d.check }); i >= 0 {
		p.diagnostics[i].First = p.diagnostics[i].First || d.First
	} else {
		p.diagnostics = append(p.diagnostics, d)
	}
}

// claimed gives the diagnostic to the running check, or to one that claims it.
func (p *Pass) claimed(d Diagnostic) Diagnostic {
	d.check = p.check
	if d.check.Traits&FollowsTest == 0 {
		return d
	}
	for _, c := range checks {
		if c.Claim == nil {
			continue
		}
		if taken, ok := c.Claim(p, d); ok {
			taken.check = c
			return taken
		}
	}
	return d
}

// locate returns where a diagnostic stands. The function's exit stands at the return statement that led to it.
func (p *Pass) locate(d Diagnostic) ast.Node {
	candidates := []*ssa.Value{d.Instr, d.exit, d.test}
	if p.Source != nil {
		candidates = append(candidates, p.Source.Root)
	}
	for _, v := range candidates {
		if v != nil && v.Node != nil && (v.Op != ssa.Return || d.exit == nil) {
			return v.Node
		}
	}
	return p.Func.Node
}
