package extract

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A local is a parameter or a local variable. Each assignment makes a new version of it, so that
// the second call here has the one target Keyed:
//
//	var pay Payer = bank
//	pay = Keyed(pay)
//	pay.Pay(id)
type local struct {
	owner   *function
	current wiring.Var
	all     wiring.Var // every version, for a closure that may run at any time

	reassigned bool
	aliased    bool // it has only one version: its address is taken, or a closure or a goto may assign it out of order
	parameter  bool

	value  ast.Expr      // what a scalar or a function literal was declared as, if it is never reassigned
	result *ast.CallExpr // the call whose result it last received
	among  []ast.Expr    // the list literal that it ranges over, if it is never reassigned
}

// isFixedParameter says whether l, which may be nil, always holds what the caller passed.
func (l *local) isFixedParameter() bool {
	return l != nil && l.parameter && !l.reassigned && l.current != 0
}

// A version is one value that a local has been given.
type version struct {
	of    *local
	value wiring.Var
}

func (e *extractor) local(object *types.Var) *local {
	l := e.locals[object]
	if l == nil {
		l = &local{}
		e.locals[object] = l
	}
	return l
}

// localNamed returns the local that an expression is, or nil.
func (e *extractor) localNamed(x ast.Expr) *local {
	id, _ := ast.Unparen(x).(*ast.Ident)
	if id == nil {
		return nil
	}
	if object, ok := e.Info.ObjectOf(id).(*types.Var); ok && !ssa.IsGlobal(object) && !object.IsField() {
		return e.local(object)
	}
	return nil
}

// surveyLocals finds the variables of a declaration that are assigned again, and those that can have only one version.
func (e *extractor) surveyLocals(decl ast.Node) {
	clear(e.locals)
	jumps := false
	var visit func(scope ast.Node)
	visit = func(scope ast.Node) {
		assign := func(x ast.Expr, aliased bool) {
			id, _ := ast.Unparen(x).(*ast.Ident)
			if object, ok := e.Info.Uses[id].(*types.Var); ok && !ssa.IsGlobal(object) {
				l := e.local(object)
				l.reassigned, l.aliased = true, l.aliased || aliased || object.Pos() < scope.Pos()
			}
		}
		ast.Inspect(scope, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncLit:
				if n != scope {
					visit(n)
					return false
				}
			case *ast.BranchStmt:
				jumps = jumps || n.Tok == token.GOTO || n.Tok == token.FALLTHROUGH
			case *ast.UnaryExpr:
				if n.Op == token.AND {
					assign(n.X, true)
				}
			default:
				for _, x := range assignedBy(n) {
					assign(x, false)
				}
			}
			return true
		})
	}
	visit(decl)
	for _, l := range e.locals {
		l.aliased = l.aliased || jumps
	}
}

func assignedBy(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		return []ast.Expr{n.Key, n.Value}
	}
	return nil
}

func (f *function) declare(object *types.Var, value wiring.Var) {
	l := f.local(object)
	l.owner, l.current = f, value
	if l.reassigned && f.class(object.Type()).flows() {
		l.all, f.changing = f.openVar(), append(f.changing, l)
		f.copy(l.all, value)
	}
}

func (f *function) openVar() wiring.Var {
	v := f.newVar()
	if f.open == nil {
		f.open = map[wiring.Var]bool{}
	}
	f.open[v] = true
	return v
}

func (f *function) write(l *local, value wiring.Var) {
	if l.all == 0 {
		return
	}
	f.copy(l.all, value)
	if l.owner == f {
		l.current = value
		f.written = append(f.written, version{l, value})
	}
}

func (f *function) read(l *local) wiring.Var {
	if l.owner != nil && l.owner != f && l.owner.given && l.current != 0 {
		l.owner.Traits |= wiring.PerCall // the closure does its work on what this call of the owner was given
	}
	return f.guarded(l.version(f))
}

// version returns the variable that holds the local's value where f has got to.
func (l *local) version(f *function) wiring.Var {
	if l.aliased || l.reassigned && l.owner != f {
		return l.all
	}
	return l.current
}

// alternatives reads the arms of an if, switch or select. Each starts from the versions on entry,
// and afterwards a variable holds any version that one of them gave it.
func (f *function) alternatives(arms ...func()) {
	mark := len(f.written)
	entry := f.versions()
	for _, arm := range arms {
		arm()
		for _, w := range f.written[mark:] {
			if before, outer := entry[w.of]; outer {
				w.of.current = before
			}
		}
	}
	f.merge(mark, entry, map[*local]wiring.Var{})
}

// versions returns the current version of each variable that has several.
func (f *function) versions() map[*local]wiring.Var {
	var current map[*local]wiring.Var
	for _, l := range f.changing {
		if current == nil {
			current = make(map[*local]wiring.Var, len(f.changing))
		}
		current[l] = l.current
	}
	return current
}

// merge gives each variable that was written since the mark one version that holds them all.
func (f *function) merge(mark int, entry, merged map[*local]wiring.Var) {
	written := f.written[mark:]
	f.written = f.written[:mark:mark]
	done := map[*local]bool{}
	for _, w := range written {
		before, outer := entry[w.of]
		if !outer {
			continue
		}
		if merged[w.of] == 0 {
			merged[w.of] = f.newVar()
			f.copy(merged[w.of], before)
		}
		f.copy(merged[w.of], w.value)
		if !done[w.of] {
			done[w.of], w.of.current = true, merged[w.of]
			f.written = append(f.written, version{w.of, merged[w.of]})
		}
	}
}

// loop reads a body that may run again with what it has assigned.
func (f *function) loop(s ast.Stmt, body func()) {
	mark := len(f.written)
	entry, merged := f.versions(), map[*local]wiring.Var{}
	if len(entry) > 0 {
		for n := range ast.Preorder(s) {
			for _, x := range assignedBy(n) {
				l := f.localNamed(x)
				if _, outer := entry[l]; outer && merged[l] == 0 {
					merged[l] = f.openVar()
					f.copy(merged[l], l.current)
					l.current = merged[l]
				}
			}
		}
	}
	body()
	f.merge(mark, entry, merged)
}
