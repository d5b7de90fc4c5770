package standalone

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/version"
	"hash"
	"maps"
	"slices"

	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/outline"
)

// hashSettings hashes what every result depends on: the linter, its settings, the target,
// and which files an overlay replaces, since those get no fixes.
// Build tags need no place here, since they act only by choosing files.
func (r *run) hashSettings() (cache.Key, error) {
	linter, err := cache.Build()
	if err != nil {
		return cache.Key{}, err
	}
	h := sha256.New()
	fmt.Fprintf(h, "%x %s %s %s %q\n", linter, r.Env.GOVERSION, r.Env.GOOS, r.Env.GOARCH, slices.Sorted(maps.Keys(r.overlay)))
	err = json.NewEncoder(h).Encode(r.Settings)
	return sum(h), err
}

// key hashes all that checking a package depends on.
func (r *run) key(ctx context.Context, n *node, files []string) (cache.Key, error) {
	if r.Cache == nil {
		return cache.Key{}, nil
	}
	salt, err := r.salt()
	if err != nil {
		return cache.Key{}, err
	}
	h := sha256.New()
	fmt.Fprintf(h, "%x %d %t %d %t %t %q\n", salt, n.need, n.linked, n.feeds, n.local(), n.editable(), n.moduleDir())
	err = r.hashPackage(ctx, h, n, files)
	return sum(h), err
}

// digestOfSources stands for a package that is not checked: any change in or below it counts.
func (r *run) digestOfSources(ctx context.Context, n *node) (cache.Key, error) {
	if r.Cache == nil {
		return cache.Key{}, nil
	}
	h := sha256.New()
	// A release of Go is in every key, and its files do not change.
	if n.Standard && version.IsValid(r.Env.GOVERSION) && len(r.overlay) == 0 {
		fmt.Fprintf(h, "%q\n", n.Sources())
		return sum(h), nil
	}
	err := r.hashPackage(ctx, h, n, n.Sources())
	return sum(h), err
}

func (r *run) hashPackage(ctx context.Context, h hash.Hash, n *node, files []string) error {
	fmt.Fprintf(h, "%q %q\n", n.Path(), n.goVersion())
	if n.Module != nil {
		fmt.Fprintf(h, "module %q\n", n.Module.Path)
	}
	for _, imported := range n.imports {
		fmt.Fprintf(h, "import %x\n", imported.digest)
	}
	for _, path := range files {
		sum, err := r.sources.sum(ctx, path)
		if err != nil {
			return err
		}
		fmt.Fprintf(h, "file %q %x\n", path, sum)
	}
	return nil
}

// hashDeclarations hashes a file without its function bodies.
func (r *run) hashDeclarations(h hash.Hash, text []byte) {
	if r.Cache == nil {
		return
	}
	for declarations := range outline.Split(text) {
		h.Write(declarations)
	}
	h.Write([]byte{0}) // which no Go source holds
}

// digestOfInterface stands for a package that was checked, given h with the declarations of its files.
// An edit inside a function leaves it alone unless a summary changes, and so does a change in an import that only function bodies use.
func (r *run) digestOfInterface(h hash.Hash, n *node, files []*ast.File, e *entry) cache.Key {
	if r.Cache == nil {
		return cache.Key{}
	}
	fmt.Fprintf(h, "%q %t %x\n", n.Path(), e.Barred, sha256.Sum256(e.Facts))
	for _, imported := range n.exposedImports(files) {
		fmt.Fprintf(h, "import %x\n", imported.digest)
	}
	return sum(h)
}

func sum(h hash.Hash) cache.Key { return cache.Key(h.Sum(nil)) }
