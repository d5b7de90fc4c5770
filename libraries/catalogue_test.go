package libraries

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A summary under a misspelt name, or with a wrong number, would be ignored in silence.
func TestCatalogueFitsTheRealPackages(t *testing.T) {
	catalogue := library.Members()
	scopes := declarations(t, slices.Collect(maps.Keys(catalogue)))
	for path, members := range catalogue {
		if scopes[path] == nil {
			t.Errorf("no package %s", path)
			continue
		}
		for name, c := range members {
			// Since v1.10 logrus's FieldLogger embeds StdLogger. Before that it repeated the methods.
			object := declared(scopes[path], strings.Replace(name, "FieldLogger.", "StdLogger.", 1))
			if object == nil {
				t.Errorf("%s does not declare %s", path, name)
			} else if c != nil && !strings.HasSuffix(name, ".*") {
				for _, misfit := range misfits(c, object) {
					t.Errorf("%s.%s: %s", path, name, misfit)
				}
			}
		}
	}

	t.Run("the runtime is described whole", func(t *testing.T) {
		runtime := scopes[library.Runtime]
		for _, name := range runtime.Names() {
			switch object := runtime.Lookup(name); {
			case !object.Exported():
			case signatureOf(object) != nil:
				if catalogue[library.Runtime][name] == nil {
					t.Errorf("%s has no summary", name)
				}
			case name == "Outcome" || name == "Abstention":
				for method := range object.Type().(*types.Named).Methods() {
					if full := name + "." + method.Name(); method.Exported() && catalogue[library.Runtime][full] == nil {
						t.Errorf("%s has no summary", full)
					}
				}
			}
		}
	})
}

// declarations type-checks the packages from source, without the bodies of their functions. The path "" is the universe.
func declarations(t *testing.T, paths []string) map[string]*types.Scope {
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
		Dir:  casesModule,
		Env:  append(os.Environ(), "CGO_ENABLED=0", "GOEXPERIMENT=jsonv2"),
		ParseFile: func(fset *token.FileSet, name string, source []byte) (*ast.File, error) {
			file, err := parser.ParseFile(fset, name, source, parser.SkipObjectResolution)
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok {
					fn.Body = nil
				}
			}
			return file, err
		},
	}, slices.DeleteFunc(paths, func(path string) bool { return path == "" })...)
	if err != nil {
		t.Fatal(err)
	}
	scopes := map[string]*types.Scope{"": types.Universe}
	for _, pkg := range loaded {
		for _, err := range pkg.Errors {
			if err.Kind != packages.TypeError { // without bodies, imports go unused
				t.Fatal(err)
			}
		}
		scopes[pkg.PkgPath] = pkg.Types.Scope()
	}
	return scopes
}

// declared finds "Name" or "Type.Member", and the type for "Type.*".
// A promoted member does not count, since the linter looks it up under the type that declares it.
func declared(scope *types.Scope, name string) types.Object {
	owner, member, _ := strings.Cut(name, ".")
	object := scope.Lookup(owner)
	if object == nil || member == "" || member == "*" {
		return object
	}
	named, ok := object.Type().(*types.Named)
	if !ok {
		return nil
	}
	methods := named.Methods()
	switch t := named.Underlying().(type) {
	case *types.Interface:
		methods = t.ExplicitMethods()
	case *types.Struct:
		for field := range t.Fields() {
			if field.Name() == member {
				return field
			}
		}
	}
	for method := range methods {
		if method.Name() == member {
			return method
		}
	}
	return nil
}

func signatureOf(object types.Object) *types.Signature {
	if fn, ok := object.(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}

// misfits lists what a summary says that cannot be true of the object.
func misfits(c *summary.Summary, object types.Object) []string {
	var found []string
	require := func(holds bool, otherwise string) {
		if !holds {
			found = append(found, otherwise)
		}
	}
	signature := signatureOf(object)
	if signature == nil {
		require(c.Role == summary.Unspecified && c.Callbacks == nil && !c.Has(summary.NoReturn), "it is no function")
		return found
	}
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	for _, callback := range c.Callbacks {
		require(callback.Param < len(params) && takesFunc(params[callback.Param].Type()), "its callback is no parameter that takes a function")
	}
	for _, write := range c.Writes {
		require(write.Param < len(params), "it writes through a parameter that it lacks")
	}
	require((c.Counts|c.Resets|c.Stores)&^summary.Elsewhere < summary.Param(len(params)), "it counts or stores through a parameter that it lacks")
	require(len(c.Results) <= signature.Results().Len(), "it has fewer results")
	require(!c.Has(summary.NoReturn) || signature.Results().Len() == 0, "it never returns, yet has results")
	return found
}

// takesFunc also accepts any, as which Temporal takes an activity.
func takesFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok || types.AssignableTo(types.NewSignatureType(nil, nil, nil, nil, nil, false), t)
}
