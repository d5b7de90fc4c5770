package extract

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// statements reads a block. A guard that one statement leaves behind lasts to the end of it.
func (f *function) statements(list []ast.Stmt) {
	guards := len(f.guards)
	for _, s := range list {
		f.statement(s)
	}
	f.guards = f.guards[:guards]
}

func (f *function) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.BlockStmt:
		f.statements(s.List)
	case *ast.LabeledStmt:
		f.statement(s.Stmt)
	case *ast.ExprStmt:
		f.values(s.X)
	case *ast.GoStmt:
		f.values(s.Call)
	case *ast.DeferStmt:
		f.values(s.Call)
	case *ast.IncDecStmt:
		f.assign(s.X, 0, nil)
	case *ast.SendStmt:
		f.put(f.expr(s.Chan), 0, f.converted(s.Value, memberOf(f.Info.TypeOf(s.Chan))))
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && s.Decl.(*ast.GenDecl).Tok == token.VAR {
				f.valueSpec(spec)
			}
		}
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			f.assignment(s.Lhs, s.Rhs)
		} else {
			f.expr(s.Rhs[0])
			f.assign(s.Lhs[0], 0, nil)
		}
	case *ast.ReturnStmt:
		f.leave(s)
	case *ast.IfStmt:
		f.ifStatement(s)
	case *ast.ForStmt:
		f.forStatement(s)
	case *ast.RangeStmt:
		f.rangeStatement(s)
	case *ast.SwitchStmt:
		f.switchStatement(s)
	case *ast.TypeSwitchStmt:
		f.typeSwitch(s)
	case *ast.SelectStmt:
		f.clauses(s.Body, func(clause ast.Stmt) {
			f.statement(clause.(*ast.CommClause).Comm)
			f.statements(clause.(*ast.CommClause).Body)
		})
	}
}

func (f *function) valueSpec(spec *ast.ValueSpec) {
	names := make([]ast.Expr, len(spec.Names))
	for i, name := range spec.Names {
		if names[i] = name; len(spec.Values) == 0 {
			f.assign(name, f.zero(f.Info.TypeOf(spec.Type), name), nil)
		}
	}
	if len(spec.Values) > 0 {
		f.assignment(names, spec.Values)
	}
}

func (f *function) assignment(lhs, rhs []ast.Expr) {
	values := f.operands(rhs, len(lhs), func(i int) types.Type { return f.Info.TypeOf(lhs[i]) })
	if len(lhs) == len(rhs) {
		for i, x := range lhs {
			f.assign(x, values[i], rhs[i])
		}
		return
	}
	call, _ := ast.Unparen(rhs[0]).(*ast.CallExpr)
	for i, x := range lhs {
		f.assign(x, values[i], nil)
		if l := f.localNamed(x); l != nil {
			l.result = call
		}
	}
	if call != nil {
		f.fillFromCall(lhs, call)
	} else if l := f.localNamed(lhs[1]); l != nil && !l.reassigned {
		l.value = rhs[0] // the ok of a type assertion
	}
}

// operands evaluates n values, which one expression may give as a tuple, and converts each to the type that it is assigned to.
func (f *function) operands(exprs []ast.Expr, n int, to func(int) types.Type) []wiring.Var {
	values := make([]wiring.Var, n)
	if len(exprs) == n {
		for i, x := range exprs {
			values[i] = f.converted(x, to(i))
		}
		return values
	}
	copy(values, f.values(exprs[0]))
	if tuple, ok := f.Info.TypeOf(exprs[0]).(*types.Tuple); ok {
		for i := range values {
			values[i] = f.convert(values[i], tuple.At(i).Type(), to(i), exprs[0])
		}
	}
	return values
}

// assign gives a value to a variable, field or member. The expression that it comes from may be nil.
func (f *function) assign(lhs ast.Expr, value wiring.Var, from ast.Expr) {
	defer f.forgetPaths(lhs)
	switch lhs := ast.Unparen(lhs).(type) {
	case *ast.Ident:
		f.assignVariable(lhs, value, from)
	case *ast.SelectorExpr:
		selection := f.Info.Selections[lhs]
		if selection == nil {
			f.assignVariable(lhs.Sel, value, from)
			return
		}
		base, holder, field := f.fieldOwner(lhs, selection)
		f.store(base, holder, field, value, from)
		if f.class(holder) == record && f.class(field.Type()).isConstant() {
			f.emit(wiring.Op{Kind: wiring.Store, Name: f.name(field.Origin()), Y: f.scalarOrUnknown(from)})
		}
		f.fill(index.Fields(holder), field, from)
	case *ast.IndexExpr:
		f.assignMember(f.expr(lhs.X), lhs.Index, value, from)
	case *ast.StarExpr:
		f.copy(f.expr(lhs.X), value) // a pointer is what it points to
		if t := f.Info.TypeOf(lhs); value != 0 && f.isWrittenThrough(t) {
			f.emit(wiring.Op{Kind: wiring.StoreGlobal, Name: "*" + f.typeName(t), Y: value})
		}
	}
}

// isWrittenThrough says whether what is written through a pointer to t may arrive in any such variable whose address is taken.
func (f *function) isWrittenThrough(t types.Type) bool {
	return f.class(t) == callable || f.class(t) == abstract && !index.IsAny(t)
}

func (f *function) assignVariable(id *ast.Ident, value wiring.Var, from ast.Expr) {
	object, _ := f.Info.ObjectOf(id).(*types.Var)
	switch {
	case object == nil || id.Name == "_":
	case ssa.IsGlobal(object):
		if value != 0 {
			f.emit(wiring.Op{Kind: wiring.StoreGlobal, Name: f.name(object), Y: value})
		}
	case f.Info.Defs[id] != nil:
		f.declare(object, value)
		if l := f.local(object); !l.reassigned {
			l.value = from
		}
	default:
		f.write(f.local(object), value)
		f.local(object).result = nil
	}
}

func (f *function) leave(s *ast.ReturnStmt) {
	results := f.signature.Results()
	if len(s.Results) == 0 {
		for i, result := range f.Results {
			f.copy(result, f.read(f.local(results.At(i))))
		}
	} else {
		for i, value := range f.operands(s.Results, results.Len(), func(i int) types.Type { return results.At(i).Type() }) {
			f.copy(f.Results[i], value)
		}
	}
	// A method such as ReadOnly or Name gives a property of its receiver.
	if isProperty(f.signature) && f.class(results.At(0).Type()).isConstant() || f.isPredicate(f.signature) {
		if f.Results[0] == 0 {
			f.Results[0] = f.newVar()
		}
		var result ast.Expr // nil for a named one
		if len(s.Results) > 0 {
			result = s.Results[0]
		}
		f.copy(f.Results[0], f.reached(f.computed(result)))
	}
}

func (f *function) ifStatement(s *ast.IfStmt) {
	f.statement(s.Init)
	f.expr(s.Cond)
	holds, fails := f.implied(s.Cond, true), f.implied(s.Cond, false)
	f.alternatives(
		func() { f.under(holds, s.Body.List...) },
		func() { f.under(fails, s.Else) },
	)
	if leaves(s.Body) {
		f.guards = append(f.guards, fails...)
	} else if block, ok := s.Else.(*ast.BlockStmt); ok && leaves(block) {
		f.guards = append(f.guards, holds...)
	}
}

// leaves says whether a block ends by going elsewhere than to the next statement.
func leaves(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	last := block.List[len(block.List)-1]
	return gotypes.Is[*ast.ReturnStmt](last) || gotypes.Is[*ast.BranchStmt](last)
}

func (f *function) clauses(body *ast.BlockStmt, read func(clause ast.Stmt)) {
	arms := make([]func(), len(body.List))
	for i, clause := range body.List {
		arms[i] = func() { read(clause) }
	}
	f.alternatives(arms...)
}

func (f *function) switchStatement(s *ast.SwitchStmt) {
	f.statement(s.Init)
	if s.Tag != nil {
		f.expr(s.Tag)
	}
	matches := func(x ast.Expr, truth bool) []guard {
		if s.Tag == nil {
			return f.implied(x, truth)
		}
		return f.compared(s.Tag, x, wiring.Test{Negated: !truth})
	}
	held, missed := map[ast.Stmt][]guard{}, []guard(nil)
	for _, clause := range s.Body.List {
		list := clause.(*ast.CaseClause).List
		var own []guard
		earlier := slices.Clip(missed)
		for i, x := range list {
			if f.expr(x); i == 0 {
				own = matches(x, true)
			} else {
				own = f.either(own, matches(x, true))
			}
			if len(missed) < guardLimit {
				missed = append(missed, matches(x, false)...)
			}
		}
		held[clause] = append(earlier, own...)
	}
	f.clauses(s.Body, func(clause ast.Stmt) {
		if clause.(*ast.CaseClause).List == nil {
			held[clause] = missed
		}
		f.under(held[clause], clause.(*ast.CaseClause).Body...)
	})
}

func (f *function) typeSwitch(s *ast.TypeSwitchStmt) {
	f.statement(s.Init)
	var operand ast.Expr
	switch assign := s.Assign.(type) {
	case *ast.ExprStmt:
		operand = assign.X
	case *ast.AssignStmt:
		operand = assign.Rhs[0]
	}
	operand = ast.Unparen(operand).(*ast.TypeAssertExpr).X
	subject := f.expr(operand)
	var others []guard
	for _, clause := range s.Body.List {
		for _, t := range clause.(*ast.CaseClause).List {
			others = append(others, f.asserted(operand, t, false)...)
		}
	}
	f.clauses(s.Body, func(stmt ast.Stmt) {
		clause := stmt.(*ast.CaseClause)
		value, guards := subject, []guard(nil)
		switch len(clause.List) {
		case 0:
			guards = others
			for _, g := range others {
				value = f.filter(value, g)
			}
		case 1:
			value, guards = f.assert(subject, operand, f.Info.TypeOf(clause.List[0])), f.asserted(operand, clause.List[0], true)
		}
		if object, ok := f.Info.Implicits[clause].(*types.Var); ok {
			f.declare(object, value)
		}
		f.under(guards, clause.Body...)
	})
}
