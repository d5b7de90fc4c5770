package interproc

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// revise changes the summary of one of the package's variables, fields or types.
func (in *inferrer) revise(object types.Object, change func(*summary.Summary)) {
	if in.index.Revise(object, change) {
		in.marked = true
	}
}

// noteHeld describes a variable or field of this package by a value that the instruction puts there.
func (s *builder) noteHeld(instr *ssa.Value, object types.Object, held *ssa.Value) {
	v, ok := object.(*types.Var)
	if !ok || v.Pkg() != s.index.Package || !v.IsField() && !ssa.IsGlobal(v) {
		return
	}
	switch memoized := index.Memoized(held); {
	case s.index.HasOptions(held.Type):
		s.noteOptions(instr, v, held)
	case memoized != nil:
		if c := s.index.Of(v); !c.Has(summary.Inferred) {
			s.index.Consult(v) // a call of the variable may have been read already
			s.revise(v, func(c *summary.Summary) { *c = *memoized })
		}
	case !v.IsField() && s.index.Kind(v.Type()) == index.Error && s.index.IsNoAnswer(held):
		s.markNoAnswer(v)
	}
}

// noteOptions gives a variable or field the settings that all the retriers or breakers which are put there agree on.
func (s *builder) noteOptions(instr *ssa.Value, holder *types.Var, held *ssa.Value) {
	if s.isAmended(instr, holder, held) {
		return
	}
	if s.options == nil {
		s.options = map[*types.Var]map[token.Pos]summary.Options{}
	}
	if s.options[holder] == nil {
		s.options[holder] = map[token.Pos]summary.Options{}
	}
	all := s.index.Options(held)
	s.options[holder][instr.Pos()] = all
	for _, other := range s.options[holder] {
		all = all.Or(other)
	}
	if old := s.index.Of(holder); old == nil || old.Options == nil || *old.Options != all {
		s.revise(holder, func(c *summary.Summary) { c.Options = &all })
	}
}

// isAmended says whether the function always goes on to change what it has put in a field:
//
//	s.client = retryablehttp.NewClient()
//	s.client.RetryMax = 0
func (s *builder) isAmended(instr *ssa.Value, holder *types.Var, held *ssa.Value) bool {
	return slices.ContainsFunc(s.body.Values, func(later *ssa.Value) bool {
		if later.Op != ssa.Update || later.Object != holder || later.Args[1] == held {
			return false
		}
		return later.Block.Postdominates(instr.Block) && later.Args[1].ComesFrom(held)
	})
}
