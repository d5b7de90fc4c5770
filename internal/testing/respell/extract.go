package respell

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
)

// extractPredicate turns a comparison of an abstention or an error with nil into a call of a helper.
func extractPredicate(fn *function) []change {
	return each(fn, func(e *ast.BinaryExpr) change {
		tested := fn.info.TypeOf(e.X)
		typ, ok := fn.spell(tested)
		if !ok || !fn.info.Types[e.Y].IsNil() || !slices.Contains([]string{"error", "*" + blackbox.Runtime + ".Abstention"}, tested.String()) {
			return nil
		}
		return func() {
			name := fn.helperName()
			fn.replace(e, name+"("+fn.text(e.X)+")")
			fn.addHelper(name + "(x " + typ + ") bool {\nreturn x " + e.Op.String() + " nil\n}")
		}
	})
}

// extractResults moves the operands of one return statement into a helper.
func extractResults(fn *function) []change {
	if fn.marked() {
		return nil
	}
	return each(fn, func(stmt *ast.ReturnStmt) change {
		inClosure := contains(fn.decl.Body, func(lit *ast.FuncLit) bool { return lit.Pos() < stmt.Pos() && stmt.End() < lit.End() })
		if len(stmt.Results) == 0 || inClosure || fn.needsVariables(stmt) || fn.mayHoldPayloadType(stmt) ||
			!contains(stmt, func(*ast.CallExpr) bool { return true }) {
			return nil
		}
		return fn.extract(stmt, "{\n"+fn.text(stmt)+"\n}", func(call string) { fn.replace(stmt, "return "+call) })
	})
}

// mayHoldPayloadType says whether code has a value from a package with sentinel or declared types.
// A parameter of such a type is payload anew, so a helper would rightly be reported for using it untested.
func (fn *function) mayHoldPayloadType(code ast.Node) bool {
	return contains(code, func(e ast.Expr) bool {
		t := fn.info.TypeOf(e)
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		named, ok := types.Unalias(t).(*types.Named)
		return ok && fn.declaring[named.Obj().Pkg()]
	})
}

// needsVariables says whether code could tell a variable from a copy of it.
func (f *file) needsVariables(code ast.Node) bool {
	return contains(code, func(e ast.Expr) bool {
		switch e := e.(type) {
		case *ast.FuncLit:
			return true
		case *ast.UnaryExpr:
			return e.Op == token.AND
		case *ast.SliceExpr:
			_, isArray := f.info.TypeOf(e.X).Underlying().(*types.Array)
			return isArray
		case *ast.SelectorExpr:
			selection := f.info.Selections[e]
			return selection != nil && selection.Kind() == types.MethodVal &&
				types.NewMethodSet(selection.Recv()).Lookup(selection.Obj().Pkg(), e.Sel.Name) == nil
		case *ast.Ident:
			_, isFunc := f.info.TypeOf(e).(*types.Signature)
			_, isVar := f.info.Uses[e].(*types.Var)
			return isFunc && isVar // it may capture others, and as a parameter it is dispatched dynamically
		}
		return false
	})
}

// extractBody leaves only a call of a helper that has the old body.
func extractBody(fn *function) []change {
	// A declared type's own methods may read its payload, and a helper may not.
	if fn.marked() || fn.decl.Recv != nil && fn.mayHoldPayloadType(fn.decl.Recv) {
		return nil
	}
	c := fn.extract(fn.decl.Body, fn.text(fn.decl.Body), func(call string) {
		if fn.decl.Type.Results != nil {
			call = "return " + call
		}
		fn.replace(fn.decl.Body, "{\n"+call+"\n}")
	})
	if c == nil {
		return nil
	}
	return []change{c}
}

// extract declares a helper with the function's results, and the variables that code needs as its parameters.
// It returns nil if the helper would need a type or constant that only the function knows.
func (fn *function) extract(code ast.Node, body string, leave func(call string)) change {
	var params, args []string
	results, whole := fn.decl.Type.Results, code == fn.decl.Body
	for node := range ast.Preorder(code) {
		id, _ := node.(*ast.Ident)
		object := fn.info.Uses[id]
		if object == nil || !within(object.Pos(), fn.decl) || within(object.Pos(), code) || object == fn.info.Defs[fn.decl.Name] {
			continue
		}
		v, isVar := object.(*types.Var)
		typ, ok := fn.spell(object.Type())
		if !isVar || !ok || v.IsField() {
			return nil
		}
		if v.Kind() == types.ResultVar && !whole {
			return nil
		}
		if v.Kind() != types.ResultVar && !slices.Contains(args, id.Name) {
			params, args = append(params, id.Name+" "+typ), append(args, id.Name)
		}
	}
	if fn.decl.Type.TypeParams != nil {
		return nil
	}
	return func() {
		name, signature := fn.helperName(), "("+strings.Join(params, ", ")+") "
		if results != nil {
			signature += fn.text(results) + " "
		}
		leave(name + "(" + strings.Join(args, ", ") + ")")
		fn.addHelper(name + signature + body)
	}
}

func within(pos token.Pos, node ast.Node) bool { return node.Pos() <= pos && pos < node.End() }

func (fn *function) helperName() string { return Origin(fn.decl.Name.Name) + partMark + fn.suffix }

// addHelper gives the helper its case's label, so that a finding in it counts for the case.
func (fn *function) addHelper(afterFunc string) {
	label := "// bar:good"
	if fn.bad {
		label = "// bar:bad"
	}
	fn.addDecl(label + "\nfunc " + afterFunc)
}

func (f *file) addDecl(text string) { f.insert(f.syntax.FileEnd, "\n"+text+"\n") }

// spell writes a type as the top level of this file would, and says whether it can.
func (fn *function) spell(t types.Type) (string, bool) {
	ok := !contains(fn.decl.Body, func(*ast.TypeSpec) bool { return true })
	text := types.TypeString(t, func(pkg *types.Package) string {
		if pkg == fn.pkg {
			return ""
		}
		for _, spec := range fn.syntax.Imports {
			if name := fn.info.PkgNameOf(spec); name.Imported() == pkg {
				return name.Name()
			}
		}
		ok = false
		return pkg.Name()
	})
	return text, ok
}
