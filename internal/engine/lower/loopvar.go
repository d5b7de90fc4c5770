package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// Before Go 1.22 all the turns of a loop share its variables, so a pointer or a closure that
// one turn makes sees the elements of the later turns:
//
//	for _, s := range scores {
//		if s.OK {
//			go func() { use(s.V) }() // s may be the next score by now
//		}
//	}

// sharesLoopVariables says whether the file that a statement stands in is of a language version before Go 1.22.
func (b *builder) sharesLoopVariables(s ast.Stmt) bool {
	for file, v := range b.info.FileVersions {
		if file.FileStart <= s.Pos() && s.Pos() < file.FileEnd {
			return version.IsValid(v) && version.Compare(v, "go1.22") < 0
		}
	}
	return false
}

// shareLoopVariables declares ahead of a range loop those of its variables that its turns share and that may abstain.
func (b *builder) shareLoopVariables(s *ast.RangeStmt) {
	for _, e := range []ast.Expr{s.Key, s.Value} {
		id, _ := e.(*ast.Ident)
		object, ok := b.info.Defs[id].(*types.Var)
		if !ok || id.Name == "_" || !b.know.Watches(object.Type()) || !b.sharesLoopVariables(s) {
			continue
		}
		if b.shared == nil {
			b.shared = map[*types.Var]bool{}
		}
		b.shared[object], b.assigned[object] = true, replaced
		b.declare(object, b.zero(object.Type(), id))
	}
}

// postStatement lowers the third clause of a for statement. From Go 1.22 on it works on copies of the loop's variables, to which nothing points.
func (b *builder) postStatement(s *ast.ForStmt) {
	if init, ok := s.Init.(*ast.AssignStmt); !ok || init.Tok != token.DEFINE || b.sharesLoopVariables(s) {
		b.statement(s.Post, "")
		return
	}
	aliases := b.aliases
	b.aliases = map[*types.Var][]alias{}
	b.statement(s.Post, "")
	b.aliases = aliases
}

// anyTurn returns the value of a shared variable on some turn of which nothing is known.
func (b *builder) anyTurn(object *types.Var, node ast.Node) *ssa.Value {
	v := b.emit(ssa.Opaque, object.Type(), node)
	v.Object, v.Name = object, &ast.Ident{Name: object.Name()}
	return v
}

// onLaterTurn lowers the run of a closure, which may be nil, that starts at any time after it is made.
func (b *builder) onLaterTurn(lit *ast.FuncLit, run func()) {
	now := map[*variable]*ssa.Value{}
	if lit != nil && b.shared != nil {
		for _, object := range captures(lit, b.info) {
			if v := b.variable(object); b.shared[object] {
				now[v] = b.read(v)
				b.write(v, b.anyTurn(object, lit))
			}
		}
	}
	run()
	for v, current := range now {
		b.write(v, current)
	}
}
