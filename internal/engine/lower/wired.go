package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// Wiring tells the lowering what only the whole program shows.
type Wiring interface {
	// Retarget gives a call the summary of its targets. pos is its opening parenthesis, or the start of an argument that the callee calls.
	// It says whether a parameter that is called has now been accounted for, and is no longer a callback.
	Retarget(site *ssa.Site, pos token.Pos, args []ast.Expr) (settled bool)

	// Answer returns the constant that an expression such as tool.ReadOnly() is known to give, or nil.
	Answer(ast.Expr) constant.Value

	// Carries says whether the error that is received at pos may carry an abstention.
	Carries(pos token.Pos) bool
}

func (b *builder) retarget(site *ssa.Site, pos token.Pos, args []ast.Expr) {
	if b.wiring == nil || !b.wiring.Retarget(site, pos, args) {
		return
	}
	if b.settled == nil {
		b.settled = map[*ssa.Value]*ssa.Value{}
	}
	param := site.Func
	if b.settled[param] == nil {
		at := b.at
		b.at = b.entry
		v := b.float(ssa.Opaque, param.Type, param.Node)
		v.Object, v.Name, b.at = param.Object, param.Name, at
		b.entry.Instrs = append([]*ssa.Value{v}, b.entry.Instrs...)
		b.settled[param] = v
	}
	site.Func = b.settled[param]
}

// received notes whether the error that v takes from a channel may carry.
func (b *builder) received(v *ssa.Value, pos token.Pos) *ssa.Value {
	v.Carries = b.wiring != nil && b.wiring.Carries(pos)
	return v
}

// answer returns the constant that the wiring gives an expression, or nil.
func (b *builder) answer(e ast.Expr, t types.Type) *ssa.Value {
	if b.wiring == nil {
		return nil
	}
	value := b.wiring.Answer(e)
	if value == nil {
		return nil
	}
	c := b.zero(t, e)
	c.Constant, b.answered = value, true
	return c
}

// decided returns the truth of a condition that an answer has made constant.
func (b *builder) decided(cond *ssa.Value) (truth, ok bool) {
	switch {
	case !b.answered:
	case cond.Op == ssa.Const && cond.Constant != nil && cond.Constant.Kind() == constant.Bool:
		return constant.BoolVal(cond.Constant), true
	case cond.Op == ssa.Not:
		truth, ok = b.decided(cond.Args[0])
		return !truth, ok
	case cond.IsComparison():
		if x, y := cond.Args[0].Constant, cond.Args[1].Constant; x != nil && y != nil && ssa.Comparable(x, y) {
			return constant.Compare(x, cond.Token, y), true
		}
	}
	return false, false
}

// nextTurn returns where the end of a loop's body leads.
func (b *builder) nextTurn(loop ast.Stmt, header, done *ssa.Block) *ssa.Block {
	if b.runsOnce(loop) {
		return done
	}
	return header
}

// runsOnce says whether an answer has left a loop with one turn, as it does here for a tool that is not read-only:
//
//	attempts := 1
//	if tool.ReadOnly() {
//		attempts = 3
//	}
//	for range attempts {
//
// It is asked where the loop begins.
func (b *builder) runsOnce(loop ast.Stmt) bool {
	if b.wiring == nil || !b.answered && !b.answersBound(loop) {
		return false
	}
	switch loop := loop.(type) {
	case *ast.RangeStmt:
		n, ok := b.integer(loop.X)
		return ok && n <= 1
	case *ast.ForStmt:
		cond, _ := loop.Cond.(*ast.BinaryExpr)
		step, _ := loop.Post.(*ast.IncDecStmt)
		if cond == nil || step == nil || step.Tok != token.INC || types.ExprString(step.X) != types.ExprString(cond.X) {
			return false
		}
		first, ok := b.integer(cond.X)
		limit, bounded := b.integer(cond.Y)
		return ok && bounded && (cond.Op == token.LSS && limit <= first+1 || cond.Op == token.LEQ && limit <= first)
	}
	return false
}

// answersBound says whether the wiring gives the bound in a loop's condition, which has not been evaluated yet.
func (b *builder) answersBound(loop ast.Stmt) bool {
	counted, ok := loop.(*ast.ForStmt)
	if !ok {
		return false
	}
	cond, ok := counted.Cond.(*ast.BinaryExpr)
	return ok && b.wiring.Answer(cond.Y) != nil
}

// integer returns the value of a variable that holds a constant, or of an expression that the wiring answers.
func (b *builder) integer(e ast.Expr) (int64, bool) {
	value := b.wiring.Answer(e)
	if _, ok := e.(*ast.Ident); ok {
		value = b.expr(e).Value()
	}
	if value != nil && value.Kind() == constant.Int {
		return constant.Int64Val(value)
	}
	return 0, false
}
