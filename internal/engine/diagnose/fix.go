package diagnose

import (
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/abstainvet/abstainvet/internal/engine/flow"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// fix returns the repair of a fault that has exactly one, and otherwise nil.
func (d description) fix() *analysis.SuggestedFix {
	switch {
	case d.Kind == flow.Replaced && d.Value.Callee().Plays(summary.Errorf):
		return d.wrapWithVerb()
	case d.Kind == flow.Used && d.source.Model == nil:
		return d.addGuard()
	case d.Kind == flow.Watched && d.Watch.Guard != "":
		return d.returnEarly()
	}
	return nil
}

// wrapWithVerb turns the %v under which the abstention is printed into %w.
func (d description) wrapWithVerb() *analysis.SuggestedFix {
	call := d.Value
	format, ok := call.Site.Exprs[0].(*ast.BasicLit)
	if !ok || call.Site.Spread {
		return nil
	}
	var edits [][]analysis.TextEdit
	for _, verb := range flow.Verbs(format.Value, "vs") {
		i := verb.Operand + 1
		if i >= call.Site.Written || call.Site.Exprs[i] == nil || !d.isAbstention(call.Args[i]) {
			continue
		}
		at := format.Pos() + token.Pos(verb.Offset)
		edit := []analysis.TextEdit{{Pos: at, End: at + 1, NewText: []byte("w")}}
		if end := call.Site.Exprs[i].End(); d.Index.Kind(call.Args[i].Type) == index.Abstention {
			edit = append(edit, analysis.TextEdit{Pos: end, End: end, NewText: []byte(".Err()")})
		}
		edits = append(edits, edit)
	}
	if len(edits) != 1 {
		return nil
	}
	return &analysis.SuggestedFix{Message: "Wrap it with %w", TextEdits: edits[0]}
}

// isAbstention says whether v is the source's abstention or error, and not a text made from it.
func (d description) isAbstention(v *ssa.Value) bool {
	kind := d.Index.Kind(v.Type)
	opaque := func(v *ssa.Value) bool {
		return v.Callee().Plays(summary.NewError) || v.Callee().Plays(summary.Render)
	}
	return (kind == index.Error || kind == index.Abstention) && ssa.Any(v.Inputs(opaque), func(v *ssa.Value) bool { return v == d.source.Root })
}

// addGuard tests the abstention straight after the call that gives it, and carries it out.
// An abstention that is already tested somewhere is left to the user, who meant something by that test.
func (d description) addGuard() *analysis.SuggestedFix {
	call, _ := d.Value.ResultOf()
	if call == nil || call == d.Value {
		return nil
	}
	path := d.enclosing(call.Node)
	if len(path) < 3 {
		return nil
	}
	assign, ok := path[1].(*ast.AssignStmt)
	last := call.Site.Signature.Results().Len() - 1
	if !ok || len(assign.Lhs) != last+1 || !d.endsLine(assign, path[2]) || isTested(call, last) || d.At.Pos() < assign.End() {
		return nil
	}
	kind := d.Index.Kind(call.Site.Signature.Results().At(last).Type())
	signal, ok := assign.Lhs[last].(*ast.Ident)
	function := path[slices.IndexFunc(path, func(n ast.Node) bool { return typeOfFunc(n) != nil || n == path[len(path)-1] })]
	if !ok || kind != index.Abstention && kind != index.Error || typeOfFunc(function) == nil {
		return nil
	}
	var edits []analysis.TextEdit
	variable := signal.Name
	if variable == "_" {
		if variable = freeName(path[len(path)-2], assign, kind); assign.Tok != token.DEFINE || variable == "" {
			return nil
		}
		edits = append(edits, analysis.TextEdit{Pos: signal.Pos(), End: signal.End(), NewText: []byte(variable)})
	}
	results := d.carrying(typeOfFunc(function), variable, kind)
	if results == "" {
		return nil
	}
	return &analysis.SuggestedFix{
		Message:   "Test " + variable + " and carry it out",
		TextEdits: append(edits, d.insertGuard(assign.End(), d.Fset.PositionFor(assign.Pos(), false).Column-1, variable+" != nil", "return "+results)),
	}
}

func isTested(call *ssa.Value, result int) bool {
	return slices.ContainsFunc(call.Uses, func(v *ssa.Value) bool {
		return v.Op == ssa.Field && v.Index == result && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
			return use.NilTest() == v || use.Op == ssa.Phi || use.Op == ssa.Call && !use.Callee().Plays(summary.Carry)
		})
	})
}

// enclosing returns n and the nodes around it, innermost first.
func (d description) enclosing(n ast.Node) []ast.Node {
	for _, file := range d.Files {
		if file.FileStart <= n.Pos() && n.Pos() < file.FileEnd {
			path, _ := astutil.PathEnclosingInterval(file, n.Pos(), n.End())
			return path
		}
	}
	return nil
}

func typeOfFunc(n ast.Node) *ast.FuncType {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return n.Type
	case *ast.FuncLit:
		return n.Type
	}
	return nil
}

// endsLine says whether a statement stands in a list, with nothing but a comment after it on its line.
func (d description) endsLine(s ast.Stmt, parent ast.Node) bool {
	var list []ast.Stmt
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	i := slices.Index(list, s)
	return i >= 0 && i+1 < len(list) && d.line(list[i+1].Pos()) > d.line(s.End())
}

func (d description) line(pos token.Pos) int { return d.Fset.PositionFor(pos, false).Line }

// freeName returns a name for the abstention that the declaration does not use yet, and that no other fix in it will choose.
func freeName(decl ast.Node, assign *ast.AssignStmt, kind index.Kind) string {
	short, suffix := "abs", "Abs"
	if kind == index.Error {
		short, suffix = "err", "Err"
	}
	uses, blanks := map[string]bool{}, 0
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.Ident:
			uses[n.Name] = true
		case *ast.AssignStmt:
			if id, ok := n.Lhs[len(n.Lhs)-1].(*ast.Ident); ok && id.Name == "_" {
				blanks++
			}
		}
	}
	if !uses[short] && blanks == 1 {
		return short
	}
	if value, ok := assign.Lhs[0].(*ast.Ident); ok && value.Name != "_" && !uses[value.Name+suffix] {
		return value.Name + suffix
	}
	return ""
}

// carrying spells the results that carry the variable out of a function, or returns "" if its last result cannot.
func (d description) carrying(function *ast.FuncType, variable string, kind index.Kind) string {
	var declared []ast.Expr
	if function.Results != nil {
		for _, field := range function.Results.List {
			declared = append(declared, slices.Repeat([]ast.Expr{field.Type}, max(len(field.Names), 1))...)
		}
	}
	if len(declared) == 0 {
		return ""
	}
	var results []string
	for _, e := range declared[:len(declared)-1] {
		results = append(results, d.zeroOf(e))
	}
	last := declared[len(declared)-1]
	outcome, generic := last.(*ast.IndexExpr)
	switch t := d.Info.TypeOf(last); {
	case d.Index.Kind(t) == kind && (kind == index.Abstention || types.IsInterface(t)):
	case kind == index.Abstention && types.Identical(t, types.Universe.Lookup("error").Type()):
		variable += ".Err()"
	case kind == index.Abstention && d.Index.Kind(t) == index.Outcome && generic && strings.HasSuffix(types.ExprString(outcome.X), "Outcome") && t == types.Unalias(t):
		qualifier := strings.TrimSuffix(types.ExprString(outcome.X), "Outcome")
		variable = fmt.Sprintf("%sAbstain[%s](%s)", qualifier, d.spell(outcome.Index), variable)
	default:
		return ""
	}
	return strings.Join(append(results, variable), ", ")
}

func (d description) zeroOf(e ast.Expr) string {
	t := d.Info.TypeOf(e)
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return "*new(" + d.spell(e) + ")"
	}
	if ssa.Zero(t) != nil || ssa.Nillable(t) {
		return zero(t)
	}
	return d.spell(e) + "{}"
}

// spell prints a type in full, struct tags included.
func (d description) spell(e ast.Expr) string {
	var text strings.Builder
	_ = printer.Fprint(&text, d.Fset, e) // a Builder does not fail
	return text.String()
}

// insertGuard puts an if statement on the line after that of pos.
func (d description) insertGuard(pos token.Pos, depth int, condition, body string) analysis.TextEdit {
	at, indent := d.Fset.File(pos).LineStart(d.line(pos)+1), strings.Repeat("\t", depth)
	return analysis.TextEdit{Pos: at, End: at, NewText: fmt.Appendf(nil, "%[1]sif %s {\n%[1]s\t%[3]s\n%[1]s}\n", indent, condition, body)}
}

// returnEarly skips a check of the one value that a request is about, while that is unknown.
func (d description) returnEarly() *analysis.SuggestedFix {
	value := d.source.Value()
	if value.Op != ssa.Field || value.Args[0].Op != ssa.Param || !slices.Contains(d.Watch.GuardFields, value.Object.Name()) {
		return nil
	}
	request := value.Args[0].Object
	path := d.enclosing(value.Node)
	decl, ok := path[len(path)-2].(*ast.FuncDecl)
	if !ok || decl.Type.Results != nil || request.Pos() > decl.Body.Pos() || d.line(decl.Body.List[0].Pos()) == d.line(decl.Body.Lbrace) {
		return nil
	}
	condition := fmt.Sprintf("%s.%s.%s()", request.Name(), value.Object.Name(), d.Watch.Guard)
	return &analysis.SuggestedFix{
		Message:   "Return early if " + condition,
		TextEdits: []analysis.TextEdit{d.insertGuard(decl.Body.Lbrace, 1, condition, "return")},
	}
}
