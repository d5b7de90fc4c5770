package degradation

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine"
)

// Gather reads the facts of a package. Tests and the runtime's own combinators have no rows.
func Gather(pkg engine.Package, directives *directive.Set, settings *config.Settings) Facts {
	var facts Facts
	if pkg.Types.Path() == runtimePath {
		return facts
	}
	forecloses := foreclosures(pkg.Types, directives, settings)
	for _, file := range pkg.Files {
		if strings.HasSuffix(place.Of(pkg.Fset, file.Package).File, "_test.go") && !settings.Tests {
			continue
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if fn, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
					head := Func{ID: fn.FullName(), Name: shortName(fn), Forecloses: forecloses[fn]}
					facts.Funcs = append(facts.Funcs, read(pkg, head, fn.Signature(), decl.Body)...)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) > 0 {
						name := "." + spec.Names[0].Name
						head := Func{ID: pkg.Types.Path() + name, Name: pkg.Types.Name() + name}
						facts.Funcs = append(facts.Funcs, read(pkg, head, nil, spec)...)
					}
				}
			}
		}
	}
	return facts
}

func foreclosures(pkg *types.Package, directives *directive.Set, settings *config.Settings) map[types.Object][]string {
	names := map[types.Object][]string{}
	for _, p := range slices.Concat(directives.Placed, settings.Foreclosures(pkg)) {
		if p.Kind == directive.Forecloses {
			names[p.Target] = append(names[p.Target], p.Name)
		}
	}
	return names
}

func shortName(fn *types.Func) string {
	name := strings.NewReplacer("(", "", ")", "", "*", "").Replace(fn.FullName())
	return fn.Pkg().Name() + strings.TrimPrefix(name, fn.Pkg().Path())
}

// A reader reads one top-level declaration.
type reader struct {
	engine.Package
	head   Func
	locals locals
	params map[*types.Var]Param
}

// read gives the declaration's own Func, then one for each literal that a variable holds.
func read(pkg engine.Package, head Func, signature *types.Signature, root ast.Node) []Func {
	r := reader{pkg, head, findLocals(pkg.Info, root), map[*types.Var]Param{}}
	funcs := []*Func{new(head)}
	if signature != nil {
		r.declare(head.ID, signature)
	}
	literals := map[ast.Node]*Func{}
	for node := range ast.Preorder(root) {
		if v := r.locals.holder(node); v != nil {
			literals[node] = &Func{ID: r.literalID(v), Name: head.Name, Forecloses: head.Forecloses}
			funcs = append(funcs, literals[node])
			r.declare(r.literalID(v), pkg.Info.TypeOf(node.(ast.Expr)).(*types.Signature))
		}
	}

	called := map[*ast.Ident]bool{}
	ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
		owner := funcs[0]
		for _, outer := range stack {
			if literals[outer] != nil {
				owner = literals[outer]
			}
		}
		switch node := node.(type) {
		case *ast.CallExpr:
			if callee := r.callee(node); callee != "" {
				called[calleeName(node)] = true
				owner.Calls = append(owner.Calls, Call{callee, r.args(node), r.placeOf(node)})
			}
		case *ast.Ident:
			if id := r.idOf(pkg.Info.Uses[node]); id != "" && !called[node] {
				owner.Calls = append(owner.Calls, Call{Callee: id, Place: place.Of(pkg.Fset, node.Pos())})
			}
		case *ast.ReturnStmt:
			for _, result := range node.Results {
				owner.Returns = append(owner.Returns, r.origins(result)...)
			}
			if node.Results == nil && signature != nil {
				for result := range signature.Results().Variables() {
					owner.Returns = append(owner.Returns, r.originsOfVar(result, node.Pos())...)
				}
			}
		}
		return true
	})

	all := make([]Func, len(funcs))
	for i, fn := range funcs {
		all[i] = *fn
	}
	return all
}

func (r reader) declare(id string, signature *types.Signature) {
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	for i, param := range params {
		r.params[param] = Param{id, i}
	}
}

func (r reader) literalID(v *types.Var) string {
	return fmt.Sprintf("%s$%s", r.head.ID, place.Of(r.Fset, v.Pos()))
}

func (r reader) callee(call *ast.CallExpr) string { return r.idOf(typeutil.Callee(r.Info, call)) }

// idOf identifies a function that may make, link or pass on an abstention, and gives "" for anything else.
func (r reader) idOf(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Var:
		if r.locals.literal(obj) != nil {
			return r.literalID(obj)
		}
	case *types.Func:
		if obj.Pkg() != nil && (obj.Pkg().Path() != runtimePath || makers[obj.FullName()] != nil) {
			return obj.Origin().FullName()
		}
	}
	return ""
}

// placeOf places a call at its callee's name, which tells the calls of a chain apart.
func (r reader) placeOf(call *ast.CallExpr) place.Place {
	return place.Of(r.Fset, calleeName(call).Pos())
}

func calleeName(call *ast.CallExpr) *ast.Ident {
	for fun := call.Fun; ; {
		switch e := ast.Unparen(fun).(type) {
		case *ast.IndexExpr:
			fun = e.X
		case *ast.IndexListExpr:
			fun = e.X
		case *ast.SelectorExpr:
			return e.Sel
		default:
			name, _ := e.(*ast.Ident)
			return name
		}
	}
}

// args gives one Arg for each parameter, so the values of a variadic one share theirs.
func (r reader) args(call *ast.CallExpr) []Arg {
	var args []Arg
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := r.Info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			args = append(args, r.arg(selector.X))
		}
	}
	signature := r.Info.TypeOf(call.Fun).Underlying().(*types.Signature)
	for i, expr := range call.Args {
		if i < signature.Params().Len() {
			args = append(args, r.arg(expr))
		} else {
			args[len(args)-1].From = append(args[len(args)-1].From, r.origins(expr)...)
		}
	}
	return args
}

func (r reader) arg(expr ast.Expr) Arg {
	if value := r.Info.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return Arg{Constant: true, Text: constant.StringVal(value)}
	}
	arg := Arg{From: r.origins(expr)}
	switch e := ast.Unparen(expr).(type) {
	case *ast.CallExpr:
		if r.Info.Types[e.Fun].IsType() {
			return r.arg(e.Args[0])
		}
	case *ast.Ident:
		if v, ok := r.Info.Uses[e].(*types.Var); ok && len(r.locals.writes[v]) == 0 {
			arg.Param = r.params[v]
		}
	}
	return arg
}
