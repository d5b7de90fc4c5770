package track

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// IsDerived says whether v is computed from the payload, with no help from the outside world.
// It is about the code and not about a path, so it also holds on the side where the source is known.
func (r *Run[S]) IsDerived(v *ssa.Value) bool {
	if r.derived != nil {
		return r.derived.Has(v.ID)
	}
	r.derived = &ssa.Set{}
	for work := []*ssa.Value{r.Source.Root}; len(work) > 0; r.Budget-- {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if v != r.Source.Root && r.Kind(v).Signals() || !r.derived.Add(v.ID) {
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

func (r *Run[S]) passesPayload(v, use *ssa.Value) bool {
	if use.Op == ssa.Call {
		return index.IsPure(use) && !use.Callee().Has(summary.Tests) && !r.IsTestMember(use)
	}
	// The other fields of the struct that a declared value lies in are not its payload.
	if use.Op == ssa.Field && use.Root() == r.Source.Root && r.Source.Recordless() {
		path := use.Path()
		n := min(len(path), len(r.Source.Path))
		return slices.Equal(path[:n], r.Source.Path[:n]) && !r.IsTestMember(use)
	}
	return use.NilTest() != v && use.Op.Computes()
}
