package interproc

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A builder adds to what the domains have found whatever a function does on any path.
type builder struct {
	summary.Summary
	*inferrer
	body *ssa.Func

	counter    string
	yielded    ssa.Set // the phis that have been searched for adverse values
	dispatches []*ssa.Value

	statusAt              *ssa.Block // where the status of an HTTP response was last set
	failures, otherStatus bool       // some response has a status of 5xx; some has neither that nor one from a parameter
}

// Limits on what a summary lists.
const (
	writeLimit = 24
	writeDepth = 2
)

func (s *builder) complete(stated *summary.Summary) *summary.Summary {
	s.Marks |= summary.Inferred | summary.Pure | summary.Quiet | summary.Contained
	for _, v := range s.body.Values {
		switch v.Op {
		case ssa.Store:
			s.store(v)
		case ssa.Update:
			s.noteHeld(v, v.Object, v.Args[1])
		case ssa.Send:
			switch v.Args[0].Op {
			case ssa.Make: // the function's own goroutines talk to each other
			case ssa.Param:
				s.Marks |= summary.Works
			default:
				s.Marks |= summary.Works | summary.Alters
			}
			s.yields(v.Args[1])
			s.noteStored(v, v.Args[1])
			s.affects(summary.Elsewhere)
		case ssa.Receive:
			s.affects(summary.Elsewhere)
		case ssa.Call:
			s.call(v)
		case ssa.Panic:
			s.Marks &^= summary.Pure
		}
	}
	s.results()
	s.captures()
	s.noteWaits()
	s.settleStatus()
	if s.returnsOwnError() {
		s.outages()
	}
	if s.Harm == "" {
		s.Harm = s.counter
	}
	if s.body.Recovers {
		s.Marks |= summary.Recovers
	}
	if len(s.Effects) > 0 {
		s.Marks = s.Marks&^summary.Reconciles | summary.Effect
		if !slices.ContainsFunc(s.dispatches, func(call *ssa.Value) bool { return !drains(call) }) {
			s.Marks |= summary.Drains
		}
	}
	if s.wrapsErrorf() && stated == nil {
		return &summary.Summary{Role: summary.Errorf, Results: s.Results}
	}
	s.Overrule(stated)
	return new(s.Summary) // a pointer into the builder would keep the whole body in memory
}

func (s *builder) affects(reach summary.Reach) {
	if reach != 0 {
		s.Marks &^= summary.Pure | summary.Quiet
	}
	if reach&summary.Elsewhere != 0 {
		s.Marks &^= summary.Contained
	}
}

func (s *builder) harms(name string) {
	if !s.Has(summary.Adverse) {
		s.Marks, s.Harm = s.Marks|summary.Adverse, name
	}
}

func (s *builder) yields(v *ssa.Value) {
	if v.Op != ssa.Phi {
		if harm := s.index.Harm(v, nil); harm != nil {
			s.harms(harm.Name())
		}
	} else if s.yielded.Add(v.ID) {
		for _, arg := range v.Args {
			s.yields(arg)
		}
	}
}

func (s *builder) counts(reach summary.Reach, name string) {
	if s.Counts |= reach; reach != 0 && s.counter == "" {
		s.counter = name
	}
}

func (s *builder) store(v *ssa.Value) {
	reach, value := v.Outlives(), v.Args[1]
	if reach == 0 {
		return
	}
	s.noteWrite(v)
	if value.Op == ssa.Mutated {
		return
	}
	s.affects(reach)
	if s.Marks |= summary.Works; reach&summary.Elsewhere != 0 {
		s.Marks |= summary.Alters
	}
	s.yields(value)
	name := ""
	for _, object := range v.Place.Objects {
		if name = object.Name(); s.index.IsAdverse(object, nil) {
			s.harms(name)
		}
	}
	if n := len(v.Place.Objects); n > 0 {
		s.noteHeld(v, v.Place.Objects[n-1], value)
	}
	always := v.Block.Postdominates(s.body.Blocks[0])
	switch {
	case index.Moves(v):
		s.counts(reach, name)
	case always && value.Value() != nil:
		s.Resets |= reach
	default:
		s.noteStored(v, value)
	}
}

func (s *builder) noteWrite(store *ssa.Value) {
	for root := range store.Place.Root.Objects() {
		w := summary.Write{Param: root.Index, Path: store.Place.Path[:min(len(store.Place.Path), writeDepth)]}
		if len(s.Writes) >= writeLimit {
			w.Path = nil // the whole of the parameter stands for the rest
		}
		known := func(old summary.Write) bool { return old.Param == w.Param && slices.Equal(old.Path, w.Path) }
		if root.Op == ssa.Param && !slices.ContainsFunc(s.Writes, known) {
			s.Writes = append(s.Writes, w)
		}
	}
}

func (s *builder) call(v *ssa.Value) {
	c := v.Callee()
	if fn := v.Site.Func; fn != nil && fn.Op == ssa.Param {
		use := s.EnsureCallback(fn.Index)
		use.Many = use.Many || v.Block.Loop != nil && !use.Repeats && slices.ContainsFunc(v.Written(), func(arg *ssa.Value) bool { return !index.IsContext(arg.Type) })
	}
	switch {
	case index.IsPure(v):
	case c.Plays(summary.Log), c.Has(summary.Quiet), c.Plays(summary.Emit) && index.IsDiagnostic(v.Args[0]):
		s.Marks &^= summary.Pure
	case c.Has(summary.Contained), c != nil && c.Role == summary.Unspecified && !c.Has(summary.Inferred) && c.Writes != nil:
		s.Marks &^= summary.Pure
		s.affects(index.Through(v, ^summary.Elsewhere))
	default:
		s.affects(summary.Elsewhere)
	}
	if s.index.WritesBody(v) {
		s.Marks |= summary.Responds
	}
	s.noteStatus(v)
	s.noteDecoded(v)
	for i, arg := range v.Written() {
		if index.Stores(v, i) {
			s.noteStored(v, arg)
		}
	}
	if c == nil || !c.Plays(summary.Log) && !c.Plays(summary.Print) && !index.IsPure(v) {
		for _, arg := range v.Written() {
			s.yields(arg)
		}
	}
	if c == nil {
		return
	}
	s.Marks |= c.Marks & (summary.Works | summary.Alters)
	if c.Has(summary.Works) && slices.ContainsFunc(c.Writes, func(w summary.Write) bool { return index.Through(v, summary.Param(w.Param)) != 0 }) {
		s.Marks |= summary.Alters
	}
	s.addOutages(c.Outages...)
	if c.Has(summary.Adverse) {
		s.harms(c.Harm)
	}
	if c.Counts != 0 {
		name := c.Harm
		if name == "" && len(v.Site.Exprs) > 0 && v.Site.Exprs[0] != nil {
			name = types.ExprString(v.Site.Exprs[0])
		}
		s.counts(index.Through(v, c.Counts), name)
	}
	if len(c.Effects) > 0 {
		s.dispatches = append(s.dispatches, v)
		s.Effects = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Effects, c.Effects))))
	}
	if s.body.Signature.Results().Len() > 0 {
		s.Marks |= c.Marks & summary.Reconciles
	}
}

// drains says whether an effect acts on what the function has just taken from a queue or listed from a store.
func drains(call *ssa.Value) bool {
	if call.Callee().Has(summary.Drains) {
		return true
	}
	fromParam := func(arg *ssa.Value) bool {
		return !index.IsContext(arg.Type) && ssa.Any(arg.Inputs(nil), func(v *ssa.Value) bool { return v.Op == ssa.Param && v.Index > 0 })
	}
	operands := call.Written()
	if call.Site.Func != nil {
		operands = append(slices.Clip(operands), call.Site.Func) // the job itself, as in (<-jobs)()
	}
	return slices.ContainsFunc(operands, func(arg *ssa.Value) bool {
		return !index.IsContext(arg.Type) && ssa.Any(arg.Inputs(nil), func(v *ssa.Value) bool {
			if v.Op == ssa.Receive || v.Op == ssa.Next && index.IsChannel(v.Args[0].Type) {
				return true
			}
			if v.Op != ssa.Call || !index.ReadsStore(v) || v.Site.Signature.Results().Len() == 0 {
				return false
			}
			first := v.Site.Signature.Results().At(0).Type()
			return index.Member(first) != nil && !index.IsText(first) || index.Fields(first) != nil && v.Site.Method && !slices.ContainsFunc(v.Written()[1:], fromParam)
		})
	})
}
