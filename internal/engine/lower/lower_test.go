package lower_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/abstainvet/abstainvet/internal/engine/lower"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// ignorance knows nothing of any callee or type.
type ignorance struct{}

func (ignorance) Of(types.Object) *summary.Summary    { return nil }
func (ignorance) Apart(*ast.FuncLit) *summary.Summary { return nil }
func (ignorance) Immutable(types.Type) bool           { return false }
func (ignorance) Wiring() lower.Wiring                { return nil }
func (ignorance) Watches(types.Type) bool             { return false }

// lowered gives the first declaration of source, which may use those below.
func lowered(t *testing.T, source string) *ssa.Func {
	t.Helper()
	pkg := fixture.Package(t, "package risk\n"+source+`
type account struct{ limit, debt int }
func first()
func second()
func third()
func items(yield func(int) bool)`)
	f := lower.Decl(pkg.Files[0].Decls[0].(*ast.FuncDecl), pkg.Info, ignorance{})
	fixture.Must(t, f.Verify())
	return f
}

func calls(f *ssa.Func) (names []string, byName map[string]*ssa.Value) {
	byName = map[string]*ssa.Value{}
	for _, b := range f.Blocks {
		for _, v := range b.Instrs {
			if v.Op == ssa.Call && v.Site.Callee != nil {
				names, byName[v.Site.Callee.Name()] = append(names, v.Site.Callee.Name()), v
			}
		}
	}
	return names, byName
}

func TestResults(t *testing.T) {
	tests := []struct{ name, source, want string }{
		{"branches merge", `func f(c bool) int { n := 1; if c { n = 2 }; return n }`, "1 2"},
		{"returns share one exit", `func f(c bool) int { if c { return 1 }; return 2 }`, "1 2"},
		{"a loop feeds its header", `func f(c bool) int { n := 1; for c { n = 2 }; return n }`, "1 2"},
		{"a named result starts at zero", `func f() (n int) { return }`, "0"},
		{"a field keeps what was written", `func f(a *account) int { a.limit = 1; a.debt = 2; return a.limit }`, "1"},
		{"a field outlasts branches that write another", `func f(c bool) int {
			a := account{limit: 1}
			if c { a.limit = 2 }
			if c { a.debt = 3 }
			if c { if !c { a.limit = 4 }; a.debt = 5 }
			if c { a.debt = 6 }
			return a.limit
		}`, "1 2 4"},
		{"a pointer to a local is the local", `func f() int { n := 1; p := &n; *p = 2; return n }`, "2"},
		{"a closure writes what it captures", `func f() int { n := 1; set := func() { n = 2 }; set(); return n }`, "2"},
		{"a deferred closure has the last word", `func f() (n int) { defer func() { n = 2 }(); return 1 }`, "2"},
		{"an iterator's body returns from the function", `func f() int { for range items { return 1 }; return 2 }`, "1 2"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var constants []string
			for v := range lowered(t, test.source).Return.Args[0].Leaves() {
				if v.Op != ssa.Const {
					t.Fatalf("a result has the operation %d, want a constant", v.Op)
				}
				constants = append(constants, v.Value().String())
			}
			slices.Sort(constants)
			fixture.Equal(t, strings.Join(constants, " "), test.want)
		})
	}
}

// A mapper writes each field under a branch of its own. Lowering it must not take a value for every pair of a field and a branch.
func TestMapperGrowsWithItsWidth(t *testing.T) {
	allocations := func(width int) float64 {
		var fields, body strings.Builder
		for i := range width {
			fmt.Fprintf(&fields, "f%d int;", i)
			fmt.Fprintf(&body, "if from.f%[1]d > 0 { to.f%[1]d = from.f%[1]d };", i)
		}
		pkg := fixture.Package(t, "package risk; func f(from row) (to row) {"+body.String()+"return }; type row struct {"+fields.String()+"}")
		return testing.AllocsPerRun(1, func() { lower.Decl(pkg.Files[0].Decls[0].(*ast.FuncDecl), pkg.Info, ignorance{}) })
	}
	if narrow, wide := allocations(20), allocations(200); wide > 12*narrow {
		t.Errorf("20 fields take %v allocations, and 200 take %v", narrow, wide)
	}
}

func TestDeferredCallsRunLastInReverse(t *testing.T) {
	names, _ := calls(lowered(t, `func f() { defer third(); defer second(); first() }`))
	fixture.Equal(t, strings.Join(names, " "), "first second third")
}

func TestRangeOverFuncIsALoop(t *testing.T) {
	_, call := calls(lowered(t, `func f() { for range items { first() }; second() }`))
	if call["first"].Block.Loop == nil || call["second"].Block.Loop != nil {
		t.Error("want the body in a loop, and what follows outside it")
	}
}

func TestConstantKeepsItsNameAndPlace(t *testing.T) {
	f := lowered(t, "func f() int { return usual }\nconst usual = 650")
	result := f.Return.Args[0]
	written := f.Node.(*ast.FuncDecl).Body.List[0].(*ast.ReturnStmt).Results[0]
	if result.Object == nil || result.Object.Name() != "usual" || result.Pos() != written.Pos() {
		t.Errorf("the result names %v at %d, want usual at %d", result.Object, result.Pos(), written.Pos())
	}
}

func TestFunctionThatOnlyPanicsHasNoReturn(t *testing.T) {
	if f := lowered(t, `func f() int { panic("no") }`); f.Return != nil {
		t.Error("it has a return")
	}
}

func TestVerifyFindsABrokenFunction(t *testing.T) {
	for name, damage := range map[string]func(*ssa.Func){
		"a lost use":     func(f *ssa.Func) { f.Params[0].Uses = nil },
		"a lost edge":    func(f *ssa.Func) { f.Blocks[0].Succs = f.Blocks[0].Succs[:1] },
		"a short phi":    func(f *ssa.Func) { f.Return.Args[0].Args = nil },
		"a wrong number": func(f *ssa.Func) { f.Return.ID++ },
	} {
		f := lowered(t, `func f(c bool) int { n := 1; if c { n = 2 }; return n }`)
		if damage(f); f.Verify() == nil {
			t.Errorf("%s goes unnoticed", name)
		}
	}
}

func TestRealCodeVerifies(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "net/http", "go/parser")
	fixture.Must(t, err)
	functions := 0
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
					functions++
					if err := lower.Decl(fn, pkg.TypesInfo, ignorance{}).Verify(); err != nil {
						t.Errorf("%s: %v", pkg.Fset.Position(fn.Pos()), err)
					}
				}
			}
		}
	}
	if functions == 0 {
		t.Error("no function was lowered")
	}
}
