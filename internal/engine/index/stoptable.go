package index

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// ReplyWatches returns the rows about tools' results and models' replies that apply to the package.
func (x *Index) ReplyWatches() []*preset.ReplyWatch {
	if x.replyWatches == nil {
		x.replyWatches = preset.ReplyWatches(x.settings.Presets)
	}
	return x.replyWatches
}

// A Table is a map from strings whose entries are all constants.
type Table map[string]constant.Value

// StopTable returns the entries of a map that has a vendor's stop word among its keys, or nil.
// The map is a literal, or a variable of the package that is initialised with one and is only read.
func (x *Index) StopTable(m *ssa.Value) Table {
	if m.IsGlobal() {
		return x.stopTables[m.Object]
	}
	var entries [][2]constant.Value
	for ; m.Op == ssa.Insert && len(m.Args) == 3; m = m.Args[0] {
		entries = append(entries, [2]constant.Value{m.Args[2].Value(), m.Args[1].Value()})
	}
	if m.Op != ssa.Make {
		return nil
	}
	return stopTable(entries)
}

func stopTable(entries [][2]constant.Value) Table {
	table, found := Table{}, false
	for _, entry := range entries {
		if entry[0] == nil || entry[0].Kind() != constant.String || entry[1] == nil {
			return nil
		}
		key := constant.StringVal(entry[0])
		if found = found || preset.IsStopWord(key); table[key] == nil {
			table[key] = entry[1]
		}
	}
	if !found {
		return nil
	}
	return table
}

// FindStopTables reads the package's variables for [Index.StopTable].
func (x *Index) FindStopTables(files []*ast.File, info *types.Info) {
	x.stopTables = map[types.Object]Table{}
	for _, initializer := range packageVariables(files) {
		for i, value := range initializer.Values {
			if lit, ok := value.(*ast.CompositeLit); ok {
				if table := stopTable(literalEntries(lit, info)); table != nil {
					x.stopTables[info.Defs[initializer.Names[i]]] = table
				}
			}
		}
	}
	if len(x.stopTables) == 0 {
		return
	}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok && x.stopTables[info.Uses[id]] != nil && !isLookup(stack) {
				delete(x.stopTables, info.Uses[id])
			}
			return true
		})
	}
}

func packageVariables(files []*ast.File) []*ast.ValueSpec {
	var found []*ast.ValueSpec
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
				for _, spec := range decl.Specs {
					found = append(found, spec.(*ast.ValueSpec))
				}
			}
		}
	}
	return found
}

func literalEntries(lit *ast.CompositeLit, info *types.Info) [][2]constant.Value {
	var entries [][2]constant.Value
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			entries = append(entries, [2]constant.Value{info.Types[pair.Key].Value, info.Types[pair.Value].Value})
		}
	}
	return entries
}

// isLookup says whether the map at the top of the stack is read by key or ranged over.
func isLookup(stack []ast.Node) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.RangeStmt:
		return true
	case *ast.IndexExpr:
		assign, ok := stack[len(stack)-2].(*ast.AssignStmt)
		return !ok || !slices.Contains(assign.Lhs, ast.Expr(parent))
	}
	return false
}
