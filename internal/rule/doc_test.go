package rule_test

import (
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func TestThePagesAreCurrent(t *testing.T) {
	const notice = "<!-- Generated from internal/engine/rules by: go test ./internal/rule -update -->\n\n"
	dir := filepath.Join(fixture.Root(), "docs", "rules")
	fixture.Golden(t, filepath.Join(dir, "README.md"), notice+rule.Index())
	for _, name := range rule.Names() {
		fixture.Golden(t, filepath.Join(dir, string(name)+".md"), notice+name.Markdown())
	}
	if pages, err := os.ReadDir(dir); err != nil || len(pages) != len(rule.Names())+1 {
		t.Errorf("%s holds %v, %v", dir, pages, err)
	}
}

func TestEachWrongExampleIsReportedAndEachRightOneIsNot(t *testing.T) {
	var archive string
	for _, name := range rule.All {
		doc := name.Doc()
		for kind, example := range map[string]string{"wrong": doc.Wrong, "right": doc.Right} {
			archive += fmt.Sprintf("-- %s/%s/example.go --\n%s", name, kind, program(t, doc.Given+"\n\n"+example))
		}
	}
	_, _, reports := fixture.Lint(t, archive)
	found := map[string]string{}
	for _, pkg := range reports {
		for _, f := range pkg.Findings {
			found[pkg.Path] += string(f.Rule)
			t.Logf("%s: %s (%s)", pkg.Path, f.Message, f.Rule)
		}
	}
	for _, name := range rule.All {
		path := fixture.Module + "/" + string(name)
		if wrong, right := found[path+"/wrong"], found[path+"/right"]; wrong != string(name) || right != "" {
			t.Errorf("%s: the wrong example has the findings %q, and the right one %q", name, wrong, right)
		}
	}
}

// program puts a package clause and imports before some declarations.
func program(t *testing.T, declarations string) string {
	text := "package example\n"
	for _, path := range []string{"context", "fmt", "log", "strconv", "github.com/abstainvet/abstainvet/abstaintype"} {
		if strings.Contains(declarations, filepath.Base(path)+".") {
			text += fmt.Sprintf("import %q\n", path)
		}
	}
	formatted, err := format.Source([]byte(text + declarations))
	fixture.Must(t, err)
	return string(formatted)
}

func TestExplain(t *testing.T) {
	list, err := rule.Explain("")
	fixture.Must(t, err)
	for _, name := range rule.Names() {
		page, err := rule.Explain(string(name))
		fixture.Must(t, err)
		doc := name.Doc()
		squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
		for _, part := range append([]string{doc.Summary, doc.What, doc.Why, doc.Wrong, doc.Right, doc.Remedy}, doc.Limits...) {
			if !strings.Contains(squeeze(page), squeeze(part)) {
				t.Errorf("the page of %s lacks %q", name, part)
			}
		}
		if !strings.Contains(list, doc.Summary) {
			t.Errorf("the list lacks %s", name)
		}
	}
	if _, err := rule.Explain("discrad"); err == nil || !strings.Contains(err.Error(), `did you mean "discard"?`) {
		t.Errorf("got %v", err)
	}
}
