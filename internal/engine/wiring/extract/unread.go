package extract

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// An operand is an argument of a function whose body is not read.
type operand struct {
	value wiring.Var
	typ   types.Type
}

// unread reads a call of a function whose body is not read. Its types show what it may pass on:
// slices.Clone(tools) gives the tools, and http.StripPrefix("/v1", h) gives something that calls h.
func (f *function) unread(call *ast.CallExpr, fn *types.Func, signature *types.Signature) []wiring.Var {
	var operands []operand
	for i, x := range call.Args {
		var v wiring.Var
		if to := parameterType(signature, i, call); index.IsAny(to) && !isContainer(fn) {
			v = f.expr(x) // it is only printed or encoded
		} else {
			v = f.converted(x, to)
		}
		f.callback(x, v, f.Index.Of(fn.Origin()) != nil)
		operands = append(operands, operand{v, f.Info.TypeOf(x)})
	}
	if isContainer(fn) {
		return f.container(call, signature, operands)
	}
	if fn.Origin().FullName() == library.CopyMap && len(operands) == 2 {
		f.putAll(operands[0].value, operands[1].value)
	}
	return f.unreadResults(call, fn, signature, operands)
}

// isHelper says whether fn is a function of a dependency that is worth reading if it is handed something marked.
func (e *extractor) isHelper(fn *types.Func) bool {
	return fn.Pkg() != nil && library.IsUnknown(fn.Pkg().Path()) && e.Index.Of(fn.Origin()) == nil &&
		wiring.IsHelper(fn.Origin()) && slices.Contains(e.Index.Package.Imports(), fn.Pkg())
}

// helper completes the call of a helper, whose arguments have been read.
func (f *function) helper(op *wiring.Op, call *ast.CallExpr, fn *types.Func, signature *types.Signature) {
	operands := make([]operand, len(op.Call.Args))
	for i, arg := range op.Call.Args {
		operands[i] = operand{arg, signature.Params().At(min(i, signature.Params().Len()-1)).Type()}
	}
	op.Call.Helper, op.Call.Otherwise = fn.Pkg().Path(), f.unreadResults(call, fn, signature, operands)
	if !slices.Contains(f.unit.Helpers, op.Call.Helper) {
		f.unit.Helpers = append(f.unit.Helpers, op.Call.Helper)
	}
}

func (f *function) unreadResults(call *ast.CallExpr, fn *types.Func, signature *types.Signature, operands []operand) []wiring.Var {
	var results []wiring.Var
	for i := range signature.Results().Len() {
		t := signature.Results().At(i).Type()
		if !f.class(t).flows() {
			continue
		}
		if results == nil {
			results = make([]wiring.Var, signature.Results().Len())
		}
		if f.class(t) == failure {
			results[i] = f.unreadError(call, fn, operands)
		} else {
			results[i] = f.passedOn(t, operands, fn, call)
		}
	}
	return results
}

func parameterType(signature *types.Signature, i int, call *ast.CallExpr) types.Type {
	last := signature.Params().Len() - 1
	if signature.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return memberOf(signature.Params().At(last).Type())
	}
	return signature.Params().At(min(i, last)).Type()
}

// passedOn returns a result of type t.
func (f *function) passedOn(t types.Type, operands []operand, fn *types.Func, node ast.Node) wiring.Var {
	generic := fn.Origin().Signature().TypeParams().Len() > 0
	holds := func(container, member types.Type) bool {
		element := elementOf(container)
		return generic && element != nil && member != nil && types.Identical(element, member)
	}
	var v wiring.Var
	if generic && elementOf(t) != nil {
		v = f.unordered(node)
	} else {
		v = f.define(wiring.Op{Kind: wiring.Unknown}, nil)
	}
	for _, o := range operands {
		switch {
		case o.value == 0 || o.typ == nil:
		case holds(t, elementOf(o.typ)):
			f.putAll(v, o.value)
		case holds(t, o.typ):
			f.put(v, 0, o.value)
		case holds(o.typ, t):
			f.copy(v, f.define(wiring.Op{Kind: wiring.Member, X: o.value}, nil))
		case !index.IsAny(t) && f.class(t) != object && types.AssignableTo(o.typ, t), generic && types.Identical(o.typ, t):
			f.copy(v, o.value)
		}
	}
	return v
}

// elementOf returns the type of a collection's members or of the last value that an iterator yields, or nil.
func elementOf(t types.Type) types.Type {
	if yield := yieldOf(t); yield != nil && yield.Params().Len() > 0 {
		return yield.Params().At(yield.Params().Len() - 1).Type()
	}
	return memberOf(t)
}

// unreadError returns the error of a described function, such as fmt.Errorf or an abstention's Err.
func (f *function) unreadError(call *ast.CallExpr, fn *types.Func, operands []operand) wiring.Var {
	c := f.Index.Of(fn.Origin())
	if c.Has(summary.Carries) || c.Plays(summary.Carry) && fn.Signature().Recv() != nil && f.Index.Kind(fn.Signature().Recv().Type()) == index.Abstention {
		return f.define(wiring.Op{Kind: wiring.Carrying}, nil)
	}
	if !c.Plays(summary.Carry) && (!c.Plays(summary.Errorf) || !f.mayWrap(call.Args[0])) {
		return 0
	}
	v := f.newVar()
	for _, o := range operands {
		if f.class(o.typ) == collection && o.value != 0 {
			f.copy(v, f.define(wiring.Op{Kind: wiring.Member, X: o.value}, nil))
		} else if f.class(o.typ) == failure {
			f.copy(v, o.value)
		}
	}
	return v
}

func (f *function) mayWrap(format ast.Expr) bool {
	value := f.Info.Types[format].Value
	return value == nil || value.Kind() == constant.String && strings.Contains(constant.StringVal(value), "%w")
}

// isContainer says whether fn is a method of a standard type that holds values of any type.
func isContainer(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && library.IsContainer(receiver.Type())
}

// container reads a call of a method of a sync.Map or the like, as a write and a read of the variable or field that holds it.
func (f *function) container(call *ast.CallExpr, signature *types.Signature, operands []operand) []wiring.Var {
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if selector == nil {
		return nil
	}
	holder, ok := f.Info.Uses[calleeName(selector.X)].(*types.Var)
	if !ok {
		return nil
	}
	members := f.define(wiring.Op{Kind: wiring.Container, Name: f.name(holder.Origin())}, nil)
	var key wiring.Var
	if len(operands) > 0 && library.IsKeyed(holder.Type()) {
		if visit, ok := signature.Params().At(0).Type().(*types.Signature); ok {
			args := make([]wiring.Var, visit.Params().Len())
			args[len(args)-1] = f.define(wiring.Op{Kind: wiring.Member, X: members}, nil)
			f.emit(wiring.Op{Kind: wiring.Invoke, X: f.orNothing(operands[0].value), Call: &wiring.Call{Args: args}})
			return nil
		}
		key, operands = f.scalar(call.Args[0]), operands[1:]
	}
	if n := len(operands); n > 0 {
		f.put(members, key, operands[n-1].value)
	}
	return []wiring.Var{f.define(wiring.Op{Kind: wiring.Member, X: members, Key: key}, nil)}
}
