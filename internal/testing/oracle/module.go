package oracle

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
)

//go:embed testdata/harness
var harness embed.FS

// programsPerPackage keeps the compiler's memory low and every core busy.
const programsPerPackage = 150

// A Module is a batch of programs on disk, with the harness that runs them.
type Module struct {
	dir    string
	owners map[string][]int // by file and line, the id of the program there
}

// Write makes a module in dir that uses the runtime of the checkout at root.
func Write(dir, root string, programs []Program) (*Module, error) {
	m := &Module{dir: dir, owners: map[string][]int{}}
	files := map[string]string{"go.mod": "module oracle\n\ngo 1.26.0\n"}
	var imports, entries strings.Builder
	for batch := range slices.Chunk(programs, programsPerPackage) {
		name := fmt.Sprint("from", batch[0].ID)
		library := path.Join("programs", name, "lib")
		for h, file := range [homes]string{path.Join("programs", name, "programs.go"), path.Join(library, "lib.go")} {
			files[file], m.owners[file] = goFile(path.Base(path.Dir(file)), "oracle/"+library, batch, home(h))
		}
		fmt.Fprintf(&imports, "\t\"oracle/programs/%s\"\n", name)
		for _, p := range batch {
			fmt.Fprintf(&entries, "\t\t%d: %s.%s,\n", p.ID, name, entryName(p.ID))
		}
	}
	files["main.go"] = fmt.Sprintf("package main\n\nimport (\n\t\"oracle/judge\"\n%s)\n\nfunc main() {\n\tjudge.Main(map[int]any{\n%s\t})\n}\n", &imports, &entries)

	fixed, err := fs.Sub(harness, "testdata/harness")
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(dir, fixed); err != nil {
		return nil, err
	}
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return nil, err
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			return nil, err
		}
	}
	return m, blackbox.UseRuntime(dir, root)
}

var importable = []string{
	"context", "encoding/json", "errors", "fmt", "log", "log/slog", "reflect", "slices", "strconv", "sync",
	blackbox.Runtime, "oracle/world",
}

// goFile returns a file with what the programs declare in one home, and the owner of each line.
func goFile(pkg, library string, programs []Program, h home) (text string, owners []int) {
	var body strings.Builder
	for _, p := range programs {
		body.WriteString(p.decls[h])
		owners = append(owners, slices.Repeat([]int{p.ID}, strings.Count(p.decls[h], "\n"))...)
	}
	qualifiers := map[string]bool{}
	for word := range strings.FieldsFuncSeq(body.String(), func(r rune) bool { return r != '.' && !unicode.IsLetter(r) }) {
		if name, _, ok := strings.Cut(word, "."); ok {
			qualifiers[name] = true
		}
	}
	head := "package " + pkg + "\n\nimport (\n"
	for _, imported := range with(importable, library) {
		if qualifiers[path.Base(imported)] {
			head += fmt.Sprintf("\t%q\n", imported)
		}
	}
	head += ")\n"
	return head + body.String(), append(slices.Repeat([]int{-1}, strings.Count(head, "\n")), owners...)
}

// Run compiles and runs the programs. By id, it describes a dishonest run of each that has one.
func (m *Module) Run() (map[int]string, error) {
	// Optimised code and debug information would take longer to make than the programs take to run.
	out, err := blackbox.Go(m.dir, "run", "-trimpath", "-gcflags=oracle/programs/...=-N -l -dwarf=false", ".")
	if err != nil {
		return nil, err
	}
	var dishonest map[int]string
	err = json.Unmarshal(out, &dishonest)
	return dishonest, err
}

// Lint returns the linter's findings, by the id of the program that has them.
// A function that it refuses to analyse fails the gate, and so counts as reported.
func (m *Module) Lint(linter blackbox.Linter) (map[int][]blackbox.Finding, error) {
	findings, err := linter.Lint(m.dir, "./programs/...")
	if err != nil && !errors.Is(err, blackbox.ErrUnanalysed) {
		return nil, err
	}
	byProgram := map[int][]blackbox.Finding{}
	for _, f := range findings {
		owners := m.owners[f.File]
		if f.Line > len(owners) || owners[f.Line-1] < 0 {
			return nil, fmt.Errorf("finding outside every program: %v", f)
		}
		id := owners[f.Line-1]
		byProgram[id] = append(byProgram[id], f)
	}
	return byProgram, nil
}
