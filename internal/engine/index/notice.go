package index

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// IsNotice says whether the write or the call v makes a [preset.Notice]: a tool's result that says that it failed, or a tool message for a model.
// constantOf gives the constant that a value is known to be, or nil.
func IsNotice(v *ssa.Value, constantOf func(*ssa.Value) constant.Value) bool {
	spell := func(v *ssa.Value) string {
		if v == nil || constantOf(v) == nil {
			return ""
		}
		return constantOf(v).ExactString()
	}
	if v.Op == ssa.Call {
		return makesNotice(v, spell)
	}
	return v.Op == ssa.Update && slices.ContainsFunc(preset.Notices, func(n preset.Notice) bool {
		if is := n.Type.Is(v.Type); !is || n.Field == "" {
			return is
		}
		_, path, _ := types.LookupFieldOrMethod(v.Type, true, nil, n.Field)
		if len(path) != 1 {
			return false
		}
		field, _ := v.Part(path[0])
		return slices.Contains(n.Constants, spell(field))
	})
}

func makesNotice(call *ssa.Value, spell func(*ssa.Value) string) bool {
	helper := call.Callee().OfReplies()
	for i, arg := range call.Written() {
		if param, _ := call.Site.Param(i); helper.Unless == summary.Param(param) && spell(arg) == "true" {
			return true // text(s, true)
		}
	}
	return helper.Notifies || call.Site.Callee != nil && slices.ContainsFunc(preset.Notices, func(n preset.Notice) bool {
		return slices.Contains(n.Makers, call.Site.Callee.Name()) && n.Type.Declares(call.Site.Callee)
	})
}

// HoldsNotice says whether v is sure to be a notice, or a struct around one.
func HoldsNotice(v *ssa.Value) bool {
	isNotice := func(v *ssa.Value) bool { return IsNotice(v, (*ssa.Value).Value) }
	wraps := func(v *ssa.Value) bool { return (v.Op == ssa.Ref || v.Op == ssa.Update) && !isNotice(v) }
	return ssa.All(v.Leaves(), func(leaf *ssa.Value) bool {
		return ssa.Any(leaf.Inputs(func(v *ssa.Value) bool { return !wraps(v) }), func(v *ssa.Value) bool {
			call, _ := v.ResultOf()
			return isNotice(v) || call != nil && isNotice(call)
		})
	})
}

// MarksNotice says whether a store sets the field that makes a message a notice, as "r.IsError = true" does. That is no verdict.
func MarksNotice(store *ssa.Value) bool {
	return slices.ContainsFunc(preset.Notices, func(n preset.Notice) bool {
		return n.Field == store.Target() && slices.ContainsFunc(n.Constants, store.Args[1].IsConstant) && n.Type.Is(store.Args[0].Type)
	})
}
