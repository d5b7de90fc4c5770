package standalone

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"sync"
)

// resolve returns the package that a path in n's source stands for, or nil.
func (n *node) resolve(path string) *node {
	path = cmp.Or(n.ImportMap[path], path)
	for _, imported := range n.imports {
		if imported.ImportPath == path {
			return imported
		}
	}
	return nil
}

// importsNamed returns the imports that are wanted under the name that some file gives them.
func (n *node) importsNamed(files []*ast.File, wanted func(imported *node, name string) bool) []*node {
	var found []*node
	for _, file := range files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			imported := n.resolve(path)
			if imported == nil || slices.Contains(found, imported) {
				continue
			}
			name := imported.Name
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if wanted(imported, name) {
				found = append(found, imported)
			}
		}
	}
	return found
}

// usedImports leaves out the blank imports that have no summaries, such as a database driver that needs cgo.
func (n *node) usedImports(files []*ast.File) []*node {
	return n.importsNamed(files, func(imported *node, name string) bool {
		return name != "_" || imported.need == needEngine
	})
}

// exposedImports returns the imports that may be used outside function bodies.
func (n *node) exposedImports(files []*ast.File) []*node {
	qualifiers := map[string]bool{".": true}
	for _, file := range files {
		ast.Inspect(file, func(syntax ast.Node) bool {
			switch syntax := syntax.(type) {
			case *ast.BlockStmt:
				return false
			case *ast.SelectorExpr:
				if id, ok := syntax.X.(*ast.Ident); ok {
					qualifiers[id.Name] = true
				}
			}
			return true
		})
	}
	return n.importsNamed(files, func(_ *node, name string) bool { return qualifiers[name] })
}

// An importer gives the type checker the imports of one package.
type importer struct {
	of       *node
	loaded   map[*node]*types.Package
	standIns []*types.Package
}

// loadImports loads the declarations of the wanted imports, in parallel.
func loadImports(n *node, wanted []*node) (*importer, error) {
	var loading sync.WaitGroup
	for _, imported := range wanted {
		loading.Go(func() { _, _ = imported.types() }) // errors are taken in order below
	}
	loading.Wait()

	imports := &importer{of: n, loaded: make(map[*node]*types.Package, len(wanted))}
	for _, imported := range wanted {
		pkg, err := imported.types()
		if err != nil {
			return nil, err
		}
		imports.loaded[imported] = pkg.Package
	}
	return imports, nil
}

func (i *importer) Import(path string) (*types.Package, error) {
	imported := i.of.resolve(path)
	if imported == nil {
		return nil, fmt.Errorf("go list did not find %s", path)
	}
	if pkg := i.loaded[imported]; pkg != nil {
		return pkg, nil
	}
	standIn := types.NewPackage(imported.Path(), imported.Name)
	standIn.MarkComplete()
	i.standIns = append(i.standIns, standIn)
	return standIn, nil
}

// dropStandIns keeps the engine from taking an empty package for the real one.
func (i *importer) dropStandIns(pkg *types.Package) {
	pkg.SetImports(slices.DeleteFunc(pkg.Imports(), func(p *types.Package) bool { return slices.Contains(i.standIns, p) }))
}
