// Package capsule packs a package so that an importer can check it again.
//
// A driver of go/analysis shows an analyzer one package at a time. When an importer wires a payment into a retry loop
// three packages down, neither the syntax of that loop nor the types that it uses are there any more.
// A capsule holds the source, and just those declarations of its imports that the source needs.
package capsule

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"sync"

	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

type capsule struct {
	Path, GoVersion string
	Local, Barred   bool
	Files           []file
	Imports         []resolved
	Stubs           []stub
}

type file struct {
	Name string
	Text []byte
}

// An import is resolved to a package, whose path differs if it is vendored.
type resolved struct{ Written, Path string }

// A stub is a package with only some of its declarations.
type stub struct {
	Path      string
	Source    string
	Summaries []described
}

type described struct {
	Name    string // such as Client.Pay
	Summary *summary.Summary
}

var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // it fails only for a level that does not exist
	return w
}}

// Pack returns the capsule of a package, whose files it reads.
func Pack(pkg engine.Package, read func(name string) ([]byte, error)) ([]byte, error) {
	c := capsule{Path: pkg.Types.Path(), GoVersion: pkg.Types.GoVersion(), Local: pkg.Local, Barred: pkg.Barred}
	stubs := newStubber(pkg)
	for _, syntax := range pkg.Files {
		source := pkg.Fset.File(syntax.FileStart)
		text, err := read(source.Name())
		if err != nil {
			return nil, err
		}
		if len(text) != source.Size() {
			return nil, fmt.Errorf("%s changed while it was being checked", source.Name())
		}
		c.Files = append(c.Files, file{source.Name(), text})
		for _, spec := range syntax.Imports {
			if name := pkg.Info.PkgNameOf(spec); name != nil {
				written, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
				c.Imports = append(c.Imports, resolved{written, name.Imported().Path()})
				stubs.of(name.Imported())
			}
		}
	}
	c.Stubs = stubs.all()

	var data bytes.Buffer
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&data)
	err := errors.Join(gob.NewEncoder(w).Encode(c), w.Close())
	return data.Bytes(), err
}

// Open parses and type-checks a capsule. The files get their original names in fset.
func Open(data []byte, fset *token.FileSet, sizes types.Sizes) (engine.Package, error) {
	var c capsule
	if err := gob.NewDecoder(flate.NewReader(bytes.NewReader(data))).Decode(&c); err != nil {
		return engine.Package{}, err
	}
	imports := &importer{stubs: c.Stubs, loaded: map[string]*types.Package{}, summaries: map[types.Object]*summary.Summary{}}
	pkg := engine.Package{
		Fset: fset, Local: c.Local, Barred: c.Barred,
		Imported: func(object types.Object) *summary.Summary { return imports.summaries[object] },
	}
	for _, f := range c.Files {
		syntax, err := parser.ParseFile(fset, f.Name, f.Text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return pkg, err
		}
		pkg.Files = append(pkg.Files, syntax)
	}
	pkg.Info = engine.NewInfo(pkg.Files)
	config := types.Config{GoVersion: c.GoVersion, Sizes: sizes, Importer: importerFunc(func(path string) (*types.Package, error) {
		for _, i := range c.Imports {
			if i.Written == path {
				return imports.Import(i.Path)
			}
		}
		return imports.Import(path)
	})}
	var err error
	if pkg.Types, err = config.Check(c.Path, fset, pkg.Files, pkg.Info); err != nil {
		err = fmt.Errorf("%s could not be checked with its wiring, because of a bug in abstainvet: %w", c.Path, err)
	}
	return pkg, err
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// An importer type-checks stubs.
type importer struct {
	stubs     []stub
	loaded    map[string]*types.Package
	summaries map[types.Object]*summary.Summary
}

func (i *importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	for _, s := range i.stubs {
		if s.Path == path && i.loaded[path] == nil {
			if err := i.load(s); err != nil {
				return nil, err
			}
		}
	}
	if i.loaded[path] == nil {
		return nil, fmt.Errorf("the capsule lacks %s", path)
	}
	return i.loaded[path], nil
}

func (i *importer) load(s stub) error {
	fset := token.NewFileSet() // a stub's positions mean nothing
	syntax, err := parser.ParseFile(fset, s.Path, s.Source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	// A type that has been hollowed out may no longer satisfy a constraint in a declaration that nothing uses.
	// An error that matters shows where the package uses it.
	config := types.Config{Importer: i, IgnoreFuncBodies: true, Error: func(error) {}}
	pkg, _ := config.Check(s.Path, fset, []*ast.File{syntax}, nil)
	i.loaded[s.Path] = pkg

	byName := make(map[string]*summary.Summary, len(s.Summaries))
	for _, d := range s.Summaries {
		byName[d.Name] = d.Summary
	}
	for _, name := range pkg.Scope().Names() {
		for name, object := range withMembers(pkg.Scope().Lookup(name)) {
			if c := byName[name]; c != nil {
				i.summaries[object] = c
			}
		}
	}
	return nil
}
