package engine_test

import (
	"fmt"
	"go/types"
	"strings"
	"testing"
	"text/template"

	"golang.org/x/tools/go/packages"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// A shape is a kind of code in which paths multiply. Its template is in testdata/shapes.
type shape struct {
	name string
	size int
}

var shapes = []shape{{"validator", 40}, {"flags", 40}, {"defers", 50}, {"iterators", 25}, {"switch", 500}, {"cycle", 100}}

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"add": func(a, b int) int { return a + b },
	"mul": func(a, b int) int { return a * b },
	"mod": func(a, b int) int { return a % b },
}).ParseGlob("testdata/shapes/*.tmpl"))

const prelude = `
import "github.com/abstainvet/abstainvet/abstaintype"

var (
	sensor func(id int) abstaintype.Outcome[int]
	show   func(int)
)
`

// file writes the shape as a package of an archive, in which the member with the number faulty has a fault.
func (s shape) file(t testing.TB, dir string, faulty int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "-- %s/shape.go --\npackage shape\n", dir)
	fixture.Must(t, templates.ExecuteTemplate(&text, s.name+".tmpl", struct {
		Prelude      string
		Size, Faulty int
		Flawed       bool
	}{prelude, s.size, faulty, faulty != noFault}))
	return text.String()
}

const noFault = -1

func TestShapesAreAnalysedInFull(t *testing.T) {
	var archive strings.Builder
	for _, s := range shapes {
		archive.WriteString(s.file(t, s.name+"/sound", noFault) + s.file(t, s.name+"/flawed", s.size/2))
	}
	checkLabels(t, archive.String())
}

// Each member of a validator is followed past all the others, so its cost grows with the square of its size.
func TestFunctionOverBudget(t *testing.T) {
	const allow = "//abstain:allow unanalysed one test guards every field\n"
	small, large := shape{"validator", 40}, shape{"validator", 500}
	allowed := strings.Replace(large.file(t, "allowed", noFault), "func Validate", allow+"func Validate", 1)
	unlabelled := strings.ReplaceAll(small.file(t, "small", noFault)+large.file(t, "large", noFault)+allowed, "// bar:good\n", "")

	found := lint(t, unlabelled).strays

	if len(found) != 1 || found[0].Rule != rule.Unanalysed || found[0].Place.File != "large/shape.go" {
		t.Fatalf("want the large function alone to be unanalysed, got:%s", list(found))
	}
	fixture.Equal(t, found[0].Message,
		"Validate was not analysed: it has more paths than the analysis allows for its size; split it into smaller functions")
}

// It times the engine alone, on syntax that has been type-checked.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			dir := lint(b, s.file(b, "flawed", s.size/2)).dir
			loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir}, "./flawed")
			fixture.Must(b, err)
			p := loaded[0]
			pkg := engine.Package{
				Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo, Local: true, Barred: true, Imported: noSummaries,
			}
			b.ReportAllocs()
			for b.Loop() {
				if faults := engine.Check(pkg, &config.Settings{}).Faults; len(faults) != 1 {
					b.Fatalf("%d faults, want 1", len(faults))
				}
			}
		})
	}
}

func noSummaries(types.Object) *summary.Summary { return nil }
