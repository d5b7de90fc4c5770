package pointsto

import "github.com/abstainvet/abstainvet/internal/engine/wiring"

// Decoration returns the use of a decorator that an instance belongs to, as in Retry(refund).
// It is not ok if the instance is neither a decorator's method nor a literal in a decorator.
func (in *Instance) Decoration() (place Place, ok bool) {
	for outer := in; outer != nil && place.In == nil; outer = outer.Outer {
		switch {
		case outer.decorates:
			place = outer.receiver.Origin
		case outer != in && outer.call != nil && outer.Func.traits&wiring.Applies != 0:
			place = outer.call.place
		}
	}
	return place, place.In != nil
}

// Wiring returns the place that is answerable for the use of a decorator.
func (place Place) Wiring() Place {
	// Chain(refund, Retry) is the wiring, and not the line in Chain that applies each layer.
	for in := place.In; in.call != nil && in.call.place.In != nil && in.passesOn(); in = place.In {
		place = in.call.place
	}
	return place
}

// AwaitsCaller says whether the instance applies decorators for an importer, whose call will be the wiring.
func (in *Instance) AwaitsCaller() bool {
	return in.call == nil && in.Func.traits&wiring.Applies != 0 && in.Func.Is(wiring.Exported)
}

// passesOn says whether the instance only does for one caller what it does for others too.
func (in *Instance) passesOn() bool {
	if in.Func.traits&wiring.Applies != 0 || in.Func.Unit.Dependency {
		return true
	}
	for _, other := range in.Func.Instances {
		if other.call != nil && (other.call.place.Pos != in.call.place.Pos || other.call.place.In.unit() != in.call.place.In.unit()) {
			return true
		}
	}
	return false
}

func (in *Instance) unit() *wiring.Unit {
	if in == nil {
		return nil
	}
	return in.Func.Unit
}

// Route adds to a set the packages whose code hands the value of a target on towards the site.
func (s *Site) Route(target Target, packages map[string]bool) {
	seen := map[*node]bool{}
	for work := []*node{s.callee}; len(work) > 0; {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if seen[n] || !n.has(target.Value) {
			continue
		}
		if seen[n] = true; n.owner != nil {
			packages[n.owner.Func.Unit.Path] = true
		}
		work = append(work, n.preds...)
	}
}
