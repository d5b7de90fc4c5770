package reply

import (
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A scenario is what a function can do from one block on, given the constants of some values.
// It is found by conditional constant propagation, and ends where a loop around that block goes round.
//
// A pointer or an error stands for the Boolean that says whether it is non-nil.
type scenario struct {
	*domain.Unit
	start *ssa.Block
	given supposition

	blocks    []*ssa.Block // those that can be reached, in order
	reached   ssa.Set
	taken     map[ssa.Edge]bool
	constants map[*ssa.Value]constant.Value
}

// A supposition gives the constant that a value is supposed to be, or nil.
type supposition func(*ssa.Value) constant.Value

var yes, no = constant.MakeBool(true), constant.MakeBool(false)

// is supposes that the subject, and every other read of the same place, is the constant.
func is(subject *ssa.Value, k constant.Value) supposition {
	return func(v *ssa.Value) constant.Value {
		if v.Op == subject.Op && ssa.Equal(v, subject) {
			return k
		}
		return nil
	}
}

func supposeNothing(*ssa.Value) constant.Value { return nil }

func (w *watcher) suppose(start *ssa.Block, given supposition) *scenario {
	s := &scenario{Unit: w.Unit, start: start, given: given, taken: map[ssa.Edge]bool{}, constants: map[*ssa.Value]constant.Value{}}
	s.reached.Add(start.Order)
	steps := 0
	for _, b := range w.Func.Blocks[start.Order:] {
		if !s.reached.Has(b.Order) {
			continue
		}
		s.blocks, steps = append(s.blocks, b), steps+1+len(b.Instrs)
		only := s.edgeOf(b)
		for i, e := range b.Succs {
			if only < 0 || i == only {
				if s.taken[e] = true; e.To.Order > b.Order {
					s.reached.Add(e.To.Order)
				}
			}
		}
	}
	w.Budget -= steps / stepsPerUnit
	return s
}

func (w *watcher) supposeFromEntry(given supposition) *scenario {
	return w.suppose(w.Func.Blocks[0], given)
}

// edgeOf returns the only successor that a block can take, or -1.
func (s *scenario) edgeOf(b *ssa.Block) int {
	if b.Cond() == nil || s.truth(b.Cond()) == summary.Unsure {
		return -1
	}
	return control.Successor(s.truth(b.Cond()))
}

func (s *scenario) reaches(v *ssa.Value) bool { return s.reached.Has(v.Block.Order) }

// instrs yields the instructions that can run.
func (s *scenario) instrs() iter.Seq[*ssa.Value] {
	return func(yield func(*ssa.Value) bool) {
		for _, b := range s.blocks {
			for _, v := range b.Instrs {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// operands returns the arguments that a value can be computed from. Those of a phi come by the edges that can be taken.
func (s *scenario) operands(v *ssa.Value) []*ssa.Value {
	if v.Op != ssa.Phi || v.Block == s.start || !s.reaches(v) {
		return v.Args
	}
	var args []*ssa.Value
	for slot, arg := range v.Args {
		if s.taken[ssa.Edge{To: v.Block, Slot: slot}] {
			args = append(args, arg)
		}
	}
	return args
}

// inputs returns the values and all that they can be computed from. It looks only behind those that through accepts.
func (s *scenario) inputs(values []*ssa.Value, through func(*ssa.Value) bool) []*ssa.Value {
	var found valueSet
	for _, v := range values {
		found.add(v)
	}
	for i := 0; i < len(found.list); i++ {
		if v := found.list[i]; through(v) {
			for _, operand := range s.operands(v) {
				found.add(operand)
			}
		}
	}
	s.Budget -= len(found.list) / stepsPerUnit
	return found.list
}

// leaves returns the values that v can be, looking through phis.
func (s *scenario) leaves(v *ssa.Value) []*ssa.Value {
	merges := func(v *ssa.Value) bool { return v.Op == ssa.Phi && s.given(v) == nil }
	return slices.DeleteFunc(s.inputs([]*ssa.Value{v}, merges), merges)
}

func (s *scenario) truth(v *ssa.Value) summary.Truth {
	if k := s.constant(v); k != nil && k.Kind() == constant.Bool {
		return summary.TruthOf(constant.BoolVal(k))
	}
	return summary.Unsure
}

// fails says whether a return statement says that it has no answer: with an error, or with the false of "return v, ok".
func (s *scenario) fails(exit *ssa.Value) bool {
	if len(exit.Args) == 0 {
		return false
	}
	last := exit.Args[len(exit.Args)-1]
	if isBoolean(last) {
		return len(exit.Args) > 1 && isBoolean(exit.Args[0]) && s.truth(last) == summary.False
	}
	return s.Kind(last).Signals() && (s.truth(last) == summary.True || s.TruthAt(exit.Block, last) == summary.True)
}

// constant returns what v is throughout the scenario, or nil.
func (s *scenario) constant(v *ssa.Value) constant.Value {
	k, known := s.constants[v]
	if !known {
		s.constants[v] = nil // a value that depends on itself varies
		if k = s.given(v); k == nil {
			k = s.evaluate(v)
		}
		s.constants[v] = k
	}
	return k
}

func (s *scenario) evaluate(v *ssa.Value) constant.Value {
	switch v.Op {
	case ssa.Const:
		if v.Value() == nil && ssa.Nillable(v.Type) {
			return no
		}
		return v.Value()
	case ssa.Ref:
		return yes
	case ssa.Phi:
		return s.agreed(v)
	case ssa.Not:
		return constantOf(-s.truth(v.Args[0]))
	case ssa.Binary:
		return s.compare(v)
	case ssa.Convert:
		if isText(v) && len(v.Args) == 1 && isText(v.Args[0]) {
			return s.constant(v.Args[0])
		}
	case ssa.Len:
		if text, ok := s.text(v.Args[0]); ok {
			return constant.MakeInt64(int64(len(text)))
		}
	case ssa.Elem:
		return s.lookUp(v, 0)
	case ssa.Field:
		if pair := v.Args[0]; pair.Op == ssa.Elem && isTuple(pair) {
			return s.lookUp(pair, v.Index)
		}
	case ssa.Call:
		if k := s.call(v); k != nil {
			return k
		}
	}
	if v.Type != nil && s.Kind(v) == index.Error {
		return constantOf(s.Index.Says(v))
	}
	return nil
}

func constantOf(truth summary.Truth) constant.Value {
	if truth == summary.Unsure {
		return nil
	}
	return constant.MakeBool(truth == summary.True)
}

func isTuple(v *ssa.Value) bool {
	_, ok := v.Type.(*types.Tuple)
	return ok
}

func (s *scenario) text(v *ssa.Value) (string, bool) {
	if k := s.constant(v); k != nil && k.Kind() == constant.String {
		return constant.StringVal(k), true
	}
	return "", false
}

// agreed returns the constant that every operand of a phi is. The operands of one that a loop feeds are not all known yet.
func (s *scenario) agreed(phi *ssa.Value) constant.Value {
	if slices.ContainsFunc(phi.Block.Preds, func(pred *ssa.Block) bool { return pred.Order >= phi.Block.Order }) {
		return nil
	}
	var agreed constant.Value
	for _, operand := range s.operands(phi) {
		k := s.constant(operand)
		if k == nil || agreed != nil && k.ExactString() != agreed.ExactString() {
			return nil
		}
		agreed = k
	}
	return agreed
}

func (s *scenario) compare(v *ssa.Value) constant.Value {
	if operand := v.NilTest(); operand != nil {
		if isBoolean(operand) {
			return nil // a Boolean in an interface
		}
		return constantOf(-s.truth(operand))
	}
	x, y := s.constant(v.Args[0]), s.constant(v.Args[1])
	switch {
	case !ssa.Comparable(x, y) || ssa.Nillable(v.Args[0].Type):
		return nil
	case v.IsComparison():
		return constantOf(v.Holds(0, x, y))
	case v.Token == token.ADD && x.Kind() == constant.String && constant.StringVal(x) == "":
		return y
	}
	return nil
}

// lookUp evaluates result i of reading a table of stop words.
func (s *scenario) lookUp(elem *ssa.Value, i int) constant.Value {
	key, ok := s.text(elem.Args[1])
	if !ok {
		return nil
	}
	table := s.Index.StopTable(elem.Args[0])
	switch {
	case table == nil:
		return nil
	case i == 1:
		return constant.MakeBool(table[key] != nil)
	case table[key] != nil:
		return table[key]
	}
	return ssa.Zero(index.Member(elem.Args[0].Type))
}

// call evaluates a function of the standard library on constant strings, and a predicate that only tests an error.
func (s *scenario) call(v *ssa.Value) constant.Value {
	if asked, sign := control.Asked(v); asked != v {
		return constantOf(sign * s.truth(asked))
	}
	fn := library.OnStrings(v.Site.Callee)
	if fn == nil {
		return nil
	}
	var args []string
	for _, arg := range v.Written() {
		text, ok := s.text(arg)
		if !ok {
			return nil
		}
		args = append(args, text)
	}
	return fn(args)
}
