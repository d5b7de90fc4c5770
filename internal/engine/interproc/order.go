package interproc

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/index"
)

// collect lists the functions and the initialisers that do anything, each with the functions that it names.
func collect(files []*ast.File, info *types.Info, index *index.Index) []*Function {
	var functions []*Function
	declared := map[*types.Func]*Function{}
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if object, ok := info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
					declared[object] = &Function{Node: decl, Object: object, stated: index.Of(object)}
					functions = append(functions, declared[object])
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR && (mentionsFunction(spec, info) || isDescribedByValue(spec, info, index)) {
						functions = append(functions, &Function{Node: spec})
					}
				}
			}
		}
	}
	findCallees(functions, declared, info)
	return functions
}

// findCallees gives each function the declared ones that it names, in the order of their first mention.
// It reads the type checker's table of names, which costs a quarter as much as walking the syntax.
func findCallees(functions []*Function, declared map[*types.Func]*Function, info *types.Info) {
	type mention struct {
		pos    token.Pos
		callee *Function
	}
	var mentions []mention
	for id, object := range info.Uses {
		if fn, ok := object.(*types.Func); ok && declared[fn.Origin()] != nil {
			mentions = append(mentions, mention{id.Pos(), declared[fn.Origin()]})
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int { return cmp.Compare(a.pos, b.pos) })
	from := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(mentions, pos, func(m mention, pos token.Pos) int { return cmp.Compare(m.pos, pos) })
		return i
	}
	for _, f := range functions {
		seen := map[*Function]bool{}
		for _, m := range mentions[from(f.Node.Pos()):from(f.Node.End())] {
			if !seen[m.callee] {
				seen[m.callee] = true
				f.callees = append(f.callees, m.callee)
			}
		}
	}
}

func identifiers(root ast.Node) func(func(*ast.Ident) bool) {
	return func(yield func(*ast.Ident) bool) {
		for n := range ast.Preorder(root) {
			if id, ok := n.(*ast.Ident); ok && !yield(id) {
				return
			}
		}
	}
}

// isDescribedByValue says whether the variables hold an error or the settings of a retrier, of which their values tell more.
func isDescribedByValue(spec *ast.ValueSpec, info *types.Info, x *index.Index) bool {
	return slices.ContainsFunc(spec.Values, func(value ast.Expr) bool {
		t := info.TypeOf(value)
		return x.Kind(t) == index.Error || x.HasOptions(t)
	})
}

func mentionsFunction(spec *ast.ValueSpec, info *types.Info) bool {
	for _, value := range spec.Values {
		for n := range ast.Preorder(value) {
			id, _ := n.(*ast.Ident)
			_, named := info.Uses[id].(*types.Func)
			if _, literal := n.(*ast.FuncLit); named || literal {
				return true
			}
		}
	}
	return false
}

// foreclose gives each function what it forecloses, and the package's other functions that call that.
func foreclose(functions []*Function, directives *directive.Set, info *types.Info) {
	for _, d := range directives.Placed {
		i := slices.IndexFunc(functions, func(f *Function) bool {
			return d.Kind == directive.Forecloses && f.Object != nil && f.Object == d.Target
		})
		if i < 0 {
			continue
		}
		f := functions[i]
		f.foreclosed = append(f.foreclosed, d.Foreclosed)
		if _, ok := d.Foreclosed.(*types.Func); !ok {
			continue
		}
		reaches := map[*Function]bool{f: false}
		var visit func(*Function) bool
		visit = func(g *Function) bool {
			if known, ok := reaches[g]; ok {
				return known
			}
			reaches[g] = false
			for id := range identifiers(g.Node) {
				fn, ok := info.Uses[id].(*types.Func)
				reaches[g] = reaches[g] || ok && fn.Origin() == d.Foreclosed
			}
			for _, callee := range g.callees {
				reaches[g] = visit(callee) || reaches[g]
			}
			return reaches[g]
		}
		for _, callee := range f.callees {
			if visit(callee) {
				f.foreclosed = append(f.foreclosed, callee.Object)
			}
		}
	}
}

// cycles groups the functions that call each other, callees first, by Tarjan's algorithm.
func cycles(functions []*Function) [][]*Function {
	var components [][]*Function
	var stack []*Function
	const placed = int(^uint(0) >> 1)
	low := map[*Function]int{}
	var visit func(*Function)
	visit = func(f *Function) {
		stack = append(stack, f)
		depth := len(stack)
		low[f] = depth
		for _, callee := range f.callees {
			if low[callee] == 0 {
				visit(callee)
			}
			low[f] = min(low[f], low[callee])
		}
		if low[f] == depth {
			component := slices.Clone(stack[depth-1:])
			slices.Reverse(component)
			for _, member := range component {
				low[member] = placed
			}
			components, stack = append(components, component), stack[:depth-1]
		}
	}
	for _, f := range functions {
		if low[f] == 0 {
			visit(f)
		}
	}
	return components
}
