package zero

import (
	"go/ast"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A hit is a match that a run has met.
type hit struct {
	event.Match
	instr *ssa.Value // where the run met it: Match.Instr, or the call of the helper in which that lies
	after *ssa.Value // a handover earlier on the path, whose guard would mend this too
}

// raise records what the value a has led to.
func (r *run) raise(p *path, w *preset.Watch, v *ssa.Value, a *value.Value) {
	r.record(p, v, a.Labels(), r.match(w, v, a))
}

// handOver records a handover, if a watch is about it. The path goes on: in a helper, because a caller
// may be watched for something else; elsewhere, to find the place where the fault was formerly reported.
func (r *run) handOver(p *path, how preset.Handover, v *ssa.Value, a *value.Value, detail string) {
	w := r.watchFor(how)
	if w == nil || a.Origin() == nil || a.Origin().Node == nil || !r.blames(a.Origin()) {
		return
	}
	match := r.match(w, v, a)
	match.Detail = detail
	r.record(p, v, label.Payload, match)
}

func (r *run) watchFor(how preset.Handover) *preset.Watch {
	if i := slices.IndexFunc(r.source.watches, func(w *preset.Watch) bool { return w.Sink.Handed == how }); i >= 0 {
		return r.source.watches[i]
	}
	return nil
}

// blames says whether a finding may name this cause. An element that the code takes out by itself is a source
// of its own, so a run for the inside of a collection blames only the calls that unpack it.
func (r *run) blames(cause *ssa.Value) bool { return !r.source.isInside() || looksInside(cause) }

func (r *run) match(w *preset.Watch, v *ssa.Value, a *value.Value) event.Match {
	match := event.Match{Instr: v, Cause: a.Origin(), At: a.Origin().Node, Watch: w}
	if match.Cause.Op == ssa.Field {
		match.At = v.Node
	}
	// Where a helper is given a whole struct, nothing else shows which field is meant.
	if whole := r.source.Part; whole != nil && r.Kind(whole) != index.Modelled && !has(match.Cause, preset.Parses) {
		if field := index.FieldAt(whole.Type, r.source.Path[len(whole.Path()):]); field != nil && !has(match.Cause, preset.IsFramework) {
			match.Field = field.Name()
		}
	}
	return match
}

// record keeps a match for the end of the run. A run for the summary leaves it to the function's callers.
func (r *run) record(p *path, v *ssa.Value, labels label.Set, match event.Match) {
	how := match.Watch.Sink.Handed
	if r.source.SummaryOnly {
		r.noteEnding(summary.Case{Results: &summary.Shape{Labels: labels & missed}, Harms: true, Handed: uint8(how), Latent: r.keepLatent(match)})
		return
	}
	r.hits = append(r.hits, hit{match, v, p.after})
	if how != 0 && p.after == nil {
		p.after = v
	}
}

// keepLatent stores a helper's match for its callers, and returns its number. That of a closure is 0: it is reported at the call.
func (r *run) keepLatent(match event.Match) int {
	if r.Self == nil {
		return 0
	}
	latent := r.program().latent
	i := slices.IndexFunc(latent[r.Self], func(old event.Match) bool { return old.At == match.At && old.Watch == match.Watch })
	if i < 0 {
		i, latent[r.Self] = len(latent[r.Self]), append(latent[r.Self], match)
	}
	return i + 1
}

// raiseInHelper records a match that the callee's summary lists, if this function is watched for it.
// It is reported in the helper if that is in this package, and at the call otherwise.
func (r *run) raiseInHelper(p *path, call *ssa.Value, ending summary.Case) {
	cause, how := value.Of(ending.Results.Labels).From(call), preset.Handover(ending.Handed)
	i := slices.IndexFunc(r.source.watches, func(w *preset.Watch) bool {
		return w.Sink.Handed == how && (how != 0 || w.Sink.Opens != 0 && concerns(w, cause))
	})
	if i < 0 || !r.blames(call) || how.Fails() && r.failureOf(call) >= 0 && !r.isPassedOn(call) {
		return
	}
	match := r.match(r.source.watches[i], call, cause)
	if how == preset.UnpackedInside {
		match.Detail = "the Go type that it unpacks into"
	}
	if latent := r.program().latent[call.Site.Callee]; 0 < ending.Latent && ending.Latent <= len(latent) {
		match = latent[ending.Latent-1]
		match.Watch, match.Caller = r.source.watches[i], call
	}
	r.record(p, call, cause.Labels(), match)
}

// report tells the rules of the run's matches.
func (r *run) report(listener event.Listener) {
	for _, h := range r.hits {
		if h.after != nil {
			continue
		}
		match := h.Match
		if match.Caller != nil && h.formerPlace() != nil {
			match.Formerly = append(match.Formerly, h.formerPlace())
		}
		for _, later := range r.hits {
			if place := later.formerPlace(); later.after == h.instr && place != nil && !slices.Contains(match.Formerly, place) {
				match.Formerly = append(match.Formerly, place)
			}
		}
		match.Applies = r.source.condition.applies(r.program(), match.Watch)
		listener.Raise(event.NoPath{}, match)
	}
}

// formerPlace returns where the first release reported a hit, or nil: it knew no handovers, and reported a helper's fault at each call.
func (h hit) formerPlace() ast.Node {
	switch {
	case h.Watch.Sink.Handed != 0:
		return nil
	case h.Caller != nil:
		return h.Caller.Node
	}
	return h.At
}
