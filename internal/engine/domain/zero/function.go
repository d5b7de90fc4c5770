package zero

import (
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A function is a unit, with what its runs share. Its maps are filled on first use,
// so that a question about each of many values does not scan the function each time.
type function struct {
	*domain.Unit

	vetted bool // it asks whether a whole configuration is known

	requests map[*preset.Source]*ssa.Value
	tests    map[*preset.Source]*testIndex
	probes   map[string][]control.Edge
}

// A program is what the functions of one package share.
type program struct {
	// latent lists, for each helper, the matches that become findings once a caller hands it a missing value.
	latent map[*types.Func][]event.Match

	// decoders lists, for each helper, its calls that cannot decode a missing value.
	decoders map[*types.Func][]decoder

	// called holds the slots to which a request is passed, and feeds the missing values that reach each.
	called map[types.Object]bool
	feeds  map[types.Object][]feed
}

func (f *function) program() *program {
	return index.Shared(f.Index, func([]*ast.File, *types.Info) *program {
		return &program{
			latent: map[*types.Func][]event.Match{}, decoders: map[*types.Func][]decoder{},
			called: map[types.Object]bool{}, feeds: map[types.Object][]feed{},
		}
	})
}

// branchesOn lists the edges that are taken because v is true or not nil.
func branchesOn(v *ssa.Value) []control.Edge {
	var edges []control.Edge
	var search func(cond *ssa.Value)
	search = func(cond *ssa.Value) {
		for _, use := range cond.Uses {
			if use.Op == ssa.Not || use.IsComparison() {
				search(use)
			} else if subject, sign := control.Subject(cond); use.Op == ssa.If && subject == v {
				edges = append(edges, control.Edge{Block: use.Block, Taken: control.Successor(sign)})
			}
		}
	}
	search(v)
	return edges
}

// withoutRef returns x for &x.
func withoutRef(v *ssa.Value) *ssa.Value {
	for v.Op == ssa.Ref {
		v = v.Args[0]
	}
	return v
}
