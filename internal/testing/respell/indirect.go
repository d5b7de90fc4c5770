package respell

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A staticCall is a call of one of the module's own functions or methods.
type staticCall struct {
	*ast.CallExpr
	receiver ast.Expr // nil for a function

	// twins are the function's calls that are spelt alike, this one included. They change together, so that a poll still asks one source.
	twins []*ast.CallExpr

	params, args []string // as a function that passes them on would declare and give them
	results      string
}

func (c staticCall) signature() string { return "(" + strings.Join(c.params, ", ") + ") " + c.results }

// passOn returns the body of a function that hands its parameters to next.
func (c staticCall) passOn(next string) string {
	call := next + "(" + strings.Join(c.args, ", ") + ")"
	if c.results != "" {
		call = "return " + call
	}
	return " {\n" + call + "\n}"
}

// eachCall offers the change that f gives for every call that could be made a dynamic one.
func eachCall(fn *function, f func(staticCall) change) []change {
	if fn.marked() {
		return nil
	}
	return each(fn, func(call *ast.CallExpr) change {
		callee, _ := typeutil.Callee(fn.info, call).(*types.Func)
		// A function that is deferred by name may recover, and one that a wrapper calls may not.
		deferred := contains(fn.decl.Body, func(stmt *ast.DeferStmt) bool { return fn.text(stmt.Call.Fun) == fn.text(call.Fun) })
		if callee == nil || callee.Pkg() == nil || !strings.HasPrefix(callee.Pkg().Path()+"/", fn.module+"/") || deferred {
			return nil
		}
		if callee.Signature().TypeParams() != nil || fn.decl.Type.TypeParams != nil || fn.mayHoldPayloadType(call) || mayBePredicate(callee) {
			return nil
		}
		c, ok := fn.describe(call)
		if !ok {
			return nil
		}
		return f(c)
	})
}

// mayBePredicate picks the functions that law 2 may forbid to be passed as values.
func mayBePredicate(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && types.Identical(results.At(0).Type(), types.Typ[types.Bool])
}

// describe says whether the call's signature can be written at the top level of the file.
func (fn *function) describe(call *ast.CallExpr) (c staticCall, ok bool) {
	c.CallExpr = call
	for node := range ast.Preorder(fn.decl.Body) {
		if twin, ok := node.(*ast.CallExpr); ok && fn.text(twin.Fun) == fn.text(call.Fun) && typeutil.Callee(fn.info, twin) == typeutil.Callee(fn.info, call) {
			c.twins = append(c.twins, twin)
		}
	}
	if selector, isSelector := call.Fun.(*ast.SelectorExpr); isSelector && fn.info.Selections[selector] != nil {
		c.receiver = selector.X
	}
	signature := fn.info.TypeOf(call.Fun).(*types.Signature)
	if _, ok := fn.spell(signature); !ok {
		return c, false
	}
	for i := range signature.Params().Len() {
		name := fmt.Sprint("arg", i)
		typ, _ := fn.spell(signature.Params().At(i).Type())
		if signature.Variadic() && i == signature.Params().Len()-1 {
			c.params, c.args = append(c.params, name+" ..."+typ[len("[]"):]), append(c.args, name+"...")
		} else {
			c.params, c.args = append(c.params, name+" "+typ), append(c.args, name)
		}
	}
	if signature.Results().Len() > 0 {
		c.results, _ = fn.spell(signature.Results())
	}
	return c, true
}

// callThroughInterface converts the receiver to a new interface, or makes a function the one implementation of such an interface.
func callThroughInterface(fn *function) []change {
	return eachCall(fn, func(c staticCall) change {
		iface := "Caller" + fn.suffix
		if c.receiver == nil {
			return func() {
				method, impl, variable := fn.helperName(), "Impl"+fn.suffix, "Wired"+fn.suffix
				for _, twin := range c.twins {
					fn.replace(twin.Fun, variable+"."+method)
				}
				fn.addDecl("type " + iface + " interface {\n" + method + c.signature() + "\n}")
				fn.addDecl("type " + impl + " struct{}\n\nvar " + variable + " " + iface + " = " + impl + "{}")
				fn.addHelper("(" + impl + ") " + method + c.signature() + c.passOn(fn.text(c.Fun)))
			}
		}
		method := c.Fun.(*ast.SelectorExpr).Sel
		if !method.IsExported() || !fn.hasMethod(c) {
			return nil
		}
		return func() {
			for _, twin := range c.twins {
				fn.replace(twin.Fun, iface+"("+fn.text(c.receiver)+")."+method.Name)
			}
			fn.addDecl("type " + iface + " interface {\n" + method.Name + c.signature() + "\n}")
		}
	})
}

// hasMethod says whether the receiver has the method itself, without its address being taken.
func (fn *function) hasMethod(c staticCall) bool {
	selection := fn.info.Selections[c.Fun.(*ast.SelectorExpr)]
	return selection.Kind() == types.MethodVal && types.NewMethodSet(selection.Recv()).Lookup(selection.Obj().Pkg(), selection.Obj().Name()) != nil
}

// putInRegistry calls a function, or a method expression, that an init function has put in a map.
func putInRegistry(fn *function) []change {
	return eachCall(fn, func(c staticCall) change {
		registry, target, opening := "Registry"+fn.suffix, fn.text(c.Fun), "("
		if c.receiver != nil {
			typ, ok := fn.spell(fn.info.TypeOf(c.receiver))
			if !ok || !fn.hasMethod(c) || len(c.Args) == 1 && isTuple(fn.info.TypeOf(c.Args[0])) {
				return nil
			}
			target, opening = "("+typ+")."+c.Fun.(*ast.SelectorExpr).Sel.Name, "("+fn.text(c.receiver)+", "
			c.params = append([]string{"receiver " + typ}, c.params...)
		}
		return func() {
			for _, twin := range c.twins {
				fn.splice(twin.Pos(), twin.Lparen+1, registry+`["step"]`+opening)
			}
			fn.addDecl("var " + registry + " = map[string]func" + c.signature() + "{}")
			fn.addDecl("func init() {\n" + registry + `["step"] = ` + target + "\n}")
		}
	})
}

func isTuple(t types.Type) bool {
	_, ok := t.(*types.Tuple)
	return ok
}

// wrapInDecorator turns "f(x)" into "decorate(f)(x)", where the decorator only passes on.
func wrapInDecorator(fn *function) []change {
	return eachCall(fn, func(c staticCall) change {
		return func() {
			name, typ := fn.helperName(), "func"+c.signature()
			for _, twin := range c.twins {
				fn.replace(twin.Fun, name+"("+fn.text(c.Fun)+")")
			}
			fn.addHelper(name + "(next " + typ + ") " + typ + " {\nreturn " + typ + c.passOn("next") + "\n}")
		}
	})
}
