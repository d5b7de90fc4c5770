package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestHollow(t *testing.T) {
	const header = "package p\n"
	for _, e := range []struct{ name, source, want string }{
		{"a body that must end", "func f() int {\n\treturn 1\n}\nfunc g() { f() }", "func f() int {\n\nfor{}}\nfunc g() {}"},
		{"a body that stays", "var _ int; func f() int { return 1 }", "var _ int; func f() int { return 1 }"},
		{"imports that only bodies use", "import (\"os\"; t \"time\")\nfunc f() { os.Exit(1); t.Now() }", "import (_ \"os\"; _ \"time\")\nfunc f() {}"},
		{"an import in a signature", "import \"time\"\nfunc f(time time.Time) { time.Unix() }", "import \"time\"\nfunc f(time time.Time) {}"},
		{"an import that a local hides", "import \"os\"\nvar f = func(os T) { os.M() }", "import _ \"os\"\nvar f = func(os T) { os.M() }"},
		{"a dot import", "import . \"os\"", ""},
		{"a path that ends in a version", "import \"math/rand/v2\"", ""},
		{"a syntax error", "func f(", ""},
	} {
		if got, ok := Hollow([]byte(header + e.source)); ok != (e.want != "") || ok && string(got) != header+e.want {
			t.Errorf("%s: got %q and %t, want %q", e.name, got, ok, e.want)
		}
	}
}

// One package that failed would stop go vet for all that import it.
func TestHollowStandardLibraryCompiles(t *testing.T) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps
	std, err := packages.Load(&packages.Config{Mode: mode, Env: append(os.Environ(), "CGO_ENABLED=0")}, "std")
	if err != nil || len(std) == 0 {
		t.Fatalf("the standard library does not load: %v", err)
	}
	fset := token.NewFileSet()
	for pkg := range packages.Postorder(std) {
		if pkg.PkgPath == "unsafe" {
			pkg.Types = types.Unsafe
			continue
		}
		var files []*ast.File
		for _, path := range pkg.GoFiles {
			files = append(files, parseHollow(t, fset, path))
		}
		config := types.Config{Importer: (*importsOf)(pkg)}
		if pkg.Types, err = config.Check(pkg.PkgPath, fset, files, nil); err != nil {
			t.Fatal(err)
		}
	}
}

func parseHollow(t *testing.T, fset *token.FileSet, path string) *ast.File {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if hollow, ok := Hollow(source); ok {
		source = hollow
	}
	file, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

type importsOf packages.Package

func (p *importsOf) Import(path string) (*types.Package, error) { return p.Imports[path].Types, nil }
