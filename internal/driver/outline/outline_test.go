package outline

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var examples = []struct{ name, source, want string }{
	{"a body goes, and its lines stay", "func f() {\n\tg()\n}\nvar x int", "func f() {\n\n}\nvar x int"},
	{"a method", "func (t *T[K]) f(a struct{ n int }) { g() }", "func (t *T[K]) f(a struct{ n int }) {}"},
	{"results with braces", "func f() map[int]struct /**/ { n int } { g() }", "func f() map[int]struct /**/ { n int } {}"},
	{"an interface result", "func f() interface\n{ m() } { g() }", "func f() interface\n{ m() } {}"},
	{"no body", "func f()\nvar x = T{1}", "func f()\nvar x = T{1}"},
	{"no body, before a semicolon", "func f(); var x = T{1}", "func f(); var x = T{1}"},
	{"no body, before a long comment", "func f() /*\n*/ var x = T{1}", "func f() /*\n*/ var x = T{1}"},
	{"braces in literals", "func f() { g('}', \"\\\"}\", `\\`, '\\'') /* } */ // }\n}", "func f() {\n}"},
	{"a function in a string", "var s = `\nfunc f() { g() }`", "var s = `\nfunc f() { g() }`"},
	{"a function type", "var fs = []func(){f, g}", "var fs = []func(){f, g}"},
	{"a function type on its own line", "var fs = []chan\nfunc(){f, g}", "var fs = []chan\nfunc(){f, g}"},
	{"prose goes, and its lines stay", "// T is a type.\n//\ntype T int // too\n//go:noinline\nfunc f()", "\n//\ntype T int \n//go:noinline\nfunc f()"},
	{"prose in literals", "const a, b = \"// a\", `\n// b` /* // c */", "const a, b = \"// a\", `\n// b` /* // c */"},
	{"a line directive", "func f() {\n//line a.go:1\n}", "func f() {\n\n}"},
	{"braces that do not match", "func f() { if x {", "func f() { if x {"},
	{"a string that does not end", "func f() { \"\\", "func f() { \"\\"},
}

func TestOf(t *testing.T) {
	const header = "package p\n"
	for _, e := range examples {
		if got := Of([]byte(header + e.source)); string(got) != header+e.want {
			t.Errorf("%s: got %q, want %q", e.name, got, header+e.want)
		}
	}
}

// FuzzSplit requires that whatever is cut from valid Go is a function's body, as the parser sees it.
func FuzzSplit(f *testing.F) {
	for _, e := range examples {
		f.Add([]byte("package p\n" + e.source))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		cut := cutOffsets(t, source)
		if bodies, ok := bodyOffsets(source); ok {
			for _, offsets := range cut {
				if !slices.Contains(bodies, offsets) {
					t.Errorf("cut %q, which is no body", source[offsets[0]:offsets[1]])
				}
			}
		}
	})
}

func TestEveryBodyOfFormattedCodeIsCut(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "go", "*", "*.go"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no source of the standard library: %v", err)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if bodies, _ := bodyOffsets(source); !slices.Equal(cutOffsets(t, source), bodies) {
			t.Errorf("%s: the cuts are not its bodies", file)
		}
	}
}

func cutOffsets(t *testing.T, source []byte) (offsets [][2]int) {
	var joined []byte
	for kept, body := range Split(source) {
		joined = append(joined, kept...)
		if body != nil {
			offsets = append(offsets, [2]int{len(joined), len(joined) + len(body)})
		}
		joined = append(joined, body...)
	}
	if !bytes.Equal(joined, source) {
		t.Error("the pieces do not add up to the source")
	}
	return offsets
}

func bodyOffsets(source []byte) (offsets [][2]int, valid bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			offsets = append(offsets, [2]int{int(fn.Body.Lbrace-file.FileStart) + 1, int(fn.Body.Rbrace - file.FileStart)})
		}
	}
	return offsets, err == nil
}
