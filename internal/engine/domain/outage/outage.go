// Package outage is the domain of an error that has been found to say that no answer came: the peer was unreachable,
// slow, overloaded or cut off. It supposes that one such test holds, and looks at what the function does because of it:
//
//	if errors.Is(err, context.DeadlineExceeded) {
//		decline(id) // the applicant pays for the outage
//	}
//
// The error may come from anywhere, so the domain follows no value and needs no solver.
package outage

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Runs lists a run for each test that finds such an error, in a function that has anything adverse in it.
func Runs(unit *domain.Unit) []domain.Run {
	if !slices.ContainsFunc(unit.Func.Values, func(v *ssa.Value) bool { return harm(unit, v) != "" }) {
		return nil
	}
	var runs []domain.Run
	for _, b := range unit.Func.Blocks {
		if b.Cond() == nil {
			continue
		}
		if when := unit.Index.NoAnswerWhen(b.Cond()); when != summary.Unsure {
			source := &event.Source{Domain: event.Outage, Root: b.Last(), Param: -1, Callback: -1}
			edge := control.Edge{Block: b, Taken: control.Successor(when)}
			runs = append(runs, domain.Run{Source: source, Order: b.Last().ID, Solve: func(listener event.Listener) {
				(&run{Unit: unit, listener: listener, region: unit.Region(edge), seenFlags: &ssa.Set{}}).follow(edge)
			}})
		}
	}
	return runs
}

type run struct {
	*domain.Unit
	listener event.Listener
	region   *control.Region
	seen     ssa.Set // blocks

	seenFlags *ssa.Set
}

// follow visits the code that an edge leads to, until the sides of the test meet or an answer may have come after all.
func (r *run) follow(e control.Edge) {
	r.Budget--
	b := e.Target()
	for _, phi := range b.Phis {
		arg := phi.Args[e.Block.Succs[e.Taken].Slot]
		if object := r.Index.Harm(arg, r.Foreclosed); object != nil && len(r.OtherOperands(r.region, phi, arg)) > 0 {
			r.raise(arg, object.Name())
		}
		if arg.IsBool() && r.seenFlags.Add(phi.ID) && len(r.OtherOperands(r.region, phi, arg)) > 0 {
			r.followFlag(phi, summary.TruthOf(!arg.IsZero()))
		}
	}
	if b == r.region.Until || e.GoesBack() || !r.seen.Add(b.Order) {
		return
	}
	for _, v := range b.Instrs {
		name := harm(r.Unit, v)
		if r.asksAgain(v, name != "") {
			return
		}
		if name != "" && r.Decides(r.region, v) {
			r.raise(v, name)
		}
	}
	for i := range b.Succs {
		if next := (control.Edge{Block: b, Taken: i}); !r.findsAnswer(next) {
			r.follow(next)
		}
	}
}

// followFlag follows the branches on a variable in which the test has left its answer:
//
//	if os.IsTimeout(err) {
//		late = true
//	}
//	if late {
func (r *run) followFlag(flag *ssa.Value, truth summary.Truth) {
	for _, b := range r.Func.Blocks[flag.Block.Order:] {
		if b.Cond() == nil || flag.Object == nil {
			continue
		}
		if asked, sign := control.Subject(b.Cond()); asked == flag {
			edge := control.Edge{Block: b, Taken: control.Successor(sign * truth)}
			(&run{Unit: r.Unit, listener: r.listener, region: r.Region(edge), seenFlags: r.seenFlags}).follow(edge)
		}
	}
}

func (r *run) raise(v *ssa.Value, name string) {
	r.listener.Raise(event.NoPath{}, event.Act{Instr: v, Does: event.Harms, Name: name})
}

// asksAgain says whether v is a call whose answer may decide what follows: a reconciler, a retry, or a question to another source.
func (r *run) asksAgain(v *ssa.Value, harmful bool) bool {
	if v.Op != ssa.Call {
		return false
	}
	repeats := func(earlier *ssa.Value) bool { return earlier.Op == ssa.Call && earlier.Site.Callee == v.Site.Callee }
	if v.Site.Callee != nil && (v.Site.Callee == r.Self || !index.IsPure(v) && ssa.Any(r.region.Block.Cond().Inputs(nil), repeats)) {
		return true
	}
	answers := v.Site.Signature.Results().Len() > 1 && index.Fetches(v) || r.Kind(v) == index.Outcome && !index.IsPure(v)
	return !harmful && v.IsRead() && (answers || v.Callee().Has(summary.Reconciles))
}

// findsAnswer says whether an edge shows that the error was a definite one after all:
//
//	if errors.As(err, &netErr) && !netErr.Timeout() {
func (r *run) findsAnswer(e control.Edge) bool {
	if e.Block.Cond() == nil {
		return false
	}
	asked, sign := control.Subject(e.Block.Cond())
	holds := e.Taken == control.Successor(sign)
	if asked.Op == ssa.Call && index.IsTimeoutMethod(asked.Site.Callee) {
		return !holds
	}
	return holds && asked.Callee().Plays(summary.Match) && r.Index.NoAnswerWhen(asked) == summary.Unsure
}

// harm names the adverse thing that an instruction calls, writes or hands on, or gives "".
func harm(unit *domain.Unit, v *ssa.Value) string {
	var handed []*ssa.Value
	switch c := v.Callee(); v.Op {
	case ssa.Call:
		if c.Has(summary.Adverse) || v.Site.Callee != nil && unit.Index.IsAdverse(v.Site.Callee, unit.Foreclosed) {
			return c.HarmOr(v.Site.Callee)
		}
		if !index.IsPure(v) && !c.Plays(summary.Log) && !c.Plays(summary.Print) {
			handed = v.Written()
		}
	case ssa.Store:
		for _, object := range v.Place.Objects {
			if unit.Index.IsAdverse(object, unit.Foreclosed) {
				return object.Name()
			}
		}
		handed = v.Args[1:2]
	case ssa.Send:
		handed = v.Args[1:2]
	case ssa.Phi:
		handed = v.Args
	}
	for _, operand := range handed {
		if object := unit.Index.Harm(operand, unit.Foreclosed); object != nil {
			return object.Name()
		}
	}
	return ""
}
