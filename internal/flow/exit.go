package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// leave notes a return statement.
func (r *run) leave(s *state, v *ir.Value) {
	if v.Index == 1 {
		return
	}
	if r.source.summarised() && slices.ContainsFunc(v.Args, func(result *ir.Value) bool { return r.Index.Harm(result, nil) != nil }) {
		s.flags |= harmed
	}
	r.raiseLooseCompare(s)
	s.exit = v
	if r.anyHas(s, v.Args, holds) {
		r.dealt = append(r.dealt, v.Block)
		s.flags |= returned
	}
	if slices.ContainsFunc(v.Args, func(result *ir.Value) bool {
		return r.kind(result).Signals() && r.truth(s, result) == contract.True || r.kind(result).Abstains() && r.Index.Says(result) == contract.True
	}) {
		s.flags |= failing
	}
}

// yield applies the return of a closure. A callback in which the source lies is judged like a function.
func (r *run) yield(s *state, v *ir.Value) {
	inside := func(w *ir.Value) bool { return w != nil && v.Node.Pos() <= w.Pos() && w.Pos() < v.Node.End() }
	if inside(s.test) && r.anyHas(s, v.Args, holds) {
		s.flags &^= tested // a closure hands it over as a function would
		r.handedOver = max(r.handedOver, v.Block.Order)
	}
	if !inside(r.source.Root) || v.Index == 1 && r.source.world != notArrived {
		return
	}
	// A callback may say "stop" once it has put the abstention aside.
	if len(v.Args) == 1 && model.IsBasic(v.Args[0].Type, types.IsBoolean) && s.holding(holds) {
		return
	}
	r.judgeResults(s, v, v.Type.(*types.Tuple))
}

// finish applies the function's return.
func (r *run) finish(s *state, v *ir.Value) {
	carries := r.judgeResults(s, v, r.Func.Signature.Results())
	if carries {
		r.dealt = append(r.dealt, v.Block)
	}
	r.end(s, carries)
	r.record(s, v)
}

// halt applies a panic, or a call that does not return.
func (r *run) halt(s *state, v *ir.Value) {
	r.raiseLooseCompare(s)
	if v.Op == ir.Panic {
		r.sink(s, v, v.Args, contract.Log)
	}
	if v.Node != nil {
		s.exit = v
	}
	r.end(s, r.source.world == recordless)
	r.record(s, nil)
}

// owes says whether the path has yet to carry the abstention out.
func (r *run) owes(s *state) bool {
	return r.source.world <= recordless && !s.is(carried|delegated|lapsed) && (s.is(tested) || r.source.owed)
}

func (r *run) end(s *state, carries bool) {
	if s.body == contract.False && s.bodyAt != nil && r.reports(s) && !(carries && s.is(failing)) {
		r.sight(s, Sighting{Kind: BareBody, Instr: s.bodyAt})
	}
	switch {
	case carries || !r.owes(s) || s.is(lost) || !r.reports(s):
	case !s.is(tested):
		r.lose(s, r.at.block)
	case s.is(failing) && (r.source.world == recordless || s.is(collected) && s.region == nil && !r.fromEffect()):
		// What was put aside may be overtaken by a failure, since nothing is then decided.
	default:
		r.sight(s, Sighting{Kind: Dropped, Instr: s.test})
	}
}

// noteLoss looks, on the way to a block, for an untested abstention that nothing holds any more.
func (r *run) noteLoss(s *state, to *ir.Block) {
	if r.owes(s) && !s.is(tested|lost) && !s.holding(holds|text) {
		r.lose(s, to)
	}
}

func (r *run) lose(s *state, at *ir.Block) {
	s.flags |= lost
	overwritten := s.round != nil && s.round.Contains(at) && r.varies(s)
	switch {
	case overwritten, s.is(returned), r.fromEffect() && !s.is(outranked):
		r.sight(s, Sighting{Kind: Ignored, Instr: r.source.Root})
	case s.is(outranked):
		r.losses = append(r.losses, nil)
	case s.exit != nil:
		r.losses = append(r.losses, s.exit.Block)
	default:
		r.losses = append(r.losses, at)
	}
}

func (r *run) fromEffect() bool {
	c := r.source.Root.Callee()
	return c != nil && len(c.Effects) > 0
}

// judgeLosses reports an untested abstention that no path deals with, or that is dropped on a path that does not leave early.
func (r *run) judgeLosses() {
	if len(r.losses) == 0 {
		return
	}
	dealt := slices.ContainsFunc(r.dealt, func(b *ir.Block) bool { return b.Order >= r.handedOver })
	if !dealt || slices.ContainsFunc(r.losses, func(b *ir.Block) bool { return b != nil && !r.leavesEarly(b) }) {
		r.sight(&state{}, Sighting{Kind: Ignored, Instr: r.source.Root})
	}
}

// leavesEarly says whether every path from start leaves the function, or the source's turn of its loop, before it joins another.
func (r *run) leavesEarly(start *ir.Block) bool {
	loop := r.source.Root.Block.Loop
	ends := func(b *ir.Block) bool { return loop != nil && (goesRound(b) && b.Loop == loop || b == loop.Header) }
	if len(start.Preds) > 1 && start.Dominates(r.source.Root.Block) || ends(start) {
		return true
	}
	// The arms of "a || b" lead to one block, and are no join of other paths.
	joins := func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Preds, func(p *ir.Block) bool {
			return p.Cond() == nil && p.Order < b.Order && (b == start || !start.Dominates(p))
		})
	}
	seen := ir.NewSet(len(r.Func.Blocks))
	for work := []*ir.Block{start}; len(work) > 0; r.budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case !seen.Add(b.Order), ends(b), loop != nil && !loop.Contains(b):
		case joins(b):
			return false
		case b.Last() == nil || b.Last().Op != ir.Leave:
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	return true
}

func goesRound(b *ir.Block) bool {
	return slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return e.To.Order <= b.Order })
}

// judgeResults applies the laws to the results of a function or a callback, and says whether they carry.
func (r *run) judgeResults(s *state, v *ir.Value, declared *types.Tuple) bool {
	switch r.source.world {
	case notArrived:
		r.judgeFabrication(s, v)
		return true
	case unknownEffect:
		return true
	}
	results := v.Args
	carries := r.anyHas(s, results, holds|exempt) || r.rendersOut(s, results, declared)
	for _, result := range results {
		if f := r.fact(s, result); !carries && f.has(payload|handed) {
			r.use(s, v, result, rule.Substitute)
		}
		if r.reports(s) {
			r.judgeAlways(s, v, result)
		} else if r.fact(s, result).has(harmful) {
			s.flags |= harmed
		}
	}
	if carries || !r.reports(s) {
		return carries
	}
	r.judgeMadeUp(s, v, declared)
	return !s.is(tested) && slices.ContainsFunc(results, func(result *ir.Value) bool {
		return r.fact(s, result).has(text) && r.kind(result) == model.Plain
	})
}

// rendersOut says whether the results are a text that renders the abstention, and at most an error.
func (r *run) rendersOut(s *state, results []*ir.Value, declared *types.Tuple) bool {
	if len(results) == 0 || len(results) > 2 || len(results) == 2 && r.Index.Kind(declared.At(1).Type()) != model.Error {
		return false
	}
	t := declared.At(0).Type()
	return r.fact(s, results[0]).has(text) && (model.IsText(t) || model.Is(t, "log/slog", "Value"))
}

// judgeMadeUp names the fault of results that depend on the abstention, none of which carries it.
func (r *run) judgeMadeUp(s *state, v *ir.Value, declared *types.Tuple) {
	var invented []int
	var replaced, cleared *fact
	onlyZeros := true
	for i, result := range v.Args {
		f, t := r.fact(s, result), declared.At(i).Type()
		switch kind, choice := r.Index.Kind(t), f.find(chosen); {
		case r.source.param >= 0 && r.source.kind == model.Abstention && len(r.source.Path) == 0 && model.IsMagnitude(t) && f.has(tainted|detail):
			r.sight(s, Sighting{Kind: Quantified, Instr: v, At: r.functionName(), Value: r.source.Root})
		case isChannel(t):
		case f.has(partial), f.has(tally) && !kind.Signals():
			r.sight(s, Sighting{Kind: PartialUsed, Instr: v, Value: result, At: r.whereYielded(s, v)})
		case f.has(count) && choice == nil:
			r.sight(s, Sighting{Kind: CountUsed, Instr: v, Value: result, At: r.whereYielded(s, v)})
		case choice == nil:
		case f.has(count | laundered):
			invented, onlyZeros = append(invented, i), false
		case kind.Signals() && (choice.truth == contract.False || choice.origin.IsZero()):
			cleared = choice
		case kind.Signals(), r.isReplacement(choice.origin):
			replaced = choice
		default:
			invented, onlyZeros = append(invented, i), onlyZeros && ir.All(choice.origin.Leaves(), (*ir.Value).IsZero)
		}
	}
	switch {
	case replaced != nil && onlyZeros:
		r.sight(s, Sighting{Kind: Replaced, Instr: v, Value: replaced.origin, At: r.whereChosen(s, replaced.origin)})
	case len(invented) > 0:
		for _, i := range invented {
			r.sightMadeUp(s, v, v.Args[i], r.fact(s, v.Args[i]))
		}
	case cleared != nil:
		r.sight(s, Sighting{Kind: NilError, Instr: v, At: r.whereChosen(s, cleared.origin)})
	}
}

func (r *run) whereYielded(s *state, v *ir.Value) ast.Node {
	if v.Op == ir.Yield {
		return v.Node
	}
	return r.locate(s, v)
}

func (r *run) functionName() ast.Node {
	if decl, ok := r.Func.Node.(*ast.FuncDecl); ok {
		return decl.Name
	}
	return r.Func.Node
}

// isReplacement says whether v is, or is built around, an abstention or an error of its own.
func (r *run) isReplacement(v *ir.Value) bool {
	return v != nil && ir.All(v.Leaves(), func(v *ir.Value) bool {
		return r.kind(v) != model.Modelled && r.carriesNoValue(v) && (r.kind(v) != model.Plain || !ir.Any(v.Inputs(nil), func(part *ir.Value) bool {
			return r.kind(part) == model.Modelled
		}))
	})
}
