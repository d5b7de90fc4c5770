package zero

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/engine/index"
)

// slots says in which variables, fields and parameters a package stores its functions. Each of those is a slot, and so is a list of functions.
//
//	func newRule(check checkFunc) rule { return rule{check: check} }
//	var postbox = newRule(func(…) { … }) // stored in the parameter check, and from there in the field check
type slots struct {
	info *types.Info

	// These list where a value goes next. A nil object is a place that cannot be followed, such as another package.
	fromLiteral map[*ast.FuncLit][]types.Object
	fromObject  map[types.Object][]types.Object
}

func readSlots(files []*ast.File, info *types.Info) *slots {
	s := &slots{info, map[*ast.FuncLit][]types.Object{}, map[types.Object][]types.Object{}}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				s.fromLiteral[node] = s.destinations(node, stack)
			case *ast.Ident:
				if object := info.Uses[node]; holdsFunctions(object) {
					s.fromObject[origin(object)] = append(s.fromObject[origin(object)], s.destinations(node, stack)...)
				}
			}
			return true
		})
	}
	return s
}

func holdsFunctions(object types.Object) bool {
	switch object.(type) {
	case *types.Func, *types.Var:
		t := object.Type()
		if member := index.Member(t); member != nil {
			t = member
		}
		_, isFunction := t.Underlying().(*types.Signature)
		return isFunction
	}
	return false
}

func origin(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Func:
		return object.Origin()
	case *types.Var:
		return object.Origin()
	}
	return object
}

// of lists the slots that a function literal or a declared function reaches, and says whether it also goes elsewhere.
func (s *slots) of(function ast.Node, pkg *types.Package) (all []types.Object, escapes bool) {
	var work []types.Object
	switch function := function.(type) {
	case *ast.FuncLit:
		work = s.fromLiteral[function]
	case *ast.FuncDecl:
		work = s.fromObject[s.info.Defs[function.Name]]
	}
	for work = slices.Clone(work); len(work) > 0; work = work[1:] {
		if slot := work[0]; slot == nil || slot.Pkg() != pkg {
			escapes = true
		} else if !slices.Contains(all, slot) {
			all, work = append(all, slot), append(work, s.fromObject[slot]...)
		}
	}
	return all, escapes
}

// destinations returns the one place where the value of an expression goes, or none if it is only called, compared or assigned to.
func (s *slots) destinations(e ast.Expr, stack []ast.Node) []types.Object {
	onwards := func() []types.Object { return s.destinations(stack[len(stack)-1].(ast.Expr), stack[:len(stack)-1]) }
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ReturnStmt:
		if results := s.resultsOf(stack); results.Len() == len(parent.Results) {
			return []types.Object{adapter(results.At(slices.Index(parent.Results, e)).Type())}
		}
	case *ast.ParenExpr, *ast.SelectorExpr, *ast.IndexExpr:
		return onwards()
	case *ast.BinaryExpr:
		return nil
	case *ast.KeyValueExpr:
		if key, ok := parent.Key.(*ast.Ident); parent.Key == e {
			return nil
		} else if field, isVar := s.info.Uses[key].(*types.Var); ok && isVar && field.IsField() {
			return []types.Object{field.Origin()}
		}
		return onwards()
	case *ast.CompositeLit:
		if fields := index.Fields(s.info.TypeOf(parent)); fields != nil {
			return []types.Object{fields.Field(slices.Index(parent.Elts, e)).Origin()}
		}
		return onwards()
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, e); i >= 0 {
			return []types.Object{s.assigned(parent.Lhs[i])}
		}
		return nil
	case *ast.ValueSpec:
		return []types.Object{s.info.Defs[parent.Names[max(0, slices.Index(parent.Values, e))]]}
	case *ast.RangeStmt:
		return []types.Object{s.assigned(parent.Value)}
	case *ast.CallExpr:
		_, isBuiltin := typeutil.Callee(s.info, parent).(*types.Builtin)
		if parent.Fun == e {
			return nil
		} else if to := s.info.Types[parent.Fun]; to.IsType() && adapter(to.Type) != nil {
			return []types.Object{adapter(to.Type)}
		} else if isBuiltin || s.info.Types[parent.Fun].IsType() {
			return onwards()
		}
		return []types.Object{s.parameter(parent, slices.Index(parent.Args, e))}
	}
	return []types.Object{nil}
}

// adapter returns the name of a function type that has methods, or nil. It is the slot of every function of that type.
//
//	type knownPort func(…)
//	func (f knownPort) ValidateInt64(…) { if !req.ConfigValue.IsUnknown() { f(ctx, req, resp) } }
func adapter(t types.Type) types.Object {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.NumMethods() == 0 {
		return nil
	}
	if _, isFunction := named.Underlying().(*types.Signature); !isFunction {
		return nil
	}
	return named.Obj()
}

// resultsOf returns the results of the innermost function on the stack.
func (s *slots) resultsOf(stack []ast.Node) *types.Tuple {
	for _, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return s.info.TypeOf(node).(*types.Signature).Results()
		case *ast.FuncDecl:
			return s.info.Defs[node.Name].Type().(*types.Signature).Results()
		}
	}
	return nil
}

// assigned returns the variable or field that the left side of an assignment names, or nil.
func (s *slots) assigned(target ast.Expr) types.Object {
	switch target := target.(type) {
	case *ast.Ident:
		return origin(s.info.ObjectOf(target))
	case *ast.SelectorExpr:
		return s.assigned(target.Sel)
	case *ast.IndexExpr:
		return s.assigned(target.X)
	}
	return nil
}

// parameter returns the parameter that receives argument i of a call, or nil if the callee is not known.
func (s *slots) parameter(call *ast.CallExpr, i int) types.Object {
	fn := typeutil.StaticCallee(s.info, call)
	if fn == nil || fn.Signature().Params().Len() == 0 {
		return nil
	}
	params := fn.Origin().Signature().Params()
	return params.At(min(i, params.Len()-1))
}
