package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/provenance"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// Provenance summarises the functions of a checked package for the degradation map. Test files count only if the settings say so.
func Provenance(pkg Package, result *Result, settings *config.Settings) []provenance.Func {
	if pkg.Types.Path() == library.Runtime {
		return nil
	}
	x := index.New(pkg.Types, settings, pkg.Imported)
	x.Barred = result.Barred
	maps.Copy(x.Own, result.Summaries)
	summariser := provenance.Summariser{Fset: pkg.Fset, Files: pkg.Files, Info: pkg.Info, Index: x}
	forecloses := map[types.Object][]string{}
	for _, d := range result.Directives.Placed {
		if d.Kind == directive.Forecloses {
			forecloses[d.Target] = append(forecloses[d.Target], d.Name)
		}
	}
	var funcs []provenance.Func
	for _, file := range pkg.Files {
		if strings.HasSuffix(place.Of(pkg.Fset, file.Package).File, "_test.go") && !settings.Tests {
			continue
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if fn, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
					head := provenance.Func{ID: fn.FullName(), Name: shortName(fn), Forecloses: forecloses[fn]}
					funcs = append(funcs, summariser.Decl(head, decl)...)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR && len(spec.Values) > 0 {
						name := "." + spec.Names[0].Name
						head := provenance.Func{ID: pkg.Types.Path() + name, Name: pkg.Types.Name() + name}
						funcs = append(funcs, summariser.Initializer(head, spec)...)
					}
				}
			}
		}
	}
	return funcs
}

// shortName gives "loans.Desk.Review" for "(*example.com/shop/loans.Desk).Review".
func shortName(fn *types.Func) string {
	name := strings.NewReplacer("(", "", ")", "", "*", "").Replace(fn.FullName())
	return fn.Pkg().Name() + strings.TrimPrefix(name, fn.Pkg().Path())
}
