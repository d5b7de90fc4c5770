package provenance

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/lower"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A Summariser summarises the functions of one package.
type Summariser struct {
	Fset  *token.FileSet
	Files wiring.Files
	Info  *types.Info
	Index *index.Index
}

// knowledge lowers a function without analysing its closures, which stay values.
type knowledge struct{ *index.Index }

func (knowledge) Apart(*ast.FuncLit) *summary.Summary { return nil }

// KeepsClosures implements [lower.ClosureKeeper], so that each call of a local helper keeps its own place.
func (knowledge) KeepsClosures() {}

// Decl summarises a declared function, and then the closures in it. The head gives its names.
func (s Summariser) Decl(head Func, decl *ast.FuncDecl) []Func {
	head.Start = s.start(decl)
	return (&body{Summariser: s, head: head}).summarise(lower.Decl(decl, s.Info, knowledge{s.Index}))
}

// Initializer is [Summariser.Decl] for package-level variables.
func (s Summariser) Initializer(head Func, spec *ast.ValueSpec) []Func {
	return (&body{Summariser: s, head: head}).summarise(lower.Initializer(spec, s.Info, knowledge{s.Index}))
}

func (s Summariser) start(function ast.Node) wiring.Place {
	return wiring.Place{Path: s.Index.Package.Path(), Pos: s.Files.Offset(function.Pos())}
}

type body struct {
	Summariser
	head Func

	// A closure has the function that makes it, and the instruction that does.
	parent  *body
	closure *ssa.Value
}

func (b *body) summarise(f *ssa.Func) []Func {
	own, closures := b.head, []Func(nil)
	for _, v := range f.Values {
		switch {
		case b.isFollowed(v):
			own.Calls = append(own.Calls, Call{Callee: b.calleeOf(v), Args: b.args(v), Place: b.placeOf(v), Site: b.dynamicSite(v), Method: v.Site.Method})
		case v.Op == ssa.Closure && v.Object == nil:
			inner := &body{Summariser: b.Summariser, head: b.head, parent: b, closure: v}
			inner.head.ID, inner.head.Start = b.closureID(v), b.start(v.Node)
			closures = append(closures, inner.summarise(lower.Literal(v.Node.(*ast.FuncLit), b.Info, knowledge{b.Index}))...)
		case (v.Op == ssa.FuncRef || v.Op == ssa.Closure) && len(v.Uses) > 0:
			own.Calls = append(own.Calls, Call{Callee: v.Object.(*types.Func).FullName(), Place: b.placeOf(v), AsValue: true})
		case v.Op == ssa.Return:
			for _, result := range v.Args {
				own.Returns = append(own.Returns, b.origins(result)...)
			}
		}
	}
	return append([]Func{own}, closures...)
}

func (b *body) closureID(closure *ssa.Value) string {
	return fmt.Sprintf("%s$%s", b.head.ID, place.Of(b.Fset, closure.Pos()))
}

// isFollowed says whether v is a call whose callee is known, or may be once the program is linked.
func (b *body) isFollowed(v *ssa.Value) bool {
	return v.Op == ssa.Call && (b.calleeOf(v) != "" || b.dynamicSite(v) != 0)
}

// dynamicSite returns the place by which the wiring knows a call through an interface or a function value, or 0.
func (b *body) dynamicSite(v *ssa.Value) wiring.Pos {
	if call, ok := v.Node.(*ast.CallExpr); ok && v.Site.Dynamic {
		return b.Files.Offset(call.Lparen)
	}
	return 0
}

// calleeOf identifies the function that a call reaches, or gives "".
func (b *body) calleeOf(call *ssa.Value) string {
	if fn := call.Site.Callee; fn != nil {
		return fn.FullName()
	}
	if call.Site.Func == nil {
		return ""
	}
	if owner, fn := b.resolve(call.Site.Func); fn.Op == ssa.Closure && fn.Object == nil {
		return owner.closureID(fn)
	}
	return ""
}

// resolve follows a captured variable out to the function that made its value.
func (b *body) resolve(v *ssa.Value) (*body, *ssa.Value) {
	for v.IsCaptured() {
		b, v = b.parent, b.closure.Captured(v.Index)
	}
	return b, v
}

// placeOf places a call at its callee's name, which tells the calls of a chain apart.
func (b *body) placeOf(v *ssa.Value) place.Place {
	for node := v.Node; ; {
		switch e := node.(type) {
		case *ast.CallExpr:
			if node != v.Node { // a call of a call's result, as in Retry(pay)(id)
				return place.Of(b.Fset, e.Rparen)
			}
			node = e.Fun
		case *ast.ParenExpr:
			node = e.X
		case *ast.IndexExpr:
			node = e.X
		case *ast.IndexListExpr:
			node = e.X
		case *ast.SelectorExpr:
			node = e.Sel
		default:
			return place.Of(b.Fset, node.Pos())
		}
	}
}

// args gives one Arg for each parameter. The values of a variadic one share theirs, and what a callback returns goes with the callback.
func (b *body) args(call *ssa.Value) []Arg {
	var args []Arg
	for i, v := range call.Written() {
		if param, _ := call.Site.Param(i); param == len(args) {
			args = append(args, b.arg(v))
		} else {
			args[param].From = append(args[param].From, b.origins(v)...)
		}
	}
	for i, arg := range call.Site.Callbacks {
		param, _ := call.Site.Param(arg)
		args[param].From = append(args[param].From, b.origins(call.Args[call.Site.Written+i])...)
	}
	return args
}

func (b *body) arg(v *ssa.Value) Arg {
	switch owner, v := b.resolve(v); {
	case v.Op == ssa.Convert && index.IsText(v.Type):
		return owner.arg(v.Args[0])
	case v.Value() != nil && v.Value().Kind() == constant.String:
		return Arg{Constant: true, Text: constant.StringVal(v.Value())}
	case v.Op == ssa.Param:
		return Arg{Param: Param{owner.head.ID, v.Index}, From: owner.origins(v)}
	default:
		return Arg{From: owner.origins(v)}
	}
}

// origins gives the calls and parameters whose abstentions a value may carry.
func (b *body) origins(of *ssa.Value) []Ref {
	var refs []Ref
	for v := range of.Inputs(func(v *ssa.Value) bool { return b.isFollowed(v) || !b.mayCarry(v.Type) }) {
		switch {
		case !b.mayCarry(v.Type):
		case b.isFollowed(v):
			refs = append(refs, Ref{Call: b.placeOf(v)})
		case v.Op == ssa.Param:
			refs = append(refs, Ref{Param: Param{b.head.ID, v.Index}})
		case v.IsCaptured():
			refs = append(refs, b.parent.origins(b.closure.Captured(v.Index))...)
		}
	}
	return refs
}

// mayCarry says whether a value of the type can hold an abstention, or an error that may wrap one.
func (b *body) mayCarry(t types.Type) bool {
	if b.Index.Watches(t) {
		return true
	}
	var parts []*types.Var
	switch u := t.Underlying().(type) {
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(u.Variables()), func(v *types.Var) bool { return b.mayCarry(v.Type()) })
	case interface{ Elem() types.Type }: // a list, a channel or a pointer
		if t = u.Elem(); b.Index.Watches(t) {
			return true
		}
	}
	if fields := index.Fields(t); fields != nil {
		parts = slices.Collect(fields.Fields())
	}
	return slices.ContainsFunc(parts, func(field *types.Var) bool { return b.Index.Watches(field.Type()) })
}

func (knowledge) Wiring() lower.Wiring { return nil }
