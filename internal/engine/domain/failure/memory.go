package failure

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

// targetsAskNobody says whether all the targets of a call through an interface are in sight, and answer from memory.
// They are in sight if the receiver was made here, or if no other package can supply one.
//
//	var b bookings = whiteboard(board)
//	n, _ := b.booked(bus)
func (f *function) targetsAskNobody(c *call) bool {
	method := c.Site.Callee
	if !c.Site.Dynamic || !c.Site.Method || method == nil {
		return false
	}
	methods := index.Shared(f.Index, readMethods)
	var receivers []types.Type
	for leaf := range c.Args[0].Leaves() {
		receivers = append(receivers, methods.typesOf(leaf.Type, method)...)
	}
	if slices.ContainsFunc(receivers, types.IsInterface) {
		if method.Exported() || method.Pkg() != f.Index.Package {
			return false
		}
		receivers = methods.receivers[method.Name()]
	}
	return len(receivers) > 0 && !slices.ContainsFunc(receivers, func(t types.Type) bool {
		target, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
		fn, ok := target.(*types.Func)
		return !ok || !methods.staysInMemory(fn.Origin(), map[*types.Func]bool{})
	})
}

// methods indexes the functions of a package. It reads their syntax, since a target may be analysed after the call.
type methods struct {
	info      *types.Info
	bodies    map[*types.Func]*ast.BlockStmt
	receivers map[string][]types.Type // the types that declare a method of each name
}

func readMethods(files []*ast.File, info *types.Info) *methods {
	m := &methods{info, map[*types.Func]*ast.BlockStmt{}, map[string][]types.Type{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			fn, ok := info.Defs[decl.Name].(*types.Func)
			if !ok {
				continue
			}
			m.bodies[fn] = decl.Body
			if receiver := fn.Signature().Recv(); receiver != nil {
				m.receivers[fn.Name()] = append(m.receivers[fn.Name()], receiver.Type())
			}
		}
	}
	return m
}

// typesOf returns t, or the types that it may have been converted to if it lacks the method. The SSA form drops such conversions.
func (m *methods) typesOf(t types.Type, method *types.Func) []types.Type {
	if own, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name()); own != nil {
		return []types.Type{t}
	}
	alike := slices.DeleteFunc(slices.Clone(m.receivers[method.Name()]), func(other types.Type) bool {
		return !types.Identical(other.Underlying(), t.Underlying())
	})
	if len(alike) == 0 {
		return []types.Type{t}
	}
	return alike
}

// staysInMemory says whether a function calls only builtins, library functions that ask nobody, and functions of the package that do the same.
func (m *methods) staysInMemory(fn *types.Func, seen map[*types.Func]bool) bool {
	body := m.bodies[fn]
	if body == nil {
		row, known := outside.Describe(fn, false)
		return known && !row.Asks && !gotypes.IsAbstract(fn)
	}
	if seen[fn] {
		return true
	}
	seen[fn] = true
	for node := range ast.Preorder(body) {
		call, ok := node.(*ast.CallExpr)
		if !ok || m.info.Types[call.Fun].IsType() || m.info.Types[call.Fun].IsBuiltin() {
			continue
		}
		if callee := typeutil.StaticCallee(m.info, call); callee == nil || !m.staysInMemory(callee.Origin(), seen) {
			return false
		}
	}
	return true
}
