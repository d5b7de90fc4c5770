package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"unicode/utf8"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A Description is a diagnostic on its way to words.
type Description struct {
	Writer
	Diagnostic
	Source *event.Source // nil for a fault that a Scan found
}

// Subject is the user's name for the source: "bureau.Score".
func (d Description) Subject() string {
	if root := d.Source.Root; root.Op == ssa.Call {
		return Callee(root)
	}
	return NameOf(d.Source.Value())
}

// When says what the run supposed: "when bureau.Score abstains".
func (d Description) When() string {
	switch m := d.Source.Model; {
	case m == nil:
		return fmt.Sprintf("when %s abstains", d.Subject())
	case m.IsEnum():
		return fmt.Sprintf("when %s is %s", NameOf(d.Source.Value()), m.States[d.Source.State].Name)
	}
	return fmt.Sprintf("when %s has no value", NameOf(d.Source.Value()))
}

// SourceLine is the line at which the source stands.
func (d Description) SourceLine() int { return d.Fset.Position(d.sourcePos()).Line }

func (d Description) sourcePos() token.Pos {
	if v := d.Source.Value(); d.Source.Root.Op != ssa.Call && v.Node != nil {
		return v.Pos()
	}
	return d.Source.Root.Pos()
}

func (d Description) comesFrom() string {
	if d.Source == nil {
		return ""
	}
	from := d.Subject()
	switch root, v := d.Source.Root, d.Source.Value(); {
	case root.Op == ssa.Param:
		return "it comes from the parameter " + root.Object.Name()
	case root.Op == ssa.Next:
		from = "the range over " + Spell(root.Node)
	case root.Op != ssa.Call && v.Node != nil:
		from = Spell(v.Node)
	}
	return fmt.Sprintf("it comes from %s at line %d", from, d.SourceLine())
}

// spellLimit is the length past which an expression is cut short.
const spellLimit = 48

// Spell gives an expression as the user wrote it, on one line.
func Spell(n ast.Node) string {
	e, ok := n.(ast.Expr)
	if !ok {
		return "the value"
	}
	text := strings.Join(strings.Fields(types.ExprString(e)), " ")
	if fits(text) {
		return text
	}
	return shorten(e, text)
}

func fits(text string) bool { return utf8.RuneCountInString(text) <= spellLimit }

// shorten leaves out the parts of an expression that do not name the value that is meant:
// the start of a chain of fields, and the arguments of a call unless there is only one.
func shorten(e ast.Expr, text string) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		switch len(e.Args) {
		case 0:
			return Spell(e.Fun) + "()"
		case 1:
			if namesValue(e.Args[0]) {
				return Spell(e.Fun) + "(" + Spell(e.Args[0]) + ")"
			}
		}
		return Spell(e.Fun) + "(…)"
	case *ast.SelectorExpr:
		chain := Spell(e.X) + "." + e.Sel.Name
		// The last two names stay: they may be a field and the method that reads it.
		for !fits(chain) && strings.Count(chain, ".") > 1 {
			_, chain, _ = strings.Cut(chain, ".")
			chain = "…" + chain
		}
		return chain
	case *ast.IndexExpr:
		return Spell(e.X) + "[…]"
	case *ast.StarExpr:
		return "*" + Spell(e.X)
	case *ast.UnaryExpr:
		return e.Op.String() + Spell(e.X)
	case *ast.BinaryExpr:
		return Spell(e.X) + " " + e.Op.String() + " …"
	case *ast.Ident:
		return e.Name
	}
	return string([]rune(text)[:spellLimit]) + "…"
}

// namesValue says whether an argument is a variable or a field, or reads one.
func namesValue(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return true
	case *ast.CallExpr:
		return len(e.Args) == 0 || len(e.Args) == 1 && namesValue(e.Args[0])
	}
	return false
}

// NameOf gives the variable that holds a value, or else its expression.
func NameOf(v *ssa.Value) string {
	switch {
	case v == nil:
		return "the value"
	case v.Name != nil:
		return Spell(v.Name)
	case v.Object != nil:
		return v.Object.Name()
	case v.Op == ssa.Field:
		return "the result of " + Callee(v.Root())
	case v.Op == ssa.Phi:
		for leaf := range v.Leaves() {
			if leaf.Name != nil {
				return NameOf(leaf)
			}
		}
	}
	return Spell(v.Node)
}

// Literal names a value by what it is, and not by the variable that it went to: "650", for "score = 650".
func Literal(v *ssa.Value) string {
	if v == nil {
		return "a value"
	}
	e, isExpr := v.Node.(ast.Expr)
	switch {
	case v.Op == ssa.Const && isImplicit(v) && v.Constant != nil:
		return v.Constant.String()
	case v.Op == ssa.Const && isImplicit(v):
		return Zero(v.Type)
	case isExpr && v.Op != ssa.Field:
		return Spell(e)
	}
	return NameOf(v)
}

// isImplicit says whether nobody wrote the constant: it is the zero of "var n int", or the false of "a && b".
func isImplicit(k *ssa.Value) bool {
	switch e := k.Node.(type) {
	case *ast.BinaryExpr:
		return e.Op == token.LAND || e.Op == token.LOR
	case *ast.Ident:
		return k.Constant == nil
	case ast.Expr:
		return false
	}
	return true
}

// Zero names the zero value of a type.
func Zero(t types.Type) string {
	if c := ssa.Zero(t); c != nil {
		return c.String()
	}
	if _, generic := types.Unalias(t).(*types.TypeParam); !generic && ssa.Nillable(t) {
		return "nil"
	}
	return "the zero value"
}

// Callee gives the function of a call as the user wrote it.
func Callee(v *ssa.Value) string {
	call, ok := v.Node.(*ast.CallExpr)
	if !ok {
		return Spell(v.Node)
	}
	if _, literal := ast.Unparen(call.Fun).(*ast.FuncLit); literal {
		return "the closure"
	}
	return Spell(call.Fun)
}
