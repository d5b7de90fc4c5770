package extract

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// prune drops the ops of a declaration whose values nothing uses. Its functions are those from first on.
func prune(unit *wiring.Unit, first int) {
	funcs := unit.Funcs[first:]
	used := make([][]bool, len(funcs))
	for i, f := range funcs {
		used[i] = make([]bool, f.Vars)
	}
	flag := func(i int, v wiring.Var) *bool {
		for depth := depthOf(unit, funcs[i]); depth > v.Depth(); depth-- {
			i = funcs[i].Parent - first
		}
		return &used[i][v.Index()]
	}
	changed := true
	use := func(i int, vars ...wiring.Var) {
		for _, v := range vars {
			if v != 0 && !*flag(i, v) {
				*flag(i, v), changed = true, true
			}
		}
	}
	// A conversion counts even if its value goes nowhere, as in var _ Payer = (*Bank)(nil). So does a literal, whose body must be checked.
	needed := func(i int, op wiring.Op) bool {
		return op.Dst == 0 || op.Kind == wiring.Box || op.Kind == wiring.Closure || *flag(i, op.Dst)
	}
	for changed {
		changed = false
		for i, f := range slices.Backward(funcs) {
			use(i, f.Results...)
			for _, op := range slices.Backward(f.Ops) {
				if !needed(i, op) {
					continue
				}
				if use(i, op.X, op.Y, op.Key); op.Call != nil {
					use(i, op.Call.Args...)
					use(i, op.Call.Otherwise...)
				}
			}
		}
	}
	for i, f := range funcs {
		f.Ops = slices.DeleteFunc(f.Ops, func(op wiring.Op) bool { return !needed(i, op) })
		f.Probes = slices.DeleteFunc(f.Probes, func(probe wiring.Probe) bool { return !isCalled(funcs[i:], probe.Subject) })
		for _, op := range f.Ops {
			if op.Call != nil && op.Call.Error != 0 && !*flag(i, op.Call.Error) {
				op.Call.Error = 0
			}
			unit.Indirect = unit.Indirect || isIndirect(op)
		}
	}
}

// isCalled says whether one of the functions calls a method or a field of the variable.
func isCalled(funcs []*wiring.Func, subject wiring.Var) bool {
	return slices.ContainsFunc(funcs, func(f *wiring.Func) bool {
		return slices.ContainsFunc(f.Ops, func(op wiring.Op) bool { return op.Call != nil && op.Call.Subject == subject })
	})
}

func depthOf(unit *wiring.Unit, f *wiring.Func) int {
	if f.Parent < 0 {
		return 0
	}
	return 1 + depthOf(unit, unit.Funcs[f.Parent])
}

func isIndirect(op wiring.Op) bool {
	return op.Kind == wiring.ReadField || op.Kind == wiring.ReadChannel || op.Call != nil && op.Call.Site != 0 && (op.Name == "" || op.Call.Helper != "")
}
