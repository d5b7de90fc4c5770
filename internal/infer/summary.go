package infer

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// A summary adds to what the flow analysis learned whatever a function does on any path.
type summary struct {
	contract.Contract
	*inferrer
	body *ir.Func

	counter    string
	yielded    ir.Set // the phis that have been searched for adverse values
	dispatches []*ir.Value
}

// Limits on what a contract lists.
const (
	writeLimit = 24
	writeDepth = 2
)

func (s *summary) complete(stated *contract.Contract) *contract.Contract {
	s.Marks |= contract.Inferred | contract.Pure | contract.Quiet | contract.Contained
	for _, v := range s.body.Values {
		switch v.Op {
		case ir.Store:
			s.store(v)
		case ir.Update:
			s.noteOptions(v.Object, v.Args[1])
		case ir.Send:
			s.Marks |= contract.Works
			s.yields(v.Args[1])
			s.affects(contract.Elsewhere)
		case ir.Receive:
			s.affects(contract.Elsewhere)
		case ir.Call:
			s.call(v)
		case ir.Panic:
			s.Marks &^= contract.Pure
		}
	}
	s.results()
	s.captures()
	if s.Harm == "" {
		s.Harm = s.counter
	}
	if s.body.Recovers {
		s.Marks |= contract.Recovers
	}
	if len(s.Effects) > 0 {
		s.Marks = s.Marks&^contract.Reconciles | contract.Effect
		if !slices.ContainsFunc(s.dispatches, func(call *ir.Value) bool { return !drains(call) }) {
			s.Marks |= contract.Drains
		}
	}
	if s.wrapsErrorf() && stated == nil {
		return &contract.Contract{Role: contract.Errorf, Results: s.Results}
	}
	s.overrule(stated)
	return &s.Contract
}

// overrule puts what directives state above what is inferred.
func (s *summary) overrule(stated *contract.Contract) {
	if stated == nil {
		return
	}
	if stated.Has(contract.Effect | contract.Idempotent | contract.Reconciles) {
		s.Marks &^= contract.Effect | contract.Drains | contract.Reconciles
		s.Effects, s.Unknown = stated.Effects, nil
	}
	if stated.Has(contract.Effect | contract.Adverse | contract.Reconciles | contract.Idempotent) {
		s.Marks &^= contract.Pure | contract.Quiet | contract.Contained
	}
	if stated.Has(contract.Adverse) {
		s.Harm = stated.Harm
	}
	if stated.Has(contract.Boundary) {
		s.Marks &^= contract.Carries | contract.Responds | contract.Predicate | contract.Tests
		s.Gaps, s.Counts, s.Resets, s.Stores = nil, 0, 0, 0
		for i := range s.Callbacks {
			s.Callbacks[i].Charges, s.Callbacks[i].Drops = false, false
		}
	}
	s.Marks |= stated.Marks
}

func (s *summary) affects(reach contract.Reach) {
	if reach != 0 {
		s.Marks &^= contract.Pure | contract.Quiet
	}
	if reach&contract.Elsewhere != 0 {
		s.Marks &^= contract.Contained
	}
}

func (s *summary) harms(name string) {
	if !s.Has(contract.Adverse) {
		s.Marks, s.Harm = s.Marks|contract.Adverse, name
	}
}

func (s *summary) yields(v *ir.Value) {
	if v.Op != ir.Phi {
		if harm := s.index.Harm(v, nil); harm != nil {
			s.harms(harm.Name())
		}
	} else if s.yielded.Add(v.ID) {
		for _, arg := range v.Args {
			s.yields(arg)
		}
	}
}

func (s *summary) counts(reach contract.Reach, name string) {
	if s.Counts |= reach; reach != 0 && s.counter == "" {
		s.counter = name
	}
}

func (s *summary) store(v *ir.Value) {
	reach, value := v.Outlives(), v.Args[1]
	if reach == 0 {
		return
	}
	s.noteWrite(v)
	if value.Op == ir.Mutated {
		return
	}
	s.affects(reach)
	s.Marks |= contract.Works
	s.yields(value)
	name := ""
	for _, object := range v.Place.Objects {
		if name = object.Name(); s.index.IsAdverse(object, nil) {
			s.harms(name)
		}
	}
	if n := len(v.Place.Objects); n > 0 {
		s.noteOptions(v.Place.Objects[n-1], value)
	}
	always := v.Block.Postdominates(s.body.Blocks[0])
	switch {
	case model.Moves(v):
		s.counts(reach, name)
	case always && value.Value() != nil:
		s.Resets |= reach
	case always && value.Op == ir.Param:
		s.Stores |= contract.Param(value.Index)
	}
}

func (s *summary) noteWrite(store *ir.Value) {
	for root := range store.Place.Root.Objects() {
		w := contract.Write{Param: root.Index, Path: store.Place.Path[:min(len(store.Place.Path), writeDepth)]}
		known := func(old contract.Write) bool { return old.Param == w.Param && slices.Equal(old.Path, w.Path) }
		if root.Op == ir.Param && len(s.Writes) < writeLimit && !slices.ContainsFunc(s.Writes, known) {
			s.Writes = append(s.Writes, w)
		}
	}
}

// noteOptions marks a variable or field of this package with the options of the breaker or retrier that it is given.
func (s *summary) noteOptions(object types.Object, value *ir.Value) {
	v, ok := object.(*types.Var)
	if !ok || v.Pkg() != s.index.Package || !v.IsField() && !ir.IsGlobal(v) || !model.HasOptions(value.Type) {
		return
	}
	c := contract.Contract{}
	if old := s.index.Of(v); old != nil {
		c = *old
	}
	if options := s.index.Options(value); options&^c.Marks != 0 {
		c.Marks |= options
		s.index.Own[v], s.marked = &c, true
	}
}

func (s *summary) call(v *ir.Value) {
	c := v.Callee()
	if fn := v.Site.Func; fn != nil && fn.Op == ir.Param {
		if s.Callback(fn.Index) == nil {
			s.Callbacks = append(s.Callbacks, contract.Callback{Param: fn.Index})
		}
		use := s.Callback(fn.Index)
		use.Many = use.Many || v.Block.Loop != nil && !use.Repeats && slices.ContainsFunc(v.Written(), func(arg *ir.Value) bool { return !model.IsContext(arg.Type) })
	}
	switch {
	case model.IsPure(v):
	case c.Plays(contract.Log), c.Has(contract.Quiet), c.Plays(contract.Emit) && model.IsDiagnostic(v.Args[0]):
		s.Marks &^= contract.Pure
	case c.Has(contract.Contained), c != nil && c.Role == contract.Unspecified && !c.Has(contract.Inferred) && c.Writes != nil:
		s.Marks &^= contract.Pure
		s.affects(model.Through(v, ^contract.Elsewhere))
	default:
		s.affects(contract.Elsewhere)
	}
	if s.index.WritesBody(v) {
		s.Marks |= contract.Responds
	}
	if c == nil || !c.Plays(contract.Log) && !c.Plays(contract.Print) && !model.IsPure(v) {
		for _, arg := range v.Written() {
			s.yields(arg)
		}
	}
	if c == nil {
		return
	}
	s.Marks |= c.Marks & contract.Works
	if c.Has(contract.Adverse) {
		s.harms(c.Harm)
	}
	name := c.Harm
	if name == "" && len(v.Site.Exprs) > 0 && v.Site.Exprs[0] != nil {
		name = types.ExprString(v.Site.Exprs[0])
	}
	s.counts(model.Through(v, c.Counts), name)
	if len(c.Effects) > 0 {
		s.dispatches = append(s.dispatches, v)
		s.Effects = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Effects, c.Effects))))
	}
	if s.body.Signature.Results().Len() > 0 {
		s.Marks |= c.Marks & contract.Reconciles
	}
}

// drains says whether an effect acts on what the function has just taken from a queue or listed from a store.
func drains(call *ir.Value) bool {
	if call.Callee().Has(contract.Drains) {
		return true
	}
	fromParam := func(arg *ir.Value) bool {
		return !model.IsContext(arg.Type) && ir.Any(arg.Inputs(nil), func(v *ir.Value) bool { return v.Op == ir.Param && v.Index > 0 })
	}
	return slices.ContainsFunc(call.Written(), func(arg *ir.Value) bool {
		return !model.IsContext(arg.Type) && ir.Any(arg.Inputs(nil), func(v *ir.Value) bool {
			if v.Op == ir.Receive || v.Op == ir.Next && model.IsChannel(v.Args[0].Type) {
				return true
			}
			if v.Op != ir.Call || !model.ReadsStore(v) || v.Site.Signature.Results().Len() == 0 {
				return false
			}
			first := v.Site.Signature.Results().At(0).Type()
			return model.Member(first) != nil && !model.IsText(first) || model.Fields(first) != nil && v.Site.Method && !slices.ContainsFunc(v.Written()[1:], fromParam)
		})
	})
}
