package abstention

import (
	"cmp"
	"go/constant"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// An enumTest follows the comparisons of an enum that is its sentinel. One with another constant is
// no fault while a test for the sentinel may still follow:
//
//	switch verdict {
//	case Approve: // loose, until
//	case Unknown: // this
//	}
type enumTest struct {
	loose    *ssa.Value // the first comparison with another constant
	ruledOut int
}

// CompareDeclared implements [track.Domain].
func (r *run) CompareDeclared(p *path, comparison, operand, other *ssa.Value) *value.Value {
	m := r.Index.Model(operand.Type)
	switch {
	case other != nil && m.IsEnum() && comparison.IsEqualityWith(other):
		return r.compareEnum(p, comparison, m, other.Value())
	case other == nil || other.Op != ssa.Const && !m.Lenient:
		r.raiseUse(p, event.Use{Instr: comparison, Operand: operand, As: summary.Compared})
	}
	return nil
}

func (r *run) compareEnum(p *path, v *ssa.Value, m *summary.Model, other constant.Value) *value.Value {
	switch {
	case other != nil && other.ExactString() == r.StateOf(m).Constant:
		return value.New(label.Presence, summary.True)
	case m.Lenient:
		return value.New(label.Presence, summary.False)
	case index.IsSentinel(m, other):
		return value.New(0, summary.False)
	}
	// Ruling out every other constant tells the sentinel apart too.
	test := &p.State.enum
	if test.ruledOut++; test.ruledOut >= m.Others && m.Others > 1 {
		p.ByExclusion = true
		return value.New(label.Presence, summary.False)
	}
	test.loose = cmp.Or(test.loose, v)
	return value.New(0, summary.False)
}

// raiseLooseCompare raises a comparison with another constant once the path acts on it, with no test for the sentinel between.
func (r *run) raiseLooseCompare(p *path) {
	v := p.State.enum.loose
	if v == nil {
		return
	}
	p.State.enum = enumTest{}
	subject := v.Args[0]
	if subject.Op == ssa.Const {
		subject = v.Args[1]
	}
	r.raiseUse(p, event.Use{Instr: v, Operand: subject, As: summary.Compared})
}
