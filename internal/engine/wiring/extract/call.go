package extract

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// call reads a call or a conversion, and returns its results.
func (f *function) call(call *ast.CallExpr) []wiring.Var {
	fun := ast.Unparen(call.Fun)
	if tv := f.Info.Types[fun]; tv.IsType() {
		return []wiring.Var{f.converted(call.Args[0], tv.Type)}
	}
	callee := typeutil.Callee(f.Info, call)
	if builtin, ok := callee.(*types.Builtin); ok {
		return []wiring.Var{f.builtin(builtin.Name(), call)}
	}
	signature, ok := core(f.Info.TypeOf(fun)).(*types.Signature)
	if !ok {
		f.each(call.Args...)
		return nil
	}
	f.probe(call)
	defer f.unprobe(call)

	op := wiring.Op{
		Kind: wiring.Invoke, Pos: f.offset(call.Pos()), End: f.offset(call.End()),
		Call: &wiring.Call{Site: f.offset(call.Lparen)},
	}
	fn, _ := callee.(*types.Func)
	f.noteMarked(fn)
	selector, _ := fun.(*ast.SelectorExpr)
	selection := f.Info.Selections[selector]
	method := selection != nil && selection.Kind() == types.MethodVal
	if method {
		op.X, _, _ = f.fieldOwner(selector, selection)
	}
	declared := signature
	switch {
	case fn == nil, gotypes.IsAbstract(fn) && !method:
		f.calleeValue(&op, fun)
	case gotypes.IsAbstract(fn) && !f.isDescribed(fn):
		op.X, op.Text, op.Type = f.orNothing(op.X), fn.Name(), f.interfaceOf(selection)
		f.describeCallee(op.Call, selector.X)
		op.Call.Parameter = false // only a function is a callback
	case gotypes.IsAbstract(fn) || !f.isRead(fn) && !f.isHelper(fn):
		return f.unread(call, fn, signature)
	default:
		op.Name, op.Call.Method = f.name(fn.Origin()), method
		if selection == nil || method {
			declared = fn.Origin().Signature()
		}
		f.instantiate(calleeName(fun), fn.Origin().Signature().TypeParams())
	}
	op.Call.Args = f.arguments(call, declared)
	if op.Name != "" && !f.isRead(fn) {
		f.helper(&op, call, fn, signature)
	}
	results := f.results(op.Call, signature)
	f.emit(op)
	if fn != nil {
		f.passErrors(call, f.Index.Of(fn.Origin()), op.Call)
	}
	if f.given && f.passesTargets(signature) {
		f.Traits |= wiring.PerCall // it hands what it is given to a decorator
	}
	return results
}

// noteMarked lists a function, which may be nil, if a mark on it has now been put to use.
func (e *extractor) noteMarked(fn *types.Func) {
	if fn != nil && e.Index.Of(fn.Origin()).Has(harmingMarks|summary.Reconciles) && !e.marked[fn.Origin()] {
		e.marked[fn.Origin()], e.unit.Marked = true, append(e.unit.Marked, e.name(fn.Origin()))
	}
}

func (e *extractor) noteAllMarked(body *ast.BlockStmt) {
	for n := range ast.Preorder(body) {
		if call, ok := n.(*ast.CallExpr); ok {
			e.noteMarked(typeutil.StaticCallee(e.Info, call))
		}
	}
}

// isDescribed says whether the engine knows what a method does whoever implements it, as with io.Writer's Write.
func (f *function) isDescribed(method *types.Func) bool {
	c := f.Index.Of(method.Origin())
	return c != nil && c.Role != summary.Unspecified || method.Pkg() != nil && method.Pkg().Path() == "context"
}

func (f *function) passesTargets(signature *types.Signature) bool {
	holds := func(v *types.Var) bool { return f.holdsTargets(v.Type()) }
	return slices.ContainsFunc(slices.Collect(signature.Results().Variables()), holds) &&
		slices.ContainsFunc(slices.Collect(signature.Params().Variables()), holds)
}

func calleeName(fun ast.Expr) *ast.Ident {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.IndexExpr:
		return calleeName(fun.X)
	case *ast.IndexListExpr:
		return calleeName(fun.X)
	case *ast.SelectorExpr:
		return fun.Sel
	case *ast.Ident:
		return fun
	}
	return nil
}

// calleeValue describes the call of a function value.
func (f *function) calleeValue(op *wiring.Op, fun ast.Expr) {
	op.X = f.orNothing(f.expr(fun))
	f.describeCallee(op.Call, fun)
	if f.runsInLine(fun) {
		op.Call.Site = 0
	}
}

// runsInLine says whether x is a literal that the analysis of this function reads where it is called.
func (f *function) runsInLine(x ast.Expr) bool {
	if l := f.localNamed(x); l != nil && l.owner == f && l.value != nil {
		x = l.value
	}
	return gotypes.Is[*ast.FuncLit](ast.Unparen(x))
}

// describeCallee notes where the function or the receiver x of a dynamic call comes from.
func (f *function) describeCallee(call *wiring.Call, x ast.Expr) {
	if l := f.localNamed(x); l != nil {
		call.Subject = l.version(f)
	}
	x = f.unnamed(x)
	if l := f.localNamed(x); l != nil {
		call.Parameter = l.parameter
		call.Wrapped = l.owner != f || f.isReceiver(l)
	} else if selector, ok := x.(*ast.SelectorExpr); ok && f.localNamed(selector.X) != nil {
		l := f.localNamed(selector.X)
		call.Wrapped = l.owner != f || f.isReceiver(l)
		if field, ok := f.Info.Uses[selector.Sel].(*types.Var); ok && f.class(f.Info.TypeOf(selector.X)) == object {
			call.Subject, call.Field = l.version(f), f.name(field.Origin())
		}
	}
}

func (f *function) isReceiver(l *local) bool {
	return l != nil && f.signature != nil && f.signature.Recv() != nil && f.locals[f.signature.Recv()] == l
}

// arguments returns a variable for each parameter of the signature.
func (f *function) arguments(call *ast.CallExpr, signature *types.Signature) []wiring.Var {
	n := len(call.Args)
	if n == 1 {
		if tuple, ok := f.Info.TypeOf(call.Args[0]).(*types.Tuple); ok {
			n = tuple.Len()
		}
	}
	last := signature.Params().Len() - 1
	gathers := signature.Variadic() && !call.Ellipsis.IsValid()
	typeOf := func(i int) types.Type {
		if gathers && i >= last {
			return memberOf(signature.Params().At(last).Type())
		}
		return signature.Params().At(i).Type()
	}
	args := f.operands(call.Args, n, typeOf)
	for i, x := range call.Args {
		f.callback(x, args[i], false)
		if t := f.Info.TypeOf(x); args[i] != 0 && index.IsPointer(t) {
			f.loadSignals(args[i], t) // the callee may leave its result there
		}
		class := f.class(typeOf(i))
		matters := class == scalar || class == record && anyOf(signature, f.holdsTargets)
		if matters && f.class(f.Info.TypeOf(x)) == class && (!gathers || i < last) {
			args[i] = f.scalar(x)
		}
	}
	if gathers {
		var rest wiring.Var
		if f.class(typeOf(last)).flows() && (!index.IsAny(typeOf(last)) || slices.Max(append(args[last:], 0)) != 0) {
			rest = f.define(wiring.Op{Kind: wiring.Collection, N: n - last}, call)
		}
		for i, v := range args[last:] {
			f.putAt(rest, i, v)
		}
		args = append(args[:last], rest)
	}
	return args
}

// callback notes an argument that the callee may call. The analysis reads that call where the argument stands.
func (f *function) callback(x ast.Expr, v wiring.Var, described bool) {
	if f.class(f.Info.TypeOf(x)) != callable || f.runsInLine(x) || v == 0 {
		return
	}
	call := &wiring.Call{Site: f.offset(x.Pos()), Argument: true, Described: described}
	f.describeCallee(call, x)
	f.emit(wiring.Op{Kind: wiring.Invoke, X: v, Pos: call.Site, End: f.offset(x.End()), Call: call})
}

func (f *function) results(call *wiring.Call, signature *types.Signature) []wiring.Var {
	var results []wiring.Var
	for i := range signature.Results().Len() {
		class := f.class(signature.Results().At(i).Type())
		if !class.flows() {
			continue
		}
		if results == nil {
			results = make([]wiring.Var, signature.Results().Len())
		}
		if results[i] = f.newVar(); class == failure {
			call.Error = results[i]
		}
	}
	call.Results = slices.Clone(results)
	return results
}

// passErrors lets the error of a wrapper, such as annotate(err), be the one that it is given.
func (f *function) passErrors(call *ast.CallExpr, callee *summary.Summary, c *wiring.Call) {
	if callee == nil || c.Error == 0 {
		return
	}
	if callee.Has(summary.Carries) && !callee.Has(summary.Inferred) {
		f.copy(c.Error, f.define(wiring.Op{Kind: wiring.Carrying}, nil))
	}
	for _, given := range callee.Given {
		i := given.Param
		if c.Method {
			i--
		}
		if i >= 0 && i < min(len(c.Args), len(call.Args)) && given.Path == nil && f.class(f.Info.TypeOf(call.Args[i])) == failure && given.Returns() {
			f.copy(c.Error, c.Args[i])
		}
	}
}

func (f *function) builtin(name string, call *ast.CallExpr) wiring.Var {
	t := f.Info.TypeOf(call)
	switch name {
	case "new":
		if !f.Info.Types[call.Args[0]].IsType() {
			return f.expr(call.Args[0])
		}
		return f.zero(f.Info.TypeOf(call.Args[0]), call)
	case "make":
		if f.each(call.Args[1:]...); f.class(t) != collection {
			return 0
		}
		v := f.unordered(call)
		if gotypes.Is[*types.Slice](core(t)) && f.Info.Types[call.Args[1]].Value == nil {
			f.put(v, 0, f.zero(memberOf(t), call))
		}
		return v
	case "append":
		if f.class(t) != collection {
			break
		}
		v := f.unordered(call, 0, f.expr(call.Args[0]))
		for _, x := range call.Args[1:] {
			if call.Ellipsis.IsValid() {
				f.putAll(v, f.expr(x))
			} else {
				f.put(v, 0, f.converted(x, memberOf(t)))
			}
		}
		return v
	case "copy":
		if len(call.Args) == 2 {
			f.putAll(f.expr(call.Args[0]), f.expr(call.Args[1]))
			return 0
		}
	}
	f.each(call.Args...)
	return 0
}
