package golist

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/tools/go/packages"
)

// Translate runs cgo on a package, and returns the Go files that the compiler would get.
func (c Command) Translate(ctx context.Context, p *Package) ([]string, error) {
	patterns := []string{p.Path()}
	if p.ForTest != "" {
		patterns = []string{p.ForTest}
	} else if p.ImportPath == "command-line-arguments" {
		patterns = p.Sources()
	}
	loaded, err := packages.Load(&packages.Config{
		Mode:       packages.NeedName | packages.NeedCompiledGoFiles | packages.NeedImports,
		Context:    ctx,
		Dir:        c.Dir,
		Env:        append(os.Environ(), c.Env...),
		BuildFlags: c.buildFlags(),
		Tests:      p.ForTest != "",
	}, patterns...)
	if err != nil {
		return nil, fmt.Errorf("running cgo on %s: %w", p.Path(), err)
	}
	for translated := range packages.Postorder(loaded) {
		if translated.ID != p.ImportPath {
			continue
		}
		if len(translated.Errors) > 0 {
			return nil, fmt.Errorf("running cgo on %s: %s", p.Path(), translated.Errors[0].Msg)
		}
		if len(translated.CompiledGoFiles) > len(p.GoFiles) {
			return translated.CompiledGoFiles, nil
		}
	}
	return nil, fmt.Errorf("cgo failed on %s: go build will say why", p.Path())
}
