package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

func (b *builder) builtin(name string, call *ast.CallExpr) func() *ssa.Value {
	t := b.info.TypeOf(call)
	var args []*ssa.Value
	for _, arg := range call.Args {
		if !b.info.Types[arg].IsType() {
			args = append(args, b.split(b.expr(arg))...)
		}
	}
	return func() *ssa.Value {
		switch name {
		case "len", "cap":
			return b.emit(ssa.Len, t, call, args[0])
		case "make":
			return b.emit(ssa.Make, t, call, args...)
		case "new":
			args = append(args, b.zero(core(t).(*types.Pointer).Elem(), call))
			return b.emit(ssa.Ref, t, call, args[0])
		case "append":
			return b.appendAll(args, call)
		case "copy":
			b.store(b.place(call.Args[0]), b.emit(ssa.Concat, args[0].Type, call, args...), call)
		case "delete":
			b.emit(ssa.Elem, nil, call, args...)
			p := b.place(call.Args[0])
			if len(p.steps) == 0 && !p.root.outer && p.root.only == nil {
				b.write(p.root, b.emit(ssa.Slice, args[0].Type, call, args[0]))
			}
		case "min", "max":
			return b.extreme(name == "min", args, call)
		case "panic":
			b.panic(call, args[0])
		case "recover":
			return b.recover(call)
		case "print", "println":
			v := b.emit(ssa.Call, nil, call, args...)
			v.Site = &ssa.Site{Signature: nothing, Summary: &summary.Summary{Role: summary.Print}, Written: len(args)}
			return v
		case "close", "clear":
		default:
			return b.emit(ssa.Convert, t, call, args...)
		}
		return b.emit(ssa.Opaque, t, call)
	}
}

func (b *builder) appendAll(args []*ssa.Value, call *ast.CallExpr) *ssa.Value {
	op, v := ssa.Insert, args[0]
	if call.Ellipsis.IsValid() {
		op = ssa.Concat
	}
	for _, member := range args[1:] {
		v = b.emit(op, b.info.TypeOf(call), call, v, member)
	}
	return v
}

func (b *builder) extreme(least bool, args []*ssa.Value, call *ast.CallExpr) *ssa.Value {
	op, v := token.GTR, args[0]
	if least {
		op = token.LSS
	}
	for _, arg := range args[1:] {
		v = b.binary(op, v, arg, b.info.TypeOf(call), call)
		v.MinMax = true
	}
	return v
}
