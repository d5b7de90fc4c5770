package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// nothing is the signature of a function without parameters or results.
var nothing = types.NewSignatureType(nil, nil, nil, nil, nil, false)

// An argument is a value, or a closure whose value has not been needed yet.
type argument struct {
	expr    ast.Expr
	value   *ssa.Value
	literal *ast.FuncLit
	place   *place // where a pointer, map or slice was read from
}

// prepare evaluates the function and the arguments of a call, and returns what makes the call.
func (b *builder) prepare(call *ast.CallExpr) func() *ssa.Value {
	fun := ast.Unparen(call.Fun)
	tv := b.info.Types[fun]
	if t := tv.Type; tv.IsType() {
		return func() *ssa.Value { return b.convert(b.expr(call.Args[0]), t, call) }
	}
	callee := typeutil.Callee(b.info, call)
	if builtin, ok := callee.(*types.Builtin); ok {
		return b.builtin(builtin.Name(), call)
	}
	signature, ok := core(tv.Type).(*types.Signature)
	if !ok {
		return func() *ssa.Value { return b.emit(ssa.Opaque, b.info.TypeOf(call), call, b.each(call.Args...)...) }
	}
	if lit := b.literal(fun); lit != nil && len(b.values) < inlineLimit {
		var args []*ssa.Value
		for _, arg := range b.arguments(nil, call) {
			args = append(args, b.value(arg))
		}
		return func() *ssa.Value {
			results := b.inline(lit, b.gather(args, signature, call))
			b.emit(ssa.Yield, signature.Results(), lit, results...).Inlined = true
			return b.pack(results, signature.Results(), call)
		}
	}
	site := &ssa.Site{Signature: signature, Spread: call.Ellipsis.IsValid()}
	var args []argument
	selector, _ := fun.(*ast.SelectorExpr)
	if selection := b.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
		args = append(args, b.receiver(selector, selection))
		b.resolve(site, selection.Obj().(*types.Func), true)
	} else if fn, ok := callee.(*types.Func); ok {
		b.resolve(site, fn.Origin(), false)
	} else {
		args = b.resolveValue(site, b.expr(fun))
	}
	b.retarget(site, call.Lparen, call.Args)
	args = b.arguments(args, call)
	return func() *ssa.Value { return b.call(site, args, call) }
}

func (b *builder) static(fun ast.Expr) *types.Func {
	fn, _ := typeutil.Callee(b.info, &ast.CallExpr{Fun: fun}).(*types.Func)
	if fn == nil {
		return nil
	}
	return fn.Origin()
}

func (b *builder) literal(e ast.Expr) *ast.FuncLit {
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return e
	case *ast.Ident:
		if object, ok := b.info.Uses[e].(*types.Var); ok {
			return b.variable(object).literal
		}
	}
	return nil
}

func (b *builder) resolve(site *ssa.Site, fn *types.Func, method bool) {
	site.Callee, site.Method = fn.Origin(), method
	site.Summary = b.know.Of(site.Callee)
	receiver := fn.Signature().Recv()
	site.Dynamic = receiver != nil && types.IsInterface(receiver.Type())
}

// resolveValue describes a call of a function value, and returns its receiver if it has one bound.
func (b *builder) resolveValue(site *ssa.Site, fn *ssa.Value) []argument {
	callee, named := fn.Object.(*types.Func)
	switch {
	case named && fn.Op == ssa.FuncRef:
		b.resolve(site, callee, false)
	case named && fn.Op == ssa.Closure:
		b.resolve(site, callee, true)
		return []argument{{value: fn.Args[0]}}
	case fn.Op == ssa.Closure:
		site.Func, site.Summary = fn, fn.Site.Summary
	case index.Memoized(fn) != nil:
		site.Func, site.Summary = fn, index.Memoized(fn)
	case fn.Callee() != nil && fn.Callee().Closure != nil:
		site.Func, site.Summary = fn, fn.Callee().Closure
	default:
		site.Func, site.Dynamic = fn, true
		if fn.Object != nil && fn.Op != ssa.Phi {
			site.Summary = b.know.Of(fn.Object)
			site.Dynamic = !site.Summary.Has(summary.Inferred)
		}
	}
	return nil
}

func (b *builder) receiver(e *ast.SelectorExpr, selection *types.Selection) argument {
	path := selection.Index()
	p := b.fields(b.place(e.X), path[:len(path)-1], e)
	arg := argument{expr: e.X}
	wanted := selection.Obj().(*types.Func).Signature().Recv().Type()
	pointer, have := core(p.typ()).(*types.Pointer)
	switch want := gotypes.Is[*types.Pointer](types.Unalias(wanted)); {
	case want && !have:
		arg.value = b.address(p, types.NewPointer(p.typ()), e.X)
	case have && !want && !types.IsInterface(wanted):
		arg.value = b.load(b.pointee(p, pointer.Elem(), e.X))
	default:
		arg.value, arg.place = b.load(p), &p
	}
	if arg.value.Name == nil {
		arg.value.Name = e.X
	}
	return arg
}

// arguments evaluates those of a call, and appends them to args.
func (b *builder) arguments(args []argument, call *ast.CallExpr) []argument {
	args = slices.Grow(args, len(call.Args))
	for _, e := range call.Args {
		switch t := b.info.TypeOf(e); {
		case b.literal(e) != nil:
			args = append(args, argument{expr: e, literal: b.literal(e)})
		case gotypes.Is[*types.Tuple](t):
			for _, v := range b.split(b.expr(e)) {
				args = append(args, argument{value: v})
			}
		case gotypes.Is[*types.Pointer](core(t)) || gotypes.Is[*types.Map](core(t)) || gotypes.Is[*types.Slice](core(t)):
			p := b.place(e)
			v := b.load(p)
			if v.Name == nil {
				v.Name = e
			}
			args = append(args, argument{expr: e, value: v, place: &p})
		default:
			args = append(args, argument{expr: e, value: b.expr(e)})
		}
	}
	return args
}

func (b *builder) value(arg argument) *ssa.Value {
	if arg.literal != nil {
		return b.closure(arg.literal)
	}
	return arg.value
}

// gather packs the last arguments of a variadic closure.
func (b *builder) gather(args []*ssa.Value, signature *types.Signature, call *ast.CallExpr) []*ssa.Value {
	if !signature.Variadic() || call.Ellipsis.IsValid() {
		return args
	}
	last := signature.Params().Len() - 1
	rest := b.emit(ssa.Make, signature.Params().At(last).Type(), call)
	for _, v := range args[last:] {
		rest = b.emit(ssa.Insert, rest.Type, call, rest, v)
	}
	return append(args[:last:last], rest)
}

// pack makes one value of a closure's results.
func (b *builder) pack(results []*ssa.Value, t *types.Tuple, node ast.Node) *ssa.Value {
	if len(results) == 1 {
		return results[0]
	}
	v := b.zero(t, node)
	for i, result := range results {
		v = b.update(v, i, nil, result, node)
	}
	return v
}

func (b *builder) call(site *ssa.Site, args []argument, node ast.Node) *ssa.Value {
	var called []*ssa.Value
	values := make([]*ssa.Value, 0, len(args))
	site.Exprs = slices.Grow(site.Exprs, len(args))
	// A deferred call sees what its pointers point to when it runs.
	for i, arg := range args {
		if p, ok := b.addresses[arg.value]; ok && arg.value.Op == ssa.Ref && b.frame.unwinding {
			args[i].value = b.address(p, arg.value.Type, arg.value.Node)
		}
	}
	for i, arg := range args {
		if result := b.callback(site, values, arg, node); result != nil {
			site.Callbacks = append(site.Callbacks, i)
			called = append(called, result)
			values = append(values, b.zero(types.Typ[types.UntypedNil], arg.expr))
		} else {
			values = append(values, b.value(arg))
		}
		site.Exprs = append(site.Exprs, arg.expr)
	}
	site.Written = len(values)
	values = append(values, called...)
	if site.Func != nil {
		values = append(values, site.Func)
	}
	var t types.Type = site.Signature.Results()
	if site.Signature.Results().Len() == 1 {
		t = site.Signature.Results().At(0).Type()
	}
	v := b.emit(ssa.Call, t, node, values...)
	v.Site, site.Call = site, v
	if index.Halts(v) {
		b.panic(node)
		return v
	}
	for i, arg := range args {
		if arg.value != nil {
			b.mutate(v, i, arg)
		}
	}
	return v
}
