package abstention

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// An obligation is law 3's demand to carry the abstention out, as far as a path has met it.
type obligation struct {
	kept      bool // it has been stored, sent, recorded or logged
	released  bool // and not merely stored
	delegated bool // it lies in a value whose own run answers for it
	collected bool // it has been put with others
	returned  bool // a return statement has given it, and only deferred calls can still lose it
	dropped   bool // nothing holds it any more
	mustFail  bool // it was dropped untested, and no early return excuses that unless it fails

	handedBack bool // a closure or a callee that works has tested it, so it is owed like the result of a call

	work workKind // what may have been left undone because of it

	untested
}

// untested is what decides whether an abstention may be dropped without a test.
type untested struct {
	otherFailed bool // something else has failed
	outranked   bool // that is another abstention, which the path may return instead
	classified  bool // its class has been asked for, so it is not merely overlooked
}

// owes says whether the path has yet to carry the abstention out.
func (r *run) owes(p *path) bool {
	o := p.State.obligation
	// What a callee has left in a struct is owed like its result, once the function has asked for its class.
	filledIn := o.classified && r.Source.Root.Op == ssa.Mutated
	return !o.kept && !o.delegated && !p.Lapsed && (p.Tested || r.source.owed || o.handedBack || filledIn)
}

// IsKept implements [track.Domain].
func (r *run) IsKept(p *path) bool { return p.State.obligation.kept }

// Handled implements [track.Domain].
func (r *run) Handled(p *path, instr *ssa.Value, how track.Handling) {
	switch how {
	case track.Released:
		r.release(p)
	case track.Delegated:
		p.State.obligation.delegated = true
		r.drops.handledIn(instr.Block)
	case track.Collected:
		p.State.obligation.collected = true
	case track.Wrapped:
		r.summariser.needsRecord = r.summariser.needsRecord || instr.Callee().Plays(summary.Originate)
		if r.Source.Recorded() && r.Reports(p) && !p.Lapsed && instr != r.Source.Root {
			r.answered.Add(instr.ID)
		}
	}
}

// release notes that the abstention has been sent, recorded or logged.
func (r *run) release(p *path) {
	p.State.obligation.kept, p.State.obligation.released = true, true
	r.drops.handledIn(r.Block())
}

// keep notes that the abstention has been stored where it outlives the function.
func (r *run) keep(p *path, where summary.Reach) {
	p.State.obligation.kept, r.summariser.needsRecord = true, true
	if r.Source.Summarised() {
		p.State.summary.into |= where
	}
	r.drops.handledIn(r.Block())
}

// again applies the source's own instruction when a loop comes back to it.
func (r *run) again(p *path, v *ssa.Value) {
	switch open := p.Region; {
	case p.State.obligation.mustFail:
		// The same request again takes up what was left undone.
		if p.State.obligation.mustFail = false; open.Round != nil && r.Varies(track.OpenRegion{Round: open.Round, Retrying: true}) {
			r.ignored(p)
		}
	case !p.Tested:
	case !r.Varies(open):
		r.Lapse(p)
	case open.Retrying && open.IsOpen() && r.Source.Recorded() && r.returnsPayload(open.Region):
		r.Raise(p, event.Act{Instr: v, Does: event.AsksAnother})
	case r.owes(p) && !p.State.obligation.dropped && !p.Holding(label.Holds|label.Text):
		r.Raise(p, event.Drop{Instr: p.Test, When: event.AfterTest})
		p.State.obligation.dropped = true
	}
}

// returnsPayload says whether the other side returns what it makes of the payload.
func (r *run) returnsPayload(region *control.Region) bool {
	return r.OtherSideHas(region, func(v *ssa.Value) bool { return v.Op == ssa.Leave && slices.ContainsFunc(v.Args, r.IsDerived) })
}

// end applies the end of a path, which may carry the abstention out in its results.
func (r *run) end(p *path, carries bool) {
	if !r.Reports(p) {
		return
	}
	if body := p.State.response; body.misleads(carries || r.IsKept(p)) && body.at != nil && (!carries || !p.Failing) {
		r.Raise(p, event.Drop{Instr: body.at, When: event.InResponse})
	}
	if held := p.State.sentinel; held.instr != nil && !carries && r.owes(p) {
		r.Invented(p, held.instr, held.operand, nil)
	}
	switch o := p.State.obligation; {
	case carries || !r.owes(p) || o.dropped:
	case !p.Tested:
		r.drop(p, r.Block())
	case p.Failing && (r.Source.Recordless() || o.collected && !p.Region.IsOpen() && !r.fromEffect() && o.work == noWork):
		// What was put aside may be overtaken by a failure, since nothing is then decided.
	default:
		r.Raise(p, event.Drop{Instr: p.Test, When: event.AfterTest})
	}
}

func (r *run) fromEffect() bool {
	c := r.Source.Root.Callee()
	return c != nil && len(c.Effects) > 0
}
