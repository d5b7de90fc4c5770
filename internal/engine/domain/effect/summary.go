package effect

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A summariser gathers what the paths of one run show to the function's callers.
type summariser struct {
	results []*summary.Shape // what the function may return while the outcome is unknown

	repeats      bool     // it has called a failed callback again
	stops        []string // the wrappers that it, or a helper, has looked for
	ignoredStops []string // those that did not stop it
}

func (r *run) noteResults(p *path, ret *ssa.Value) {
	if r.Source.Callback >= 0 || r.ofWrite {
		return
	}
	shape := r.Results(p, ret, 0, func(shape *summary.Shape, a *value.Value, t types.Type) {
		switch {
		case index.IsBasic(t, types.IsBoolean) && shape.Truth != summary.Unsure:
			shape.Labels = label.Presence
		case r.Index.Kind(t) == index.Error && shape.Truth != summary.False:
			// Whatever error it returns, the outcome is still unknown.
			shape.Labels, shape.Truth, shape.Wrapper = label.Holds, summary.True, a.Wrapper()
		}
	})
	r.results = appendNew(r.results, cmp.Or(shape, &summary.Shape{})) // a list cannot be encoded with a nil in it
}

// appendNew adds a shape. Past the limit it adds the one that says nothing, which leaves every path of a caller open.
func appendNew(shapes []*summary.Shape, shape *summary.Shape) []*summary.Shape {
	if len(shapes) >= domain.CaseLimit {
		shape = &summary.Shape{}
	}
	if slices.ContainsFunc(shapes, shape.Equal) {
		return shapes
	}
	return append(shapes, shape)
}

func (r *run) summarise() {
	for _, shape := range r.results {
		r.Summary.Unknown = appendNew(r.Summary.Unknown, shape)
	}
	if r.Source.Callback < 0 {
		return
	}
	use := r.Summary.EnsureCallback(r.Source.Callback)
	use.Repeats = use.Repeats || r.repeats
	for _, stop := range r.stops {
		if !slices.Contains(r.ignoredStops, stop) && !slices.Contains(use.StopsOn, stop) {
			use.StopsOn = append(use.StopsOn, stop)
		}
	}
}
