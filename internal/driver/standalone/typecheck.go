package standalone

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"sync"

	"github.com/abstainvet/abstainvet/internal/driver/outline"
)

// maxErrors is the most errors shown for one package, as in the compiler.
const maxErrors = 10

// A typed package has been type-checked, with or without its function bodies.
type typed struct {
	*types.Package
	files []*token.File
}

// forgetLocals empties the scopes of the package's functions. No importer looks in them,
// and they hold a third of its memory.
func (t *typed) forgetLocals() {
	for file := range t.Scope().Children() {
		for function := range file.Children() {
			*function = types.Scope{}
		}
	}
}

func (r *run) declareLazily(ctx context.Context, n *node) {
	n.types = sync.OnceValues(func() (*typed, error) { return r.declare(ctx, n) })
}

// declare type-checks a package's declarations.
func (r *run) declare(ctx context.Context, n *node) (*typed, error) {
	if n.ImportPath == "unsafe" {
		return &typed{Package: types.Unsafe}, nil
	}
	// No C type shows in the standard library's API, so cgo need not run on it.
	paths, err := n.Sources(), error(nil)
	if !n.Standard {
		if paths, err = r.compiledFiles(ctx, n); err != nil {
			return nil, err
		}
	}
	files, err := r.parse(ctx, paths, outline.Of, 0)
	if err != nil {
		return nil, err
	}
	// Summaries and marks may be about what is unexported.
	if n.need == needDeclarations && !n.configured {
		outline.Trim(files)
	}
	config := types.Config{IgnoreFuncBodies: true, FakeImportC: n.Standard}
	pkg, err := r.typecheck(n, files, n.exposedImports(files), config, nil)
	if err != nil {
		return nil, err
	}
	pkg.forgetLocals()
	return r.publish(n, pkg)
}

// compiledFiles returns the files that the compiler would get.
func (r *run) compiledFiles(ctx context.Context, n *node) ([]string, error) {
	if len(n.CgoFiles) == 0 {
		return n.Sources(), nil
	}
	if err := r.inCgo.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.inCgo.Release(1)
	return r.command.Translate(ctx, n.Package)
}

// parse parses what trim leaves of each file.
func (r *run) parse(ctx context.Context, paths []string, trim func([]byte) []byte, mode parser.Mode) ([]*ast.File, error) {
	files := make([]*ast.File, len(paths))
	var errs []error
	for i, path := range paths {
		var syntaxErr error
		err := r.sources.read(ctx, path, func(text []byte) {
			files[i], syntaxErr = parser.ParseFile(r.fset, path, trim(text), mode|parser.SkipObjectResolution)
		})
		if err != nil {
			return nil, err
		}
		if list, ok := errors.AsType[scanner.ErrorList](syntaxErr); ok {
			errs = append(errs, list[0]) // the rest tend to follow from it
		}
	}
	return files, joinFirst(errs)
}

// typecheck type-checks files against the imports that are wanted. The others stand in as empty packages.
func (r *run) typecheck(n *node, files []*ast.File, wanted []*node, config types.Config, info *types.Info) (*typed, error) {
	imports, err := loadImports(n, wanted)
	if err != nil {
		return nil, err
	}
	var errs []error
	config.Importer = imports
	config.Sizes = r.sizes()
	config.Error = func(err error) { errs = append(errs, errors.New(err.Error())) } // while its file is in the set
	pkg, _ := config.Check(n.Path(), r.fset, files, info)
	imports.dropStandIns(pkg)

	n.loaded = &typed{Package: pkg}
	for _, file := range files {
		n.loaded.files = append(n.loaded.files, r.fset.File(file.FileStart))
	}
	return n.loaded, joinFirst(errs)
}

func (r *run) sizes() types.Sizes { return types.SizesFor("gc", r.Env.GOARCH) }

func joinFirst(errs []error) error { return errors.Join(errs[:min(len(errs), maxErrors)]...) }

// goVersion is the package's language version, or "" for the newest.
func (n *node) goVersion() string {
	if n.Module == nil || n.Module.GoVersion == "" {
		return ""
	}
	return "go" + n.Module.GoVersion
}

func (n *node) moduleDir() string {
	if n.Module == nil {
		return ""
	}
	return n.Module.Dir
}
