package solve

import (
	"go/constant"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// An assumption is the truth of a value that has nothing to do with the source.
// It keeps a path from taking one side of "if verbose" and later the other.
type assumption struct {
	value *ssa.Value
	truth summary.Truth
}

// assumptionLimit bounds what a path remembers of other conditions. The oldest goes first, which can only add paths.
const assumptionLimit = 48

// Assume notes the truth of v, if a block from the order given on may ask for it.
func (e *Env) Assume(v *ssa.Value, truth summary.Truth, from int) {
	v, sign := control.Subject(v)
	if truth == summary.Unsure || v.Same.LastUse < from || v.Op == ssa.Const {
		return
	}
	kept := e.assumed[max(0, len(e.assumed)+1-assumptionLimit):]
	e.assumed = append(slices.Clip(kept), assumption{v.Same, sign * truth})
}

// rewind forgets what may have changed when a loop goes round to header.
func (e *Env) rewind(header *ssa.Block) {
	e.rewound = true
	e.assumed = Without(e.assumed, func(a assumption) bool { return !control.Stable(a.value, header) })
}

// Truth says whether v is true or non-nil on this path. An outcome is "true" if it abstains.
func (e *Env) Truth(v *ssa.Value) summary.Truth {
	a := e.Value(v)
	if a.Truth() != summary.Unsure {
		return a.Truth()
	}
	if a.Is(label.Holds) && e.graph.Kind(v) == index.Outcome && !index.IsPointer(v.Type) {
		return summary.True
	}
	v, sign := control.Subject(v)
	return sign * e.truthOfSubject(v)
}

func (e *Env) truthOfSubject(v *ssa.Value) summary.Truth {
	if truth := e.Value(v).Truth(); truth != summary.Unsure {
		return truth
	}
	if v.IsBool() {
		return summary.TruthOf(constant.BoolVal(v.Value()))
	}
	for _, a := range e.assumed {
		if a.value == v.Same {
			return a.truth
		}
	}
	// What made an error often shows whether it is nil, as errors.New does.
	kind := e.graph.Kind(v)
	isNil := v.Op == ssa.Const && ssa.Nillable(v.Type)
	if v.Op != ssa.Phi && (kind == index.Error || kind == index.Abstention || isNil) {
		if truth := e.graph.Index.Says(v); truth != summary.Unsure {
			return truth
		}
	}
	if e.rewound && !control.Stable(v, outermostHeader(e.start.Block)) {
		return summary.Unsure
	}
	return e.graph.TruthAt(e.start.Block, v)
}

func outermostHeader(b *ssa.Block) *ssa.Block {
	for loop := b.Loop; loop != nil; loop = loop.Parent {
		b = loop.Header
	}
	return b
}
