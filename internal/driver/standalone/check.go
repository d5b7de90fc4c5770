package standalone

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"sync"

	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/engine"
)

// An entry is what checking a package gives, and what the cache keeps.
type entry struct {
	Report *report.Package // nil if the engine had no business with the package
	Facts  []byte
	Barred bool
	Digest cache.Key

	Wiring   []byte // its encoded wiring, if it takes part in the link
	Indirect bool
}

// check takes a package's result from the cache, or else works it out.
func (r *run) check(ctx context.Context, n *node) error {
	paths, err := r.compiledFiles(ctx, n)
	if err != nil {
		return err
	}
	key, err := r.key(ctx, n, paths)
	if err != nil {
		return err
	}
	var e *entry
	if e, n.cached = cache.Get[entry](r.Cache, key); !n.cached {
		if e, err = r.analyse(ctx, n, paths); err != nil {
			return err
		}
		if err := cache.Put(r.Cache, key, e); err != nil {
			return err
		}
	}
	n.report, n.facts, n.barred, n.digest = e.Report, e.Facts, e.Barred, e.Digest
	n.key, n.wiring, n.indirect = key, e.Wiring, e.Indirect
	r.holdForLink(n)
	return nil
}

// analyse type-checks a package with its function bodies, and runs the engine if the plan says so.
func (r *run) analyse(ctx context.Context, n *node, paths []string) (e *entry, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s could not be analysed, because of a bug in abstainvet: %v", n.Path(), cause)
		}
	}()
	numberFactTypes()
	digest := sha256.New()
	files, err := r.parse(ctx, paths, func(text []byte) []byte {
		r.hashDeclarations(digest, text)
		return text
	}, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	var info *types.Info
	if n.need == needEngine {
		info = engine.NewInfo(files)
	}
	pkg, err := r.typecheck(n, files, n.usedImports(files), types.Config{GoVersion: n.goVersion()}, info)
	if err != nil {
		return nil, err
	}
	e = &entry{}
	if n.need == needEngine {
		if e, err = r.runEngine(ctx, n, files, pkg.Package, info); err != nil {
			return nil, err
		}
	}
	if n.checked == nil {
		pkg.forgetLocals()
	}
	n.types = sync.OnceValues(func() (*typed, error) { return r.publish(n, pkg) })
	e.Digest = r.digestOfInterface(digest, n, files, e)
	return e, nil
}

func (r *run) runEngine(ctx context.Context, n *node, files []*ast.File, pkg *types.Package, info *types.Info) (*entry, error) {
	checked := r.checkTyped(ctx, n, files, pkg, info)
	facts, err := encodeFacts(checked)
	e := &entry{Report: report.Resolve(checked, r.Settings), Facts: facts, Barred: checked.Result.Barred}
	if err == nil && n.linked {
		err = r.extractWiring(n, checked, e)
	}
	return e, err
}

func (r *run) checkTyped(ctx context.Context, n *node, files []*ast.File, pkg *types.Package, info *types.Info) report.Checked {
	checked := report.Check(engine.Package{
		Fset:     r.fset,
		Files:    files,
		Types:    pkg,
		Info:     info,
		Local:    n.local(),
		Barred:   slices.ContainsFunc(n.imports, func(imported *node) bool { return imported.barred }),
		Imported: r.imported,
		RuledOut: ^n.feeds,
	}, r.Settings, r.varies)
	if n.Module != nil {
		checked.Module = n.Module.Path
	}
	if n.editable() {
		checked.ReadFile = func(path string) ([]byte, error) { return r.sources.forEditing(ctx, path) }
		checked.Sizes = r.sizes()
	}
	return checked
}
