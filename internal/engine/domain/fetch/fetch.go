// Package fetch is the domain of an input that did not arrive, before any abstention has been made for it.
// It supposes that one remote call fails, or that one wait expires, in a function that returns an outcome:
//
//	score, err := bureau.Get(ctx, id)
//	if err != nil {
//		return abstaintype.Known(0) // passes for an answer
//	}
package fetch

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

type path = track.Path[state]

type state struct {
	// examined is set once the path has looked at the result in a way that may be a test of the error, though it cannot be read as one.
	examined bool

	// counted is set once the path, after a deadline, has gone on waiting or may have checked that everything has arrived.
	counted bool
}

// Same implements [track.State].
func (s state) Same(t state) bool { return s == t }

type run struct{ *track.Run[state] }

var traits = track.Traits{IdentifyingTests: true, ErrorEndsTaint: true, JudgesCallbacks: true}

// Runs lists a run for each call that may fail to bring an input, and for each timer or context in a select.
func Runs(unit *domain.Unit) []domain.Run {
	if !slices.ContainsFunc(unit.Func.Values, func(v *ssa.Value) bool { return givesOutcome(unit, v) }) {
		return nil
	}
	unit.Summary.Marks |= summary.Answers
	var runs []domain.Run
	for _, v := range unit.Func.Values {
		source := event.Source{Domain: event.Fetch, Root: v, Param: -1, Callback: -1}
		var start *value.Value
		switch {
		case v.Op == ssa.Call && mayNotArrive(unit, v):
			results := v.Site.Signature.Results()
			last := results.Len() - 1
			source.Path, source.Part, source.Kind = v.ResultPath(last), v.Result(last), index.Error
			start = unit.Beside(value.New(label.Holds, summary.True), v, results, last)
		case v.Op == ssa.Receive && v.InSelect && index.Expires(v.Args[0]):
		default:
			if start = absentMember(v); start == nil {
				continue
			}
		}
		runs = append(runs, newRun(unit, source, start))
	}
	return runs
}

func newRun(unit *domain.Unit, source event.Source, start *value.Value) domain.Run {
	return domain.Run{Source: &source, Order: source.Root.ID, Solve: func(listener event.Listener) {
		r := &run{}
		r.Run = track.NewRun(unit, &source, listener, r, traits)
		r.Solve(*r.begin(start))
	}}
}

// givesOutcome says whether v returns an outcome from the function or from a callback, or makes a known one.
func givesOutcome(unit *domain.Unit, v *ssa.Value) bool {
	returns := v.Op == ssa.Return || v.Op == ssa.Yield
	return v.Callee().Plays(summary.MakeKnown) || returns && slices.ContainsFunc(v.Args, func(result *ssa.Value) bool { return unit.Kind(result) == index.Outcome })
}

// mayNotArrive says whether a call's error means that an input did not arrive. One that may carry has made its abstention already.
func mayNotArrive(unit *domain.Unit, call *ssa.Value) bool {
	results := call.Site.Signature.Results()
	fails := results.Len() > 0 && unit.Index.Kind(results.At(results.Len()-1).Type()) == index.Error
	return fails && (index.Fetches(call) || unit.Index.IsContextError(call)) && !call.Callee().Has(summary.Carries)
}

func (r *run) begin(start *value.Value) *path {
	p, root := r.Begin(start), r.Source.Root
	if root.Op == ssa.Receive {
		// The select is itself the test.
		choice := root.Block.Preds[0]
		taken := slices.IndexFunc(choice.Succs, func(e ssa.Edge) bool { return e.To == root.Block })
		p.Region.Region, p.Tested, p.Test = r.Region(control.Edge{Block: choice, Taken: taken}), true, root
	}
	// What a failed "row.Scan(&n)" leaves in n is a payload.
	for _, use := range root.Uses {
		if use.Op == ssa.Mutated && index.FillsArgument(use) {
			p.Bind(use, value.Of(label.Payload))
		}
	}
	return p
}

// Step implements [solve.Domain].
func (r *run) Step(p *path, v *ssa.Value) bool {
	r.put(p, v)
	switch root := r.Source.Root; {
	case v == root && v.Op == ssa.Receive:
		return false
	case v == root:
		if p.Tested && !r.Varies(p.Region) {
			r.Lapse(p)
		}
	case v.Op == ssa.Call:
		if p.Tested && r.Polls(v) || r.asksAfterPause(v) {
			r.Lapse(p)
		}
	case v.Op == ssa.Insert:
		// It says what became of the member.
		p.State.counted = p.State.counted || r.hasLeftLoop(p) && r.loop().Contains(v.Block) && r.Kind(v.Args[1]) != index.Plain && r.DependsOnTest(p, v)
	case v.Op == ssa.If:
		p.State.counted = p.State.counted || r.isDeadline() && r.mayCount(v)
	case v.Op == ssa.Yield:
		if r.HandsBack(p, v); track.Encloses(v, root) {
			r.exit(p, v, v.Type.(*types.Tuple))
		}
		return true
	case v.Op == ssa.Leave && !v.Inlined:
		r.endsLoop(p, v)
	case v.Op == ssa.Return:
		r.exit(p, v, r.Func.Signature.Results())
	}
	return r.Run.Step(p, v)
}

func (r *run) exit(p *path, v *ssa.Value, declared *types.Tuple) {
	if r.isExcused(p) {
		return
	}
	r.Raise(p, event.Exit{Instr: v, Declared: declared, Carries: p.AnyHas(v.Args, label.Holds)})
	if v.Op != ssa.Return || p.Exit == nil || p.Failing {
		return
	}
	for _, result := range p.Exit.Args {
		if r.Kind(result) == index.Outcome && r.cutShort(p, result) {
			r.Raise(p, event.Diverge{Instr: v, Operand: result, How: event.Omits})
		}
	}
}

// endsLoop raises a known outcome that ends a loop of work halfway, even if the loop's own end gives the same one.
//
//	if err != nil {
//		return abstaintype.Known(n)
//	}
func (r *run) endsLoop(p *path, leave *ssa.Value) {
	root := r.Source.Root
	if root.Op != ssa.Call || root.Block.Loop == nil || p.Lapsed || r.isExcused(p) || !r.DependsOnTest(p, leave) || !r.worksIn(root.Block.Loop) {
		return
	}
	if len(leave.Args) == 1 && r.Kind(leave.Args[0]) == index.Outcome {
		r.Raise(p, event.Put{Instr: leave, Operand: leave.Args[0]})
	}
}

func (r *run) worksIn(loop *ssa.Loop) bool {
	return slices.ContainsFunc(r.Func.Values, func(v *ssa.Value) bool { return track.Works(v) && loop.Contains(v.Block) })
}

// put raises the outcomes that an instruction stores or passes on.
func (r *run) put(p *path, v *ssa.Value) {
	var operands []*ssa.Value
	switch c := v.Callee(); v.Op {
	case ssa.Store, ssa.Send, ssa.Update, ssa.Insert:
		operands = v.Args[1:2]
	case ssa.Call:
		if !index.IsPure(v) && !c.Has(summary.Quiet) && !c.Plays(summary.Log) {
			operands = v.Written()
		}
	}
	for _, operand := range operands {
		if operand.Op == ssa.Ref && operand.Place == nil {
			operand = operand.Args[0] // latest.Store(&score)
		}
		if r.Kind(operand) != index.Outcome || r.isExcused(p) || r.paces() {
			continue
		}
		r.Raise(p, event.Put{Instr: v, Operand: operand})
		if r.cutShort(p, operand) {
			r.Raise(p, event.Diverge{Instr: v, Operand: operand, How: event.Omits})
		}
	}
}

// isExcused says whether the error has proved to be a definite answer, or may have been tested out of sight.
func (r *run) isExcused(p *path) bool {
	return p.Error.Verdict == summary.Specific || p.State.examined && !p.Tested
}

// Calls notes that the error is given to a function whose body is not read, which may stop the program or answer for it.
func (r *run) Calls(p *path, call *ssa.Value) {
	if call.Callee() == nil && p.AnyHas(call.Written(), label.Holds) {
		p.State.examined = true
	}
}

// Arrive implements [solve.Domain].
func (r *run) Arrive(p *path, e control.Edge) *ssa.Block {
	if e.GoesBack() && e.Target().IsHeader() && r.paces() {
		r.Lapse(p)
	}
	p.State.counted = p.State.counted || e.GoesBack() && r.isDeadline() && !r.takesTurns(e.Target())
	// errors.As(err, &dnsErr) && dnsErr.IsTimeout
	if cond := e.Block.Cond(); cond != nil && p.Error.Verdict == summary.Specific && r.Index.NoAnswerWhen(cond) == summary.TruthOf(e.Taken == 0) {
		p.Error.Verdict = summary.Late
	}
	next := r.Run.Arrive(p, e)
	if r.hasLeftLoop(p) {
		return e.Target() // what the loop has gathered is no value of this run, and still matters
	}
	return next
}

func (r *run) paces() bool { return index.Paces(r.Source.Root) }

// asksAfterPause says whether a call asks for the input once a timer has let it.
func (r *run) asksAfterPause(call *ssa.Value) bool {
	c := call.Callee()
	if !r.paces() || len(call.Uses) == 0 || c.RoleOrNone() != summary.Unspecified {
		return false
	}
	return index.Fetches(call) || r.Kind(call) == index.Outcome && c.Result(0) == 0
}

// Use lets what is computed from the payload stay a payload, since only its becoming an answer is a fault.
func (r *run) Use(p *path, instr, operand *ssa.Value, as summary.Usage) *value.Value {
	switch err := r.Source.Part; {
	case !p.Value(operand).Has(label.Payload):
		return r.Run.Use(p, instr, operand, as)
	case instr.Op != ssa.If || r.Source.Root.Op != ssa.Call:
	case err == nil || !err.IsRead():
		return value.Of(label.Dependent) // with the error ignored, the zero chooses the branch
	default:
		p.State.examined = true // "if resp != nil" may stand for a test of the error
	}
	return value.Of(label.Payload)
}

// Identified ends a path on which the error has proved to be an answer, such as "not found". A timeout is none.
// The path goes on if the error's type has a Timeout method, which it may yet be asked.
func (r *run) Identified(p *path, _ *value.Value, verdict summary.Verdict, target types.Object) bool {
	_, isType := target.(*types.TypeName)
	mayTimeOut := verdict == summary.Specific && isType && index.HasMember(target.Type(), library.TimeoutMethod)
	if mayTimeOut || p.Error.Verdict == summary.Specific {
		p.Error.Learn(verdict, target)
	}
	return verdict < summary.Specific || mayTimeOut
}

// Returned lets a reconciler's answer stand for the input.
func (r *run) Returned(p *path, call *ssa.Value, a *value.Value) *value.Value {
	if call.Callee().Has(summary.Reconciles) {
		a = r.Reconcile(p, call)
		r.Lapse(p)
		p.Kill(func(*value.Value) bool { return true })
	}
	return a
}
