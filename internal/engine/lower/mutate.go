package lower

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// mutate makes new versions of what a call may write through its argument i.
func (b *builder) mutate(call *ssa.Value, i int, arg argument) {
	c := call.Site.Summary
	p, addressed := b.addresses[arg.value]
	if !addressed {
		if arg.place == nil {
			return
		}
		p = *arg.place
	}
	if p.root.only != nil {
		return
	}
	local := p.root.fresh && len(p.steps) == 0 || addressed && p.owner() < 0
	var paths [][]int
	switch {
	case c.Plays(summary.View):
		if i == 0 && (local || addressed) {
			b.addresses[call] = p
		}
	case c.Plays(summary.Decode), c.Plays(summary.Emit) && i == 0, c == nil || c.Role == summary.Unspecified && !c.Has(summary.Inferred) && c.Writes == nil:
		if addressed || local && gotypes.Is[*types.Pointer](core(p.typ())) {
			paths = append(paths, nil)
		}
	default:
		param, _ := call.Site.Param(i)
		if c.Failures().Fills&summary.Param(param) != 0 && (addressed || local) {
			paths = append(paths, nil)
		}
		for _, w := range c.Writes {
			if w.Param == param {
				paths = append(paths, w.Path)
			}
		}
	}
	for _, path := range paths {
		target := b.fields(p, path, arg.expr)
		if len(path) == 0 || local || b.know.Watches(target.typ()) {
			b.overwrite(target, call, i, addressed)
		}
	}
}

func (b *builder) overwrite(p place, call *ssa.Value, arg int, addressed bool) {
	old := b.load(p)
	after := b.emit(ssa.Mutated, p.typ(), call.Node, old, call)
	after.Index, after.Name = arg, old.Name
	if len(p.steps) > 0 {
		if field := p.steps[len(p.steps)-1].field; field != nil {
			after.Object = field.Origin()
		}
	}
	if !addressed && len(p.steps) == 0 && !p.root.fresh {
		// Only what the variable points to changes, which is a write to its owner's memory.
		after.Via = b.emit(ssa.Store, p.typ(), call.Node, old, after, old)
		after.Via.Place = p.describe(old)
		b.write(p.root, after)
		return
	}
	b.store(p, after, call.Node)
}
