package extract

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// guarded returns what a variable can hold where the guards hold. Those round a closure hold inside it.
func (f *function) guarded(v wiring.Var) wiring.Var {
	narrowed := v
	for outer := f; outer != nil && v != 0; outer = outer.parent {
		for i, g := range outer.guards {
			if g.subject == v {
				narrowed = f.narrow(narrowed, g)
			} else if g.subject != 0 && outer == f && i >= len(f.guards)-guardLimit {
				narrowed = f.rederive(narrowed, g)
			}
		}
	}
	return narrowed
}

func (f *function) narrow(v wiring.Var, g guard) wiring.Var {
	if g.found.in == 0 {
		return f.filter(v, g)
	}
	test := g.test
	test.And = f.testOfKey(g.found.key)
	return f.define(wiring.Op{Kind: wiring.Member, X: g.found.in, Key: g.found.under, Test: &test}, nil)
}

// A lookup has taken a member from a collection. A test of its key also tells about the member:
//
//	tool := tools[call.Name]
//	if call.Name == "search" {
//		tool = Retry(tool)
type lookup struct {
	key               ast.Expr
	in, under, member wiring.Var
}

func (f *function) lookedUp(l lookup) {
	if isPath(l.key) {
		f.lookups = append(f.lookups[max(0, len(f.lookups)-guardLimit):], l)
	}
}

// testOfKey joins the tests that the guards have made of a key. It is nil if there are none.
func (f *function) testOfKey(key ast.Expr) *wiring.Test {
	var all *wiring.Test
	for _, g := range f.guards[max(0, len(f.guards)-guardLimit):] {
		if g.key != nil && f.samePath(g.key, key) {
			g.test.And, all = all, &g.test
		}
	}
	return all
}

// guardedPath is [function.guarded] for the value v of a field or a member:
//
//	if specs[i].ReadOnly {
//		run = Retry(specs[i].Run)
func (f *function) guardedPath(v wiring.Var, x ast.Expr) wiring.Var {
	for outer := f; outer != nil && v != 0; outer = outer.parent {
		for _, g := range outer.guards {
			if g.path != nil && f.samePath(g.path, x) {
				v = f.filter(v, g)
			}
		}
	}
	return v
}

// isPath says whether x is a variable, or a field or a member of one, which can be evaluated twice.
func isPath(x ast.Expr) bool {
	switch x := ast.Unparen(x).(type) {
	case *ast.SelectorExpr:
		return isPath(x.X)
	case *ast.IndexExpr:
		return isPath(x.X) && (isPath(x.Index) || gotypes.Is[*ast.BasicLit](x.Index))
	case *ast.Ident:
		return true
	}
	return false
}

func (f *function) samePath(a, b ast.Expr) bool {
	switch a := ast.Unparen(a).(type) {
	case *ast.SelectorExpr:
		b, ok := ast.Unparen(b).(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && f.samePath(a.X, b.X)
	case *ast.IndexExpr:
		b, ok := ast.Unparen(b).(*ast.IndexExpr)
		return ok && f.samePath(a.X, b.X) && f.samePath(a.Index, b.Index)
	case *ast.Ident:
		b, ok := ast.Unparen(b).(*ast.Ident)
		return ok && f.Info.ObjectOf(a) == f.Info.ObjectOf(b)
	}
	return types.ExprString(a) == types.ExprString(b)
}

// forgetPaths ends the guards on paths, since an assignment may have changed where they lead.
func (f *function) forgetPaths(assigned ast.Expr) {
	for i, g := range f.guards {
		if f.goesThrough(g.path, assigned) {
			f.guards[i] = guard{}
		} else if f.goesThrough(g.key, assigned) {
			f.guards[i].key = nil
		}
	}
	f.lookups = slices.DeleteFunc(f.lookups, func(l lookup) bool { return f.goesThrough(l.key, assigned) })
}

// goesThrough says whether a path, which may be nil, has x in it.
func (f *function) goesThrough(path, x ast.Expr) bool {
	switch path := ast.Unparen(path).(type) {
	case *ast.SelectorExpr:
		return f.samePath(path, x) || f.goesThrough(path.X, x)
	case *ast.IndexExpr:
		return f.samePath(path, x) || f.goesThrough(path.X, x) || f.goesThrough(path.Index, x)
	case *ast.Ident:
		return f.samePath(path, x)
	}
	return false
}

// rederiveLimit is how many ops back a value may have been derived from the subject of a guard. Past it, the guard does not narrow it.
const rederiveLimit = 48

// rederive repeats the ops that made v from the subject of a guard, for those values of the subject that pass:
//
//	run := Logged(spec.Run)
//	if spec.ReadOnly {
//		run = Retry(run) // of the specs that are read-only
func (f *function) rederive(v wiring.Var, g guard) wiring.Var {
	first := max(0, len(f.Ops)-rederiveLimit)
	earlier, recent := f.Ops[:first], f.Ops[first:]
	derived := map[wiring.Var]bool{g.subject: true}
	for _, op := range recent {
		if slices.ContainsFunc(inputsOf(op), func(v wiring.Var) bool { return derived[v] }) {
			for _, result := range outputsOf(op) {
				derived[result] = result != 0
			}
		}
	}
	if !derived[v] {
		return v
	}
	copies := map[wiring.Var]wiring.Var{g.subject: f.narrow(g.subject, g)}
	var again func(wiring.Var) wiring.Var
	again = func(old wiring.Var) wiring.Var {
		if !derived[old] || f.isRevisited(old, earlier) && old != g.subject {
			return old
		}
		if copies[old] == 0 {
			copies[old] = f.newVar()
			for _, op := range recent {
				if slices.Contains(outputsOf(op), old) {
					f.emit(repeated(op, old, copies[old], again))
				}
			}
		}
		return copies[old]
	}
	return again(v)
}

// isRevisited says whether v may be given values by ops other than the recent ones, as a loop's variable is by the end of its body.
func (f *function) isRevisited(v wiring.Var, earlier []wiring.Op) bool {
	defines := func(op wiring.Op) bool { return op.Dst == v }
	return f.open[v] || v.Depth() != f.depth || slices.ContainsFunc(earlier, defines)
}

// repeated returns an op that gives to fresh what op gives to old, from other inputs.
func repeated(op wiring.Op, old, fresh wiring.Var, input func(wiring.Var) wiring.Var) wiring.Op {
	op.X, op.Y, op.Key = input(op.X), input(op.Y), input(op.Key)
	if op.Call == nil {
		op.Dst = fresh
		return op
	}
	call := &wiring.Call{Method: op.Call.Method, Helper: op.Call.Helper, Results: make([]wiring.Var, len(op.Call.Results))}
	call.Results[slices.Index(op.Call.Results, old)] = fresh
	for _, arg := range op.Call.Args {
		call.Args = append(call.Args, input(arg))
	}
	for _, result := range op.Call.Otherwise {
		call.Otherwise = append(call.Otherwise, input(result))
	}
	op.Call = call
	return op
}

func inputsOf(op wiring.Op) []wiring.Var {
	inputs := []wiring.Var{op.X, op.Y, op.Key}
	if op.Call != nil {
		inputs = append(inputs, op.Call.Args...)
	}
	return inputs
}

// outputsOf leaves out a call's error, which belongs to its site.
func outputsOf(op wiring.Op) []wiring.Var {
	if op.Call == nil {
		return []wiring.Var{op.Dst}
	}
	return slices.DeleteFunc(slices.Clone(op.Call.Results), func(v wiring.Var) bool { return v == op.Call.Error })
}
