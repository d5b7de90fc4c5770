package flow

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// isDerived says whether v is computed from the payload, with no help from the outside world.
func (r *run) isDerived(v *ssa.Value) bool {
	if r.derived != nil {
		return r.derived.Has(v.ID)
	}
	r.derived = &ssa.Set{}
	for work := []*ssa.Value{r.source.Root}; len(work) > 0; r.budget-- {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if v != r.source.Root && r.kind(v).Signals() || !r.derived.Add(v.ID) {
			continue
		}
		for _, use := range v.Uses {
			if r.passesPayload(v, use) {
				work = append(work, use)
			}
		}
	}
	return r.derived.Has(v.ID)
}

func (r *run) passesPayload(v, use *ssa.Value) bool {
	if use.Op == ssa.Call {
		return index.IsPure(use) && !use.Callee().Has(summary.Tests) && !r.testMember(use)
	}
	if use.Op == ssa.Field && use.Root() == r.source.Root && r.source.world == recordless {
		path := use.Path()
		n := min(len(path), len(r.source.Path))
		return slices.Equal(path[:n], r.source.Path[:n]) && !r.testMember(use)
	}
	return use.NilTest() != v && use.Op < ssa.Store
}
