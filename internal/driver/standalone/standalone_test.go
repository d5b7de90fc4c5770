package standalone

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// A module is a directory with a go.mod that requires the runtime.
type module struct {
	*testing.T
	dir string
}

func newModule(t *testing.T, packages map[string]string) module {
	t.Helper()
	runtimeDir, err := filepath.Abs(filepath.Join("..", "..", "..", "abstaintype"))
	if err != nil {
		t.Fatal(err)
	}
	m := module{t, t.TempDir()}
	m.writeFile("go.mod", fmt.Sprintf("module m\ngo 1.26.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", runtimePath, runtimeDir))
	for name, text := range packages {
		m.write(name, text)
	}
	return m
}

const runtimePath = "github.com/abstainvet/abstainvet/abstaintype"

// write sets the text of a package, after its package clause.
func (m module) write(name, text string) {
	m.writeFile(filepath.Join(name, name+".go"), "package "+name+"\n"+text+"\n")
}

func (m module) writeFile(name, text string) {
	path := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		m.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		m.Fatal(err)
	}
}

func (m module) load() *Graph {
	graph, err := Load(m.Context(), Query{Go: golist.Command{Dir: m.dir, Env: []string{"GOWORK=off"}}, Patterns: []string{"./..."}})
	if err != nil {
		m.Fatal(err)
	}
	return graph
}

func (m module) check(graph *Graph, c config.Config, results *cache.Cache) *Result {
	result, err := graph.Check(m.Context(), graph.Roots, Options{Settings: m.settings(c), Cache: results})
	if err != nil {
		m.Fatal(err)
	}
	return result
}

func (m module) settings(c config.Config) *config.Settings {
	settings, err := c.Settings()
	if err != nil {
		m.Fatal(err)
	}
	return settings
}

func (m module) newCache() *cache.Cache {
	results, err := cache.OpenDir(m.TempDir())
	if err != nil {
		m.Fatal(err)
	}
	return results
}

func TestPlanReadsNoMoreThanItMust(t *testing.T) {
	m := newModule(t, map[string]string{
		"alone":    `import _ "flag"`,
		"helper":   `import _ "sort"`,
		"marked":   "import _ \"m/helper\"\n//abstain:effect\nfunc Pay() {}",
		"importer": `import _ "m/marked"`,
		"misspelt": "// abstain:effect\nfunc Pay() {}",
		"prose":    "// abstain from this\n// against that\nfunc Pay() {}",
		"store":    `import _ "database/sql"`,
		"handler":  `import _ "m/store"`,
		"lag":      "import \"database/sql\"\nfunc Late(lag sql.NullInt64) bool { return lag.Int64 > 9 }",
	})
	want := map[string]need{
		"m/alone": needNothing, "flag": needNothing, "m/prose": needNothing, "m/handler": needNothing,
		"sort": needDeclarations, "database/sql": needDeclarations,
		"m/store":  needBodies,
		"m/helper": needEngine, "m/marked": needEngine, "m/importer": needEngine, "m/misspelt": needEngine, "m/lag": needEngine,
	}
	graph := m.load()
	got := make(map[string]need)
	for _, n := range graph.newRun(Options{Settings: m.settings(config.Config{})}).plan(t.Context(), graph.Roots) {
		if _, ok := want[n.ImportPath]; ok {
			got[n.ImportPath] = n.need
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestPlanReadsOnlyWhatLeadsToAnAct(t *testing.T) {
	m := newModule(t, map[string]string{
		"reads":   "import \"os\"\nfunc Text(p string) []byte { text, _ := os.ReadFile(p); return text }",
		"lookup":  "import \"os\"\nfunc Used(p string) bool { _, err := os.ReadDir(p); return err == nil }",
		"removes": "import \"os\"\nfunc Tidy(p string) { os.Remove(p) }",
		"caller":  "import (_ \"m/lookup\"; _ \"m/removes\")",
		"message": "type M struct{}\nfunc (M) SetId(string) {}",
	})
	for presets, want := range map[string][]string{"terraform": nil, "terraform,deletion": {"m/caller", "m/lookup", "m/removes"}} {
		graph, settings := m.load(), m.settings(config.Config{Presets: strings.Split(presets, ",")})
		var got []string
		for _, n := range graph.newRun(Options{Settings: settings}).plan(t.Context(), graph.Roots) {
			if n.need >= needBodies {
				got = append(got, n.ImportPath)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s: the bodies of %v are read, want %v", presets, got, want)
		}
	}
}

func TestEditRechecksOnlyWhatItCanAffect(t *testing.T) {
	const base = "//abstain:effect\nfunc Pay() {}\nfunc Fee() int { return 1 }"
	m := newModule(t, map[string]string{
		"base":   base,
		"middle": "import \"m/base\"\nfunc Total() int { return base.Fee() }",
		"top":    "import \"m/middle\"\nfunc Bill() int { return middle.Total() }",
	})
	results := m.newCache()
	for _, step := range []struct {
		name, base string
		config     config.Config
		rechecked  int
	}{
		{name: "the first run", base: base, rechecked: 3},
		{name: "nothing changed", base: base, rechecked: 0},
		{name: "a longer body", base: strings.Replace(base, "return 1", "\n\nreturn 2\n", 1), rechecked: 1},
		{name: "a new declaration, which middle does not expose", base: base + "\nconst Rate = 3", rechecked: 2},
		{name: "the first text again", base: base, rechecked: 0},
		{name: "another configuration", base: base, config: config.Config{Disable: []string{"compare"}}, rechecked: 3},
	} {
		m.write("base", step.base)
		if r := m.check(m.load(), step.config, results); r.Checked-r.Cached != step.rechecked || r.Errors != nil {
			t.Errorf("%s: %d packages were checked again, want %d; errors: %v", step.name, r.Checked-r.Cached, step.rechecked, r.Errors)
		}
	}
}

func TestFileThatChangesDuringARunIsAnError(t *testing.T) {
	m := newModule(t, map[string]string{"p": "const N = 1"})
	r := m.load().newRun(Options{})
	path := filepath.Join(m.dir, "p", "p.go")
	if _, err := r.sources.sum(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	m.write("p", "const N = 2")
	if err := r.sources.read(t.Context(), path, func([]byte) {}); err == nil {
		t.Error("text was read that does not match the hash under which its result would be cached")
	}
}

func TestErrorInNewerCodeSaysSo(t *testing.T) {
	m := newModule(t, map[string]string{"p": "//abstain:effect\nfunc Pay() {}"})
	graph := m.load()
	graph.Env.GOVERSION = "go1.99.1"
	graph.Roots[0].Module.GoVersion = "1.99"
	errs := m.check(graph, config.Config{}, nil).Errors
	if len(errs) != 2 || !strings.Contains(errs[1].Error(), "the go command is go1.99, but abstainvet was built with go1.") {
		t.Errorf("got %v", errs)
	}
}

func TestTypesAreReleased(t *testing.T) {
	m := newModule(t, map[string]string{"p": "import \"io\"\n//abstain:effect\nfunc Pay(io.Reader) {}"})
	graph := m.load()
	r := graph.newRun(Options{Settings: m.settings(config.Config{})})
	if result := r.checkAll(t.Context(), graph.Roots); result.Checked != 1 || result.Errors != nil {
		t.Fatalf("got %+v", result)
	}
	for file := range r.fset.Iterate {
		t.Errorf("%s is still held", file.Name())
	}
	for pkg := range r.facts.Range {
		t.Errorf("the summaries of %v are still held", pkg)
	}
}
