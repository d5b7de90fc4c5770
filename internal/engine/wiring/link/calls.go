package link

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// Calls returns what the audit and the degradation map need of the program's calls.
func (r *Result) Calls() wiring.Calls {
	calls := wiring.Calls{Dynamic: map[wiring.Place][]wiring.Target{}}
	for _, unit := range r.units {
		calls.Reached = append(calls.Reached, unit.Marked...)
	}
	type edge struct {
		from wiring.Place
		to   wiring.Target
	}
	seen := map[edge]bool{}
	for _, in := range r.Program.Instances {
		for _, site := range in.Sites {
			if !site.IsDynamic() || site.Call.Argument && !site.Call.Described {
				continue
			}
			for _, target := range site.Targets {
				if r.Summary(target).Has(summary.Adverse | summary.Effect | summary.Reconciles | summary.Carries) {
					calls.Reached = append(calls.Reached, target.Name)
				}
				if target.Instance == nil || site.Call.Argument {
					continue
				}
				f := target.Instance.Func
				e := edge{wiring.Place{Path: in.Func.Unit.Path, Pos: site.Call.Site}, wiring.Target{Place: wiring.Place{Path: f.Unit.Path, Pos: f.Pos}, Bound: target.Bound}}
				if !seen[e] {
					seen[e], calls.Dynamic[e.from] = true, append(calls.Dynamic[e.from], e.to)
				}
			}
		}
	}
	slices.Sort(calls.Reached)
	calls.Reached = slices.Compact(calls.Reached)
	return calls
}
