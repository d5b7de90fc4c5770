package golist

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// Translate runs cgo on a package, and returns the Go files that the compiler would get.
func (c Command) Translate(ctx context.Context, p *Package) ([]string, error) {
	// With -cover in GOFLAGS, the compiler would get files that count statements.
	flags, patterns := []string{"-compiled", "-cover=false", "-json=ImportPath,CompiledGoFiles,Error"}, []string{p.Path()}
	wanted := p.Path() // a package that is built again for another's test has the same files
	if p.ForTest == p.Path() {
		flags, wanted = append(flags, "-test"), p.ImportPath
	} else if p.ImportPath == "command-line-arguments" {
		patterns = p.Sources()
	}
	type translation struct {
		ImportPath      string
		CompiledGoFiles []string
		Error           *Error
	}
	all, err := query[translation](ctx, c, c.listArgs(flags, patterns)...)
	if err != nil {
		return nil, fmt.Errorf("running cgo on %s: %w", p.Path(), err)
	}
	for _, t := range all {
		if t.ImportPath != wanted {
			continue
		}
		if t.Error != nil {
			return nil, fmt.Errorf("running cgo on %s: %w", p.Path(), t.Error)
		}
		// C and assembly files are listed too. A file in the build cache has no extension.
		files := slices.DeleteFunc(t.CompiledGoFiles, func(name string) bool { return filepath.Ext(name) != "" && filepath.Ext(name) != ".go" })
		if len(files) > len(p.GoFiles) {
			return p.paths(files), nil
		}
	}
	return nil, fmt.Errorf("cgo failed on %s: go build will say why", p.Path())
}
