package outline

import (
	"go/ast"
	"go/token"
	"slices"
)

// Trim removes from the files of a package what no importer can see: the unexported declarations that no exported one leads to,
// and the elements of the literals that initialise variables. An import that only those used then need not be read at all.
//
// It goes by spelling, so it keeps a declaration whenever a kept one has an identifier of that name.
func Trim(files []*ast.File) {
	t := &trimmer{byName: map[string][]ast.Node{}, kept: map[ast.Node]bool{}}
	var roots []ast.Node
	for _, file := range files {
		for _, decl := range file.Decls {
			roots = append(roots, t.index(decl)...)
		}
	}
	for _, root := range roots {
		t.keep(root)
	}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, t.drop)
	}
}

type trimmer struct {
	byName map[string][]ast.Node // a type's name also has its methods
	kept   map[ast.Node]bool
}

// index files a declaration under its names, and returns the parts of it that an importer can name.
func (t *trimmer) index(decl ast.Decl) (roots []ast.Node) {
	add := func(node ast.Node, names ...*ast.Ident) {
		for _, name := range names {
			if t.byName[name.Name] = append(t.byName[name.Name], node); name.IsExported() {
				roots = append(roots, node)
			}
		}
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			add(decl, decl.Name)
		} else if owner := ownerOf(decl); owner != nil {
			add(decl, owner)
		}
	case *ast.GenDecl:
		// Every constant stays, since an enum's unexported ones count too.
		if decl.Tok == token.CONST {
			return []ast.Node{decl}
		}
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				// A method may be declared on an alias, and so belong to a type of another name.
				if add(spec, spec.Name); spec.Assign.IsValid() {
					roots = append(roots, spec.Name)
				}
			case *ast.ValueSpec:
				add(spec, spec.Names...)
			}
		}
	}
	return roots
}

// ownerOf returns T for a method of T, *T or *T[K].
func ownerOf(method *ast.FuncDecl) *ast.Ident {
	for _, receiver := range method.Recv.List {
		for node := range ast.Preorder(receiver.Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name
			}
		}
	}
	return nil
}

func (t *trimmer) keep(root ast.Node) {
	if t.kept[root] {
		return
	}
	t.kept[root] = true
	ast.Walk(t, root)
}

// Visit implements [ast.Visitor]. It keeps what a kept declaration names.
func (t *trimmer) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.Ident:
		named := t.byName[node.Name]
		delete(t.byName, node.Name)
		for _, decl := range named {
			t.keep(decl)
		}
		return nil
	case *ast.Field:
		ast.Walk(t, node.Type)
		return nil
	case *ast.SelectorExpr:
		ast.Walk(t, node.X)
		return nil
	case *ast.BlockStmt:
		return nil
	case *ast.CompositeLit:
		if node.Type != nil && !countsElements(node.Type) {
			node.Elts = nil
		}
	}
	return t
}

// countsElements says whether a literal of this type, [...]T, takes its length from its elements.
func countsElements(t ast.Expr) bool {
	array, ok := t.(*ast.ArrayType)
	if !ok {
		return false
	}
	_, ok = array.Len.(*ast.Ellipsis)
	return ok
}

// drop takes the unkept parts out of a declaration, and says whether nothing is left.
func (t *trimmer) drop(decl ast.Decl) bool {
	group, ok := decl.(*ast.GenDecl)
	if !ok {
		return !t.kept[decl]
	}
	if group.Tok == token.TYPE || group.Tok == token.VAR {
		group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !t.kept[spec] })
	}
	return len(group.Specs) == 0
}
