package index

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// IsOnlyWaitedFor says whether v is a duration that, with all that is computed from it, is only waited for, compared or logged.
func IsOnlyWaitedFor(v *ssa.Value) bool {
	if v.Type == nil || !library.Pause.Is(v.Type) {
		return false
	}
	var seen ssa.Set
	waited := false
	for work := []*ssa.Value{v}; len(work) > 0; {
		v, work = work[len(work)-1], work[:len(work)-1]
		for _, use := range v.Uses {
			switch {
			case Waits(use, v):
				waited = true
			case use.IsComparison(), use.Callee().Plays(summary.Log):
			case use.Op != ssa.Phi && use.Op != ssa.Binary && use.Op != ssa.Convert:
				return false
			case seen.Add(use.ID):
				work = append(work, use)
			}
		}
	}
	return waited
}

// Waits says whether an instruction is a call that only waits for the operand, as time.After does.
func Waits(instr, operand *ssa.Value) bool {
	c := instr.Callee()
	return c != nil && c.Waits != 0 && slices.Contains(argsIn(instr, c.Waits), operand)
}
