package abstention

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// Use applies law 1 to one operand of an instruction.
func (r *run) Use(p *path, instr, operand *ssa.Value, as summary.Usage) *value.Value {
	a := p.Value(operand)
	if a == nil {
		return nil
	}
	r.summariser.noteUse(a, as)
	m := r.Index.Model(operand.Type)
	switch isSentinel := a.Is(label.Holds) && m != nil && m.IsEnum(); {
	case a.Has(label.Payload), isSentinel && as != summary.Consumed:
		r.raiseUse(p, event.Use{Instr: instr, Operand: operand, As: as, Laundered: a.Has(label.Laundered)})
		return nil
	case a.Has(label.StandIn) && (index.Waits(instr, operand) || index.IsOnlyWaitedFor(operand)):
		return nil
	case a.Has(label.StandIn):
		r.Invented(p, instr, operand, a)
		return nil
	}
	return a.Flat(label.Inherited)
}

// CalleeUses applies law 1 to a payload that is passed on together with its abstention.
func (r *run) CalleeUses(p *path, call, arg *ssa.Value, use summary.Use) {
	a := p.Value(arg)
	for _, step := range use.Path {
		if !a.Is(label.Payload | label.Handed) {
			a = a.At(step)
		}
	}
	if a.Has(label.Holds) {
		return
	}
	r.summariser.noteUse(a, use.As)
	// A callee that stores nothing may be logging the value beside the abstention, and one that responds may be setting it as the status.
	decides := use.As != summary.Consumed || call.Callee().Has(summary.Works) && !slices.ContainsFunc(call.Args, r.Index.IsResponse)
	switch {
	case a.Has(label.Payload):
		r.raiseUse(p, event.Use{Instr: call, Operand: arg, As: use.As})
	case a.Has(label.Dependent) && !index.Waits(call, arg) && (a.Has(label.StandIn) || decides):
		r.Invented(p, call, arg, a)
	case a.Has(label.Partial) && decides:
		r.Raise(p, event.Diverge{Instr: call, Operand: arg, How: event.Omits})
	}
}

func (r *run) raiseUse(p *path, use event.Use) {
	use.First = !p.State.payloadUsed
	r.Raise(p, use)
	p.State.payloadUsed = r.Source.Recordless()
}
