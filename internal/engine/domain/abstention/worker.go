package abstention

import (
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// unreadFields adds the abstentions in the result of a worker that stores or sends something, whether or not the function reads them:
//
//	go settle(order, results)
//	got := <-results
//	return got.id // got.err may say that nothing was settled
func (c *collector) unreadFields(v *ssa.Value) {
	if v.Op != ssa.Receive {
		return
	}
	fields := index.Fields(v.Type)
	if fields == nil || index.IsPointer(v.Type) || c.Kind(v) != index.Plain || workOf(v) == noWork {
		return
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if kind := c.Index.Kind(field.Type()); kind == index.Abstention || kind == index.Error && c.Index.Of(field.Origin()).Has(summary.Carries) {
			c.holder(v, []int{i}, field.Type(), nil).owed = true
		}
	}
}

// isWorkersResult says whether v is a field of a struct that was handed to this function alone. Nobody else will look at it.
//
//	got := <-results
//
//	got := new(result)
//	work(got)
func isWorkersResult(v *ssa.Value) bool {
	root := v.Root()
	if root.Op == ssa.Mutated {
		return root.Reach() == 0 && v.Reach() == 0
	}
	return root.Op == ssa.Receive && v != root && !index.IsPointer(root.Type)
}
