package track

import (
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// notify lets a message for a model carry the abstention whose text is in it. The value of v would otherwise be a.
//
//	return mcp.NewToolResultError(abs.String()), nil
func (r *Run[S]) notify(p *Path[S], v *ssa.Value, a *value.Value) *value.Value {
	if v.Op != ssa.Call && v.Op != ssa.Update || !r.Source.Recorded() || a.Has(label.Holds) {
		return a
	}
	// The flag may be set on what a call has made: r := text(abs.String()); r.IsError = true
	made := v
	for made.Op == ssa.Update {
		made = made.Args[0]
	}
	const telling = label.Holds | label.Text
	tells := a.Has(telling) || p.AnyHas(v.Args, telling) || made.Op == ssa.Call && p.AnyHas(made.Args, telling)
	switch {
	case !tells || !index.IsNotice(v, p.Constant):
		return a
	case v.Op == ssa.Call:
		return value.Of(label.Holds).Within(v.ResultPath(0)...)
	}
	return value.Of(label.Holds)
}
