package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

func (b *builder) statements(list []ast.Stmt) {
	for _, s := range list {
		b.statement(s, "")
	}
}

func (b *builder) statement(s ast.Stmt, label string) {
	switch s := s.(type) {
	case *ast.BlockStmt:
		b.statements(s.List)
	case *ast.ExprStmt:
		b.expr(s.X)
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && s.Decl.(*ast.GenDecl).Tok == token.VAR {
				b.declaration(spec)
			}
		}
	case *ast.AssignStmt:
		b.assignment(s)
	case *ast.IncDecStmt:
		one := b.zero(b.info.TypeOf(s.X), s)
		one.Constant = constant.MakeInt64(1)
		b.operate(s.X, token.ADD+(s.Tok-token.INC), func() *ssa.Value { return one }, s)
	case *ast.SendStmt:
		b.send(s)()
	case *ast.GoStmt:
		b.spawn(s)
	case *ast.DeferStmt:
		b.postpone(s)
	case *ast.ReturnStmt:
		b.leave(s, b.operands(s.Results, len(b.frame.results)))
	case *ast.LabeledStmt:
		if b.frame.jumps {
			b.fallInto(b.label(s.Label.Name))
		}
		b.statement(s.Stmt, s.Label.Name)
	case *ast.BranchStmt:
		b.jump(b.destination(s))
		b.leadNowhere()
	case *ast.IfStmt:
		b.ifStatement(s)
	case *ast.ForStmt:
		b.forStatement(s, label)
	case *ast.RangeStmt:
		b.rangeStatement(s, label)
	case *ast.SwitchStmt:
		b.switchStatement(s, label)
	case *ast.TypeSwitchStmt:
		b.typeSwitch(s, label)
	case *ast.SelectStmt:
		b.selectStatement(s, label)
	case nil, *ast.EmptyStmt:
	default:
		panic(unknownForm(s))
	}
}

func (b *builder) declaration(spec *ast.ValueSpec) {
	if len(spec.Values) == 0 {
		for _, name := range spec.Names {
			b.assign(name, b.zero(b.info.TypeOf(spec.Type), name), spec)
		}
		return
	}
	if len(spec.Names) == 1 && b.bindLiteral(spec.Names[0], spec.Values[0]) {
		return
	}
	for i, v := range b.operands(spec.Values, len(spec.Names)) {
		b.assign(spec.Names[i], v, spec)
	}
}

func (b *builder) assignment(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		b.operate(s.Lhs[0], token.ADD+(s.Tok-token.ADD_ASSIGN), func() *ssa.Value { return b.expr(s.Rhs[0]) }, s)
		return
	}
	if len(s.Lhs) == 1 && b.bindLiteral(s.Lhs[0], s.Rhs[0]) {
		return
	}
	for i, v := range b.operands(s.Rhs, len(s.Lhs)) {
		b.assign(s.Lhs[i], v, s)
	}
}

// A ClosureKeeper is [Knowledge] under which a closure in a variable stays a value, and does not run in line where it is called.
type ClosureKeeper interface{ KeepsClosures() }

// bindLiteral keeps a closure with the variable that it initialises, so that each call can run it in line.
func (b *builder) bindLiteral(lhs, rhs ast.Expr) bool {
	id, _ := lhs.(*ast.Ident)
	object, declared := b.info.Defs[id].(*types.Var)
	lit, ok := ast.Unparen(rhs).(*ast.FuncLit)
	if _, keeps := b.know.(ClosureKeeper); keeps || !ok {
		return false
	}
	if !declared || id.Name == "_" || b.assigned[object] != unchanged {
		return false
	}
	b.variable(object).literal = lit
	return true
}

func (b *builder) assign(lhs ast.Expr, v *ssa.Value, node ast.Node) {
	id, _ := ast.Unparen(lhs).(*ast.Ident)
	if id != nil && id.Name == "_" {
		return
	}
	if _, named := v.Name.(*ast.Ident); !named || v.Op == ssa.Const {
		v.Name = lhs
	}
	if object, ok := b.info.Defs[id].(*types.Var); ok && !ssa.IsGlobal(object) && !b.shared[object] {
		b.declare(object, v)
		return
	}
	p := b.place(lhs)
	b.store(p, v, node)
	b.updateAliases(p.root, node)
}

func (b *builder) operate(target ast.Expr, op token.Token, operand func() *ssa.Value, node ast.Node) {
	p := b.place(target)
	y := operand()
	x := b.load(p)
	v := b.binary(op, x, y, b.info.TypeOf(target), node)
	if v.Name = target; x.Name == nil {
		x.Name = target
	}
	b.store(p, v, node)
}

// send evaluates the operands, and returns what does the sending.
func (b *builder) send(s *ast.SendStmt) func() {
	p := b.place(s.Chan)
	v := b.expr(s.Value)
	return func() {
		channel := b.load(p)
		if channel.Name == nil {
			channel.Name = s.Chan
		}
		b.emit(ssa.Send, nil, s, channel, v)
		if p.root.fresh && len(p.steps) == 0 {
			b.write(p.root, b.emit(ssa.Insert, channel.Type, s, channel, v))
		}
	}
}
