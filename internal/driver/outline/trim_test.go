package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

const untrimmed = `package p

type Shown struct {
	inner
	dropped int
	list    [size]element
}

type inner struct{}
type element int
type behindAlias struct{}
type alias = behindAlias
type result[T any] struct{}
type dropped struct{}

const size, spare = 2, 3

func (inner) Promoted() (r result[int])
func (*result[T]) seal(behindAlias)
func (alias) Method()
func (dropped) Method(unused)
func build() element
func unused()
func init()

var (
	Built   = build()
	Table   = map[string]func(){"a": unused}
	Counted = [...]element{first, 3: first}
	first   element
	_       = dropped{}
)
`

func TestTrimKeepsWhatAnImporterCanSee(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", untrimmed, 0)
	if err != nil {
		t.Fatal(err)
	}
	Trim([]*ast.File{file})
	pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Fields("Built Counted Shown Table alias behindAlias build element first inner result size spare")
	if got := pkg.Scope().Names(); !slices.Equal(got, want) {
		t.Errorf("kept %v, want %v", got, want)
	}
	for name, want := range map[string]string{"Built": "p.element", "Table": "map[string]func()", "Counted": "[4]p.element"} {
		if got := pkg.Scope().Lookup(name).Type().String(); got != want {
			t.Errorf("%s has the type %s, want %s", name, got, want)
		}
	}
	for owner, method := range map[string]string{"Shown": "Promoted", "result": "seal", "behindAlias": "Method"} {
		if found, _, _ := types.LookupFieldOrMethod(pkg.Scope().Lookup(owner).Type(), true, pkg, method); found == nil {
			t.Errorf("%s has lost its method %s", owner, method)
		}
	}
}
