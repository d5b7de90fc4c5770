package extract

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

func (f *function) forStatement(s *ast.ForStmt) {
	f.statement(s.Init)
	step, _ := s.Post.(*ast.IncDecStmt)
	if step != nil && f.fold(s.Body, nil, nil, step.Tok == token.DEC) {
		return
	}
	if cond, ok := s.Cond.(*ast.BinaryExpr); ok {
		f.probeCount(cond.Y)
	}
	f.loop(s, func() {
		var holds []guard
		if s.Cond != nil {
			f.expr(s.Cond)
			holds = f.implied(s.Cond, true)
		}
		f.under(holds, s.Body, s.Post)
	})
}

func (f *function) rangeStatement(s *ast.RangeStmt) {
	list, backward := s.X, false
	if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok {
		if fn := typeutil.StaticCallee(f.Info, call); fn != nil && fn.FullName() == library.Backward {
			list, backward = call.Args[0], true
		}
	}
	if f.fold(s.Body, s.Value, list, backward) {
		return
	}
	f.probeCount(s.X)
	over := f.expr(s.X)
	members := f.members(over, s.X)
	literal, _ := ast.Unparen(s.X).(*ast.CompositeLit)
	if l := f.localNamed(s.Value); l != nil && !l.reassigned && literal != nil {
		l.among = literal.Elts
	}
	f.loop(s, func() {
		for i, x := range []ast.Expr{s.Key, s.Value} {
			if x != nil {
				f.assign(x, members[i], nil)
			}
		}
		if s.Key != nil && members[1] != 0 && gotypes.Is[*types.Map](core(f.Info.TypeOf(s.X))) {
			f.lookedUp(lookup{s.Key, over, 0, members[1]})
		}
		f.statements(s.Body.List)
	})
}

// members returns what a range over x gives its two variables.
func (f *function) members(over wiring.Var, x ast.Expr) (pair [2]wiring.Var) {
	t := f.Info.TypeOf(x)
	switch {
	case over == 0:
	case index.IsChannel(t):
		pair[0] = f.receive(over, memberOf(t), x.Pos())
	case f.class(t) == collection:
		pair[1] = f.define(wiring.Op{Kind: wiring.Member, X: over}, nil)
	case yieldOf(t) != nil:
		return f.iterate(over, yieldOf(t), x)
	}
	return pair
}

// yieldOf returns the function that an iterator of type t is given, or nil.
func yieldOf(t types.Type) *types.Signature {
	iterator, ok := core(t).(*types.Signature)
	if !ok || iterator.Params().Len() != 1 || iterator.Results().Len() != 0 {
		return nil
	}
	yield, _ := core(iterator.Params().At(0).Type()).(*types.Signature)
	return yield
}

// iterate calls an iterator with a closure that stands for the loop's body.
// One from the standard library, such as maps.Values(tools), is the collection itself.
func (f *function) iterate(iterator wiring.Var, yield *types.Signature, x ast.Expr) (pair [2]wiring.Var) {
	body := f.begin(x, f)
	body.Title, body.Pos = f.Title, 0
	for i := range min(yield.Params().Len(), len(pair)) {
		body.Params = append(body.Params, body.newVar())
		if f.class(yield.Params().At(i).Type()).returns() {
			pair[i] = f.define(wiring.Op{Kind: wiring.Member, X: iterator}, nil)
			body.copy(pair[i], body.Params[i])
		}
	}
	closure := f.define(wiring.Op{Kind: wiring.Closure, N: body.number}, x)
	f.emit(wiring.Op{Kind: wiring.Invoke, X: iterator, Call: &wiring.Call{Args: []wiring.Var{closure}}})
	return pair
}

// fold reads a loop that does nothing but put the members of a list round one value, and says whether this is one.
// Their order matters: Chain(pay, Retry, Keyed) is sound and Chain(pay, Keyed, Retry) may not be.
//
//	for i := len(layers) - 1; i >= 0; i-- {
//		h = layers[i](h)
//	}
//
// A range loop gives the variable for its member, and its list.
func (f *function) fold(body *ast.BlockStmt, member, list ast.Expr, backward bool) bool {
	wrapped, layer, method := f.wraps(body)
	if wrapped == nil {
		return false
	}
	if element, ok := layer.(*ast.IndexExpr); ok {
		list = element.X
		if fromEnd, ok := ast.Unparen(element.Index).(*ast.BinaryExpr); ok && fromEnd.Op == token.SUB && f.Info.Types[fromEnd.Y].Value == nil {
			backward = !backward // layers[len(layers)-1-i]
		}
	} else if member == nil || f.localNamed(member) == nil || f.localNamed(member) != f.localNamed(layer) {
		return false
	}
	op := wiring.Op{Kind: wiring.Fold, X: f.read(wrapped), Y: f.expr(list), Text: method}
	if backward {
		op.N = wiring.Backward
	}
	if selector, ok := ast.Unparen(list).(*ast.SelectorExpr); ok && f.isReceiver(f.localNamed(selector.X)) && slices.Max(append(f.Results, 0)) != 0 {
		f.Traits |= wiring.PerCall | wiring.Applies // a builder, whose caller has chosen the layers
	}
	f.write(wrapped, f.define(op, body))
	return true
}

// wraps matches a block that is the one statement h = layer(h) or h = layer.Method(h).
func (f *function) wraps(body *ast.BlockStmt) (wrapped *local, layer ast.Expr, method string) {
	if len(body.List) != 1 {
		return nil, nil, ""
	}
	assign, ok := body.List[0].(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 || assign.Tok != token.ASSIGN {
		return nil, nil, ""
	}
	call, ok := ast.Unparen(assign.Rhs[0]).(*ast.CallExpr)
	wrapped = f.localNamed(assign.Lhs[0])
	if !ok || len(call.Args) != 1 || wrapped == nil || wrapped.all == 0 || f.localNamed(call.Args[0]) != wrapped {
		return nil, nil, ""
	}
	layer = ast.Unparen(call.Fun)
	if selector, ok := layer.(*ast.SelectorExpr); ok {
		if fn, ok := f.Info.Uses[selector.Sel].(*types.Func); ok && gotypes.IsAbstract(fn) {
			return wrapped, ast.Unparen(selector.X), fn.Name()
		}
	}
	return wrapped, layer, ""
}
