package flow

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// method applies a method of a declared value that is not known: a test, or a read of its payload.
func (r *run) method(s *state, v *ssa.Value) (*fact, bool) {
	if v.Site.Callee == nil || v.Site.Callee.Signature().Recv() == nil || !r.fact(s, v.Args[0]).is(holds) {
		return nil, false
	}
	m := r.Index.Model(v.Args[0].Type)
	if m == nil || m.IsEnum() {
		return nil, false
	}
	name := v.Site.Callee.Name()
	if slices.Contains(renderers, name) {
		r.carry(s)
		return nil, true
	}
	return r.eachResult(v, func(t types.Type) *fact {
		switch r.Index.Kind(t) {
		case index.Plain:
			return r.memberOf(m, name)
		case index.Error:
			if m.States[0].Answer(name) != summary.Unsure {
				return r.memberOf(m, name)
			}
		case index.Modelled, index.Outcome:
			return tagged(holds, summary.Unsure)
		}
		return nil
	}), true
}

// renderers are the methods by which Go's own interfaces print or store a value whole.
var renderers = []string{"String", "GoString", "Format", "LogValue", "MarshalJSON", "MarshalText", "Value"}

// stateOf returns the state that a value of the model is in when it holds the abstention.
func (r *run) stateOf(m *summary.Model) summary.State {
	if r.source.Model != nil && r.source.State < len(m.States) && m.States[r.source.State].Abstains {
		return m.States[r.source.State]
	}
	return m.States[slices.IndexFunc(m.States, func(s summary.State) bool { return s.Abstains })]
}

// memberOf returns the fact of a field or method result of a declared value that is not known.
func (r *run) memberOf(m *summary.Model, name string) *fact {
	switch reply := r.stateOf(m).Answer(name); {
	case slices.Contains(m.Neutral, name):
		return nil
	case reply == summary.Unsure:
		return tagged(payload, summary.Unsure)
	case reply == m.States[0].Answer(name):
		return tagged(0, reply)
	default:
		return tagged(presence, reply)
	}
}

func (r *run) compareEnum(s *state, v *ssa.Value, m *summary.Model, other constant.Value) *fact {
	if other != nil && other.ExactString() == r.stateOf(m).Constant {
		return tagged(presence, summary.True)
	}
	if m.Lenient {
		return tagged(presence, summary.False)
	}
	if index.IsSentinel(m, other) {
		return tagged(0, summary.False)
	}
	// Ruling out every other constant tells the sentinel apart too.
	if s.ruledOut++; s.ruledOut >= m.Others && m.Others > 1 {
		s.flags |= byExclusion
		return tagged(presence, summary.False)
	}
	if s.looseCompare == nil {
		s.looseCompare = v
	}
	return tagged(0, summary.False)
}

// raiseLooseCompare reports a comparison with another constant that no test for the sentinel followed.
func (r *run) raiseLooseCompare(s *state) {
	if v := s.looseCompare; v != nil {
		s.looseCompare, s.ruledOut = nil, 0
		subject := v.Args[0]
		if subject.Op == ssa.Const {
			subject = v.Args[1]
		}
		r.sightUse(s, v, subject, rule.Compare)
	}
}

// ranksEnums says whether a call picks the greatest or the least from a list of an enum that has a sentinel.
func (a *analysis) ranksEnums(call *ssa.Value) bool {
	m := a.Index.Model(call.Type)
	return m != nil && m.IsEnum() && !m.Lenient && call.Callee().Plays(summary.Order) && len(call.Args) == 1
}
