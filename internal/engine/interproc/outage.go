package interproc

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// outages finds the user's own errors that say that no answer came, by where the function returns them:
//
//	select {
//	case <-ctx.Done():
//		return 0, ErrTooSlow
func (s *builder) outages() {
	var opened ssa.Set
	// The second round knows how each loop goes round when it comes to the loop's exit.
	for _, b := range slices.Concat(s.body.Blocks, s.body.Blocks) {
		for _, phi := range b.Phis {
			for slot, arg := range phi.Args {
				if s.isOwnError(arg) && s.entersForNoAnswer(b, slot, &opened) {
					s.noteOutage(arg)
				}
			}
		}
		if s.opensForNoAnswer(b, &opened) {
			opened.Add(b.Order)
		}
	}
}

// returnsOwnError says whether the function chooses between errors of which one is the user's own. Most functions do not.
func (s *builder) returnsOwnError() bool {
	return slices.ContainsFunc(s.body.Values, func(v *ssa.Value) bool { return v.Op == ssa.Phi && slices.ContainsFunc(v.Args, s.isOwnError) })
}

func (s *builder) isOwnError(v *ssa.Value) bool {
	return s.index.Kind(v.Type) == index.Error && slices.ContainsFunc(s.makers(v), isUsers)
}

// makers is [index.Index.Makers] that also looks into the package's constructors of errors.
func (s *builder) makers(err *ssa.Value) []types.Object {
	if err.Op == ssa.Call && s.constructors[err.Site.Callee] != nil {
		return s.constructors[err.Site.Callee]
	}
	return s.index.Makers(err)
}

// noteConstructor remembers a function that always makes the same error:
//
//	func tooSlow(op string) error { return fmt.Errorf("%s: %w", op, ErrTooSlow) }
//
// A type does not count, since the function's other callers may make definite answers of it.
func (s *builder) noteConstructor(self *types.Func) {
	if self == nil || s.body.Return == nil || len(s.body.Return.Args) != 1 || !s.isOwnError(s.body.Return.Args[0]) {
		return
	}
	if s.constructors == nil {
		s.constructors = map[*types.Func][]types.Object{}
	}
	for _, object := range s.makers(s.body.Return.Args[0]) {
		if _, isType := object.(*types.TypeName); !isType && !slices.Contains(s.constructors[self], object) {
			s.constructors[self] = append(s.constructors[self], object)
		}
	}
}

func isUsers(object types.Object) bool {
	return object.Pkg() != nil && !library.Describes(object.Pkg().Path())
}

// opensForNoAnswer says whether a block runs only when no answer has come. Those before it that do are listed in opened.
func (s *builder) opensForNoAnswer(b *ssa.Block, opened *ssa.Set) bool {
	if len(b.Instrs) > 0 && b.Instrs[0].InSelect && index.Expires(b.Instrs[0].Args[0]) {
		return !index.Paces(b.Instrs[0]) || b.Instrs[0].Args[0].Callee().Plays(summary.Expire)
	}
	if b.Idom != nil && opened.Has(b.Idom.Order) && b.Postdominates(b.Idom) {
		return true
	}
	for slot := range b.Preds {
		if !s.entersForNoAnswer(b, slot, opened) {
			return false
		}
	}
	return len(b.Preds) > 0
}

// entersForNoAnswer is opensForNoAnswer for the edge from one predecessor.
// A peer's failure that has not been narrowed down counts, since a timeout takes that path too.
func (s *builder) entersForNoAnswer(b *ssa.Block, slot int, opened *ssa.Set) bool {
	pred := b.Preds[slot]
	cond := pred.Cond()
	if pred.IsHeader() && !pred.Loop.Contains(b) && s.repeatsForNoAnswer(pred, opened) {
		return true
	}
	if cond == nil {
		return opened.Has(pred.Order) && len(pred.Succs) == 1
	}
	taken := summary.TruthOf(pred.Succs[0] == ssa.Edge{To: b, Slot: slot})
	if when := s.index.NoAnswerWhen(cond); when != summary.Unsure {
		return when == taken
	}
	asked, sign := control.Subject(cond)
	if call, _ := asked.ResultOf(); call != nil && s.index.Kind(asked.Type) == index.Error {
		return taken == sign && index.AsksPeer(call) && (call.Callee().Has(summary.Remote) || !call.Callee().Has(summary.Inferred))
	}
	// Ruling out one definite error leaves the others, and "attempt == 3" says nothing of the error.
	return opened.Has(pred.Order) && (taken != sign && asked.Callee().Plays(summary.Match) || countsAttempts(asked))
}

// repeatsForNoAnswer says whether a loop goes round only when no answer has come, so that none has when it runs out:
//
//	for range 3 {
//		if err := ask(ctx); !os.IsTimeout(err) {
//			return err
//		}
//	}
//	return ErrGaveUp
func (s *builder) repeatsForNoAnswer(header *ssa.Block, opened *ssa.Set) bool {
	if header.Cond() != nil && !countsAttempts(header.Cond()) || header.Cond() == nil && !isCount(header.Last()) {
		return false
	}
	for slot, pred := range header.Preds {
		if header.Loop.Contains(pred) && (pred == header || !s.entersForNoAnswer(header, slot, opened)) {
			return false
		}
	}
	return true
}

// isCount recognises "for range 3". A loop over a list may run out because the list is empty.
func isCount(v *ssa.Value) bool {
	return v != nil && v.Op == ssa.Range && index.IsBasic(v.Args[0].Type, types.IsInteger)
}

// countsAttempts says whether a condition compares the counter of a loop.
func countsAttempts(cond *ssa.Value) bool {
	return cond.IsComparison() && slices.ContainsFunc(cond.Args, func(v *ssa.Value) bool {
		if index.IsIncrement(v) {
			v = v.Args[0]
		}
		return v.Op == ssa.Phi && v.Block.IsHeader() && slices.ContainsFunc(v.Args, index.IsIncrement)
	})
}

func (s *builder) noteOutage(err *ssa.Value) {
	for _, object := range s.makers(err) {
		switch {
		case !isUsers(object):
		case object.Pkg() != s.index.Package:
			s.addOutages(s.index.Name(object).String())
		case !s.isGeneralType(object):
			s.markNoAnswer(object)
		}
	}
}

// isGeneralType recognises an error type that says by its fields what went wrong, and so is also made for definite answers:
//
//	return &APIError{Code: "timeout"}
func (s *builder) isGeneralType(object types.Object) bool {
	_, isType := object.(*types.TypeName)
	fields := index.Fields(object.Type())
	return isType && fields != nil && s.madeElsewhere(object)
}

// madeElsewhere says whether the package has more than one literal of the type.
func (s *builder) madeElsewhere(typeName types.Object) bool {
	if s.literals == nil {
		s.literals = map[types.Object]int{}
		for e, typed := range s.info.Types {
			if _, ok := e.(*ast.CompositeLit); ok && typed.Type != nil {
				s.literals[index.TypeName(typed.Type)]++
			}
		}
	}
	return s.literals[typeName] > 1
}

func (s *builder) addOutages(names ...string) {
	if len(names) > 0 {
		s.Outages = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Outages, names))))
	}
}

func (s *builder) markNoAnswer(object types.Object) {
	if object != nil && object.Pkg() == s.index.Package && !s.index.Of(object).Has(summary.Timeout) {
		s.revise(object, func(c *summary.Summary) { c.Marks |= summary.Timeout })
	}
}

// errorMethod finds an error type that says of itself that no answer came:
//
//	func (slowError) Timeout() bool { return true }
//	func (slowError) Unwrap() error { return context.DeadlineExceeded }
//	func (slowError) Is(target error) bool { return target == context.DeadlineExceeded }
func (s *builder) errorMethod(self *types.Func) {
	if self == nil || self.Signature().Recv() == nil || s.body.Return == nil || len(s.body.Return.Args) != 1 {
		return
	}
	result := s.body.Return.Args[0]
	switch {
	case index.IsTimeoutMethod(self) && result.IsConstant("true"),
		self.Name() == library.UnwrapMethod && s.index.IsNoAnswer(result),
		self.Name() == library.IsMethod && result.Op != ssa.Phi && s.index.NoAnswerWhen(result) == summary.True:
		s.markNoAnswer(index.TypeName(self.Signature().Recv().Type()))
	}
}
