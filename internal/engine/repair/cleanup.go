package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// maySkipCleanup says whether a return straight after assign could leave something locked, open or waiting.
//
// Clean-up has too many spellings to list: mu.Unlock(), <-slots, s.busy = false, finish(tx). So any action
// that the return would skip counts as one. The exception is an action that needs the missing payload, or that
// looks up another input, in a function that has done nothing yet and so holds nothing:
//
//	amount, _ := o.Get()
//	return ledger.Post(amount) // no repair can keep this call
func (p Package) maySkipCleanup(fn function, assign *ast.AssignStmt, path []ast.Node) bool {
	from := skippedFrom(fn, assign, path)
	actions := slices.DeleteFunc(p.newActionFinder().in(fn), func(action ast.Node) bool { return within(action, assign) })
	acted := len(actions) > 0 && actions[0].Pos() < assign.Pos()
	payloads := p.derivedFrom(assign, fn.body)
	for _, action := range actions {
		needless := !acted && (p.mentions(action, payloads) || p.looksUp(action)) && !p.mayReleaseForCaller(action)
		if action.Pos() >= from && !needless {
			return true
		}
	}
	return acted && p.handsOn(fn, from)
}

// skippedFrom returns the position from which the code of fn may still run after assign.
func skippedFrom(fn function, assign *ast.AssignStmt, path []ast.Node) token.Pos {
	for n := range ast.Preorder(fn.body) {
		if jump, ok := n.(*ast.BranchStmt); ok && jump.Tok == token.GOTO {
			return fn.body.Pos()
		}
	}
	from := assign.End()
	for _, n := range path[:slices.Index(path, fn.Node)] {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			from = n.Pos()
		}
	}
	return from
}

// derivedFrom returns the variables that take a payload in assign, and those that body then computes from them.
func (p Package) derivedFrom(assign *ast.AssignStmt, body *ast.BlockStmt) map[types.Object]bool {
	derived := map[types.Object]bool{}
	add := func(targets []ast.Expr) {
		for _, target := range targets {
			if id, ok := target.(*ast.Ident); ok && p.Info.ObjectOf(id) != nil {
				derived[p.Info.ObjectOf(id)] = true
			}
		}
	}
	add(assign.Lhs[:len(assign.Lhs)-1])
	for n := range ast.Preorder(body) {
		if later, ok := n.(*ast.AssignStmt); ok && later.Pos() > assign.Pos() && len(later.Rhs) == 1 && p.mentions(later.Rhs[0], derived) {
			add(later.Lhs)
		}
	}
	return derived
}

func (p Package) mentions(root ast.Node, variables map[types.Object]bool) bool {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && variables[p.Info.Uses[id]] {
			return true
		}
	}
	return false
}

// looksUp says whether an action is a call that returns an outcome.
func (p Package) looksUp(action ast.Node) bool {
	call, ok := action.(*ast.CallExpr)
	return ok && isOutcome(p.Info.TypeOf(call))
}

// handsOn says whether the code from a position on may pass the duty to clean up to someone else,
// as "return file, nil" and "return mu.Unlock, nil" do.
func (p Package) handsOn(fn function, from token.Pos) bool {
	found := false
	ast.PreorderStack(fn.body, nil, func(n ast.Node, stack []ast.Node) bool {
		e, ok := n.(ast.Expr)
		if ok && e.Pos() >= from && !isOperand(e, stack[len(stack)-1]) && p.isResource(e, fn, from) {
			found = true
		}
		return !found
	})
	return found
}

// isOperand says whether parent only calls e or selects from it.
func isOperand(e ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.CallExpr:
		return parent.Fun == e
	case *ast.SelectorExpr:
		return true
	}
	return false
}

// isResource says whether e is a method value, or a variable that fn made before a position and that has behaviour.
func (p Package) isResource(e ast.Expr, fn function, before token.Pos) bool {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		selection := p.Info.Selections[e]
		return selection != nil && selection.Kind() == types.MethodVal
	case *ast.Ident:
		v, ok := p.Info.Uses[e].(*types.Var)
		if !ok || v.Pos() < fn.signature.Params.End() || v.Pos() >= before || isError(v.Type()) || isAbstention(v.Type()) {
			return false
		}
		switch v.Type().Underlying().(type) {
		case *types.Signature, *types.Chan, *types.Pointer, *types.Interface:
			return true
		}
	}
	return false
}

// mayReleaseForCaller says whether some code, or a function of this package that it calls, might end something
// that the caller began: it defers a call, uses a channel or package sync, or calls a method named Close.
func (p Package) mayReleaseForCaller(code ast.Node) bool {
	read := map[types.Object]bool{}
	for pending := []ast.Node{code}; len(pending) > 0; pending = pending[1:] {
		for n := range ast.Preorder(pending[0]) {
			if p.signals(n) {
				return true
			}
			if id, ok := n.(*ast.Ident); ok && !read[p.Info.Uses[id]] {
				read[p.Info.Uses[id]] = true
				if decl := p.declarationOf(p.Info.Uses[id]); decl != nil {
					pending = append(pending, decl.Body)
				}
			}
		}
	}
	return false
}

func (p Package) signals(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.DeferStmt, *ast.SendStmt:
		return true
	case *ast.UnaryExpr:
		return n.Op == token.ARROW
	case *ast.Ident:
		obj := p.Info.Uses[n]
		return obj != nil && (strings.EqualFold(obj.Name(), "close") || obj.Pkg() != nil && obj.Pkg().Path() == "sync")
	}
	return false
}

func within(inner, outer ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}
