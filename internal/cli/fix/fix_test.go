package fix_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/base/edit"
	"github.com/abstainvet/abstainvet/internal/cli/fix"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

const source = "package risk\n\nfunc f() {\n\tone()\n\ttwo()\n}\n"

// A file is a source file on disk.
type file struct {
	*testing.T
	path string
}

func newFile(t *testing.T, text string) file {
	f := file{t, filepath.Join(t.TempDir(), "my risk.go")}
	fixture.Must(t, os.WriteFile(f.path, []byte(text), 0o600))
	return f
}

func (f file) text() string {
	data, err := os.ReadFile(f.path)
	fixture.Must(f, err)
	return string(data)
}

// replacing gives a finding whose fix replaces each old text with the new one after it.
func (f file) replacing(oldNew ...string) report.Finding {
	text, repair := f.text(), &report.Fix{}
	for i := 0; i < len(oldNew); i += 2 {
		start := strings.Index(text, oldNew[i])
		repair.Edits = append(repair.Edits, edit.Edit{File: f.path, Size: len(text), Start: start, End: start + len(oldNew[i]), Text: oldNew[i+1]})
	}
	return report.Finding{Fix: repair}
}

func (f file) prepare(findings ...report.Finding) *fix.Plan {
	plan, err := fix.Prepare(findings)
	fixture.Must(f, err)
	return plan
}

func TestFixesShareAnEditAndWaitOnAnOverlap(t *testing.T) {
	f := newFile(t, source)
	plan := f.prepare(
		f.replacing("one()", "if ok {\nuno()}", "func", "import \"fmt\"\nfunc"),
		f.replacing("risk", "never", "ne()", "never()"),
		report.Finding{},
		f.replacing("two()", "dos()", "func", "import \"fmt\"\nfunc"),
	)
	fixture.Equal(t, f.text(), source)
	fixture.Must(t, plan.Write())
	fixture.Equal(t, f.text(), "package risk\n\nimport \"fmt\"\n\nfunc f() {\n\tif ok {\n\t\tuno()\n\t}\n\tdos()\n}\n")
	if plan.Fixed != 2 || len(plan.Remaining) != 2 {
		t.Errorf("%d fixed, %d remain", plan.Fixed, len(plan.Remaining))
	}
}

func TestAFileKeepsItsMarkEndingsModeAndLink(t *testing.T) {
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	f := newFile(t, windows(source))
	link := file{t, filepath.Join(t.TempDir(), "link.go")}
	fixture.Must(t, os.Symlink(f.path, link.path))
	before, err := os.Stat(f.path)
	fixture.Must(t, err)

	fixture.Must(t, link.prepare(link.replacing("one()", "zero()\none()")).Write())
	fixture.Equal(t, f.text(), windows(strings.Replace(source, "one()", "zero()\n\tone()", 1)))
	if after, err := os.Stat(f.path); err != nil || after.Mode() != before.Mode() {
		t.Errorf("the file is now %v, %v", after, err)
	}
}

func TestGitAppliesTheDiff(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		before := strings.ReplaceAll(source, "\n", newline)
		f := newFile(t, before)
		var diff strings.Builder
		fixture.Must(t, f.prepare(f.replacing("two", "dos")).Diff(&diff, filepath.Dir(f.path)))
		fixture.Equal(t, f.text(), before)

		apply := exec.Command("git", "apply")
		apply.Dir, apply.Stdin = filepath.Dir(f.path), strings.NewReader(diff.String())
		if out, err := apply.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		fixture.Equal(t, f.text(), strings.Replace(before, "two", "dos", 1))
	}
}

func TestWorkInAnEditorIsNotOverwritten(t *testing.T) {
	f := newFile(t, source)
	finding := f.replacing("one", "uno")
	plan := f.prepare(finding)
	edited := "// Note.\n" + source
	fixture.Must(t, os.WriteFile(f.path, []byte(edited), 0o600))

	_, err := fix.Prepare([]report.Finding{finding})
	for _, err := range []error{err, plan.Write()} {
		if err == nil || !strings.Contains(err.Error(), "changed since it was analysed") {
			t.Errorf("got %v", err)
		}
	}
	fixture.Equal(t, f.text(), edited)
}

func TestAFixThatBreaksTheSyntaxIsRefused(t *testing.T) {
	f := newFile(t, source)
	if _, err := fix.Prepare([]report.Finding{f.replacing("one()", "one(")}); err == nil || !strings.Contains(err.Error(), "would not parse") {
		t.Errorf("got %v", err)
	}
}
