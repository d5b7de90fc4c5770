package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A target is where break, continue and fallthrough lead inside one statement.
type target struct {
	label           string
	stmt            ast.Stmt
	done, next, own *ssa.Block // own is the next clause
}

func (b *builder) within(t target, body []ast.Stmt) {
	b.frame.targets = append(b.frame.targets, t)
	b.statements(body)
	b.frame.targets = b.frame.targets[:len(b.frame.targets)-1]
}

func (b *builder) label(name string) *ssa.Block {
	for _, l := range b.frame.labels {
		if l.label == name {
			return l.next
		}
	}
	block := b.open()
	b.frame.labels = append(b.frame.labels, target{label: name, next: block})
	return block
}

func (b *builder) destination(s *ast.BranchStmt) *ssa.Block {
	if s.Tok == token.GOTO {
		return b.label(s.Label.Name)
	}
	for _, t := range slices.Backward(b.frame.targets) {
		switch {
		case s.Label != nil && s.Label.Name != t.label:
		case s.Tok == token.BREAK:
			return t.done
		case s.Tok == token.FALLTHROUGH:
			return t.own
		case t.next != nil:
			return t.next
		}
	}
	panic("a branch statement has no target")
}

func (b *builder) ifStatement(s *ast.IfStmt) {
	b.statement(s.Init, "")
	then, otherwise, done := newBlock(), newBlock(), newBlock()
	b.condition(s.Cond, then, otherwise)
	b.at = then
	b.statements(s.Body.List)
	b.merge(done)
	b.at = otherwise
	b.statement(s.Else, "")
	b.merge(done)
	b.at = done
}

// merge jumps, unless nothing reaches the current block.
func (b *builder) merge(to *ssa.Block) {
	if b.mayBeReached() {
		b.jump(to)
	}
}

func (b *builder) forStatement(s *ast.ForStmt, label string) {
	b.statement(s.Init, "")
	header, body, next, done := b.open(), newBlock(), newBlock(), newBlock()
	again := b.nextTurn(s, header, done)
	b.fallInto(header)
	if s.Cond != nil {
		b.condition(s.Cond, body, done)
	} else {
		b.jump(body)
	}
	b.at = body
	b.within(target{label: label, stmt: s, done: done, next: next}, s.Body.List)
	b.merge(next)
	b.at = next
	b.postStatement(s)
	b.jump(again)
	b.seal(header)
	b.at = done
}

func (b *builder) rangeStatement(s *ast.RangeStmt, label string) {
	over := b.expr(s.X)
	b.shareLoopVariables(s)
	header, body, next, done := b.open(), newBlock(), newBlock(), newBlock()
	again := b.nextTurn(s, header, done)
	b.fallInto(header)
	b.branch(ssa.Range, over, s.X, body, done)
	b.at = body
	pair := b.split(b.received(b.emit(ssa.Next, members(b.info.TypeOf(s.X)), s.X, over), s.X.Pos()))
	for i, lhs := range []ast.Expr{s.Key, s.Value} {
		if lhs != nil && i < len(pair) {
			pair[i].Node = lhs
			b.assign(lhs, pair[i], s)
		}
	}
	b.within(target{label: label, stmt: s, done: done, next: next}, s.Body.List)
	b.merge(next)
	b.at = next
	b.jump(again)
	b.seal(header)
	b.at = done
}

// members returns the types of the range variables.
func members(over types.Type) *types.Tuple {
	index := types.Typ[types.Int]
	switch t := core(over).(type) {
	case *types.Pointer:
		return members(t.Elem())
	case *types.Slice:
		return tuple(index, t.Elem())
	case *types.Array:
		return tuple(index, t.Elem())
	case *types.Map:
		return tuple(t.Key(), t.Elem())
	case *types.Chan:
		return tuple(t.Elem())
	case *types.Signature:
		if yield := core(t.Params().At(0).Type()).(*types.Signature); yield.Params() != nil {
			return yield.Params()
		}
	}
	return tuple(index, types.Typ[types.Rune])
}

func tuple(members ...types.Type) *types.Tuple {
	vars := make([]*types.Var, len(members))
	for i, t := range members {
		vars[i] = types.NewParam(token.NoPos, nil, "", t)
	}
	return types.NewTuple(vars...)
}

// clauses lowers a switch. test branches on one expression of a clause, and enter begins a clause's body.
func (b *builder) clauses(s ast.Stmt, body *ast.BlockStmt, label string,
	test func(clause *ast.CaseClause, e ast.Expr, yes, no *ssa.Block), enter func(*ast.CaseClause),
) {
	done := newBlock()
	bodies := make([]*ssa.Block, len(body.List)+1)
	otherwise := done
	for i, clause := range body.List {
		clause := clause.(*ast.CaseClause)
		bodies[i] = newBlock()
		if clause.List == nil {
			otherwise = bodies[i]
		}
		for _, e := range clause.List {
			next := newBlock()
			test(clause, e, bodies[i], next)
			b.at = next
		}
	}
	b.jump(otherwise)
	for i, clause := range body.List {
		b.at = bodies[i]
		enter(clause.(*ast.CaseClause))
		b.within(target{label: label, stmt: s, done: done, own: bodies[i+1]}, clause.(*ast.CaseClause).Body)
		b.merge(done)
	}
	b.at = done
}

func (b *builder) switchStatement(s *ast.SwitchStmt, label string) {
	b.statement(s.Init, "")
	tag := b.each(s.Tag)
	b.clauses(s, s.Body, label, func(_ *ast.CaseClause, e ast.Expr, yes, no *ssa.Block) {
		switch {
		case s.Tag == nil:
			b.condition(e, yes, no)
		case tag[0].Op == ssa.Const && types.Identical(core(tag[0].Type), boolean) && !tag[0].IsZero():
			b.condition(e, yes, no)
		default:
			b.branch(ssa.If, b.binary(token.EQL, tag[0], b.expr(e), boolean, s.Tag), e, yes, no)
		}
	}, func(*ast.CaseClause) {})
}

func (b *builder) typeSwitch(s *ast.TypeSwitchStmt, label string) {
	b.statement(s.Init, "")
	var guard ast.Expr
	switch assign := s.Assign.(type) {
	case *ast.ExprStmt:
		guard = assign.X
	case *ast.AssignStmt:
		guard = assign.Rhs[0]
	}
	subject := b.expr(ast.Unparen(guard).(*ast.TypeAssertExpr).X)
	narrowed := map[*ast.CaseClause]*ssa.Value{}
	b.clauses(s, s.Body, label, func(clause *ast.CaseClause, e ast.Expr, yes, no *ssa.Block) {
		if b.info.Types[e].IsNil() {
			b.branch(ssa.If, b.binary(token.EQL, subject, b.expr(e), boolean, e), e, yes, no)
			return
		}
		t := b.info.TypeOf(e)
		pair := b.split(b.assert(subject, t, tuple(t, boolean), guard))
		if len(clause.List) == 1 {
			narrowed[clause] = pair[0]
		}
		b.branch(ssa.If, pair[1], e, yes, no)
	}, func(clause *ast.CaseClause) {
		if object, ok := b.info.Implicits[clause].(*types.Var); ok {
			v := narrowed[clause]
			if v == nil {
				v = subject
			} else {
				v.Name = &ast.Ident{Name: object.Name()}
			}
			b.declare(object, v)
		}
	})
}

func (b *builder) selectStatement(s *ast.SelectStmt, label string) {
	actions := make([]func(), len(s.Body.List))
	for i, clause := range s.Body.List {
		switch comm := clause.(*ast.CommClause).Comm.(type) {
		case *ast.SendStmt:
			actions[i] = b.send(comm)
		case *ast.ExprStmt:
			actions[i] = b.receive(comm.X, nil, comm)
		case *ast.AssignStmt:
			actions[i] = b.receive(comm.Rhs[0], comm.Lhs, comm)
		default:
			actions[i] = func() {}
		}
	}
	choice, done := b.at, newBlock()
	for i, clause := range s.Body.List {
		b.at = choice
		b.fallInto(newBlock())
		actions[i]()
		b.within(target{label: label, stmt: s, done: done}, clause.(*ast.CommClause).Body)
		b.merge(done)
	}
	b.at = done
}

// receive evaluates the channel of a select case, and returns what does the receiving.
func (b *builder) receive(e ast.Expr, lhs []ast.Expr, node ast.Node) func() {
	channel := b.expr(ast.Unparen(e).(*ast.UnaryExpr).X)
	return func() {
		v := b.received(b.emit(ssa.Receive, b.info.TypeOf(e), e, channel), ast.Unparen(e).Pos())
		v.InSelect = true
		for i, part := range b.split(v) {
			if i < len(lhs) {
				b.assign(lhs[i], part, node)
			}
		}
	}
}
