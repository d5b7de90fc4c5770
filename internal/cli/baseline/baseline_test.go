package baseline_test

import (
	"crypto/md5"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/cli/baseline"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// A module is a directory with a baseline in it.
type module struct {
	*testing.T
	dir, path string
	settings  *config.Settings
	files     []string
}

func newModule(t *testing.T) *module {
	m := &module{T: t, dir: t.TempDir()}
	m.path = filepath.Join(m.dir, baseline.FileName)
	m.configure("")
	for _, name := range []string{"risk/a.go", "risk/a_test.go", "pay/b.go"} {
		m.files = append(m.files, filepath.Join(m.dir, name))
		fixture.Must(t, os.MkdirAll(filepath.Join(m.dir, filepath.Dir(name)), 0o777))
		fixture.Must(t, os.WriteFile(filepath.Join(m.dir, name), nil, 0o666))
	}
	return m
}

func (m *module) configure(yaml string) {
	var err error
	m.settings, err = config.Parse("c.yaml", []byte(yaml))
	fixture.Must(m, err)
}

func (m *module) finding(file, function string) report.Finding {
	return report.Finding{
		Rule: rule.Compare, Message: `lag < 5 is "true" for NULL`, Declaration: function,
		Place: place.Place{File: filepath.Join(m.dir, file), Line: 1}, Fingerprint: fmt.Sprintf("%x", md5.Sum([]byte(function))),
	}
}

func (m *module) update(accept bool, want string, findings ...report.Finding) {
	m.Helper()
	change, err := baseline.Update(m.path, baseline.Run{Findings: findings, Files: m.files, Settings: m.settings}, accept)
	fixture.Must(m, err)
	fixture.Equal(m, fmt.Sprintf("%s, %d refused", change, len(change.Refused)), want)
}

func (m *module) text() string {
	data, err := os.ReadFile(m.path)
	fixture.Must(m, err)
	return string(data)
}

func TestABaselineOnlyShrinksUnlessToldToAccept(t *testing.T) {
	m := newModule(t)
	old, fixed, fresh := m.finding("risk/a.go", "Old"), m.finding("pay/b.go", "Fixed"), m.finding("risk/a.go", "Fresh")
	m.update(false, "0 kept, 2 added, 0 dropped, 0 refused", old, fixed)
	m.update(false, "1 kept, 0 added, 1 dropped, 1 refused", old, fresh)

	b, err := baseline.LoadDir(m.dir)
	fixture.Must(t, err)
	if got := b.Filter([]report.Finding{old, fixed, fresh}); len(got) != 2 || got[0].Declaration != "Fixed" {
		t.Errorf("new findings: %v", got)
	}
	m.update(true, "1 kept, 1 added, 0 dropped, 0 refused", old, fresh)
	m.update(false, "0 kept, 0 added, 2 dropped, 0 refused")
	m.update(false, "0 kept, 0 added, 0 dropped, 1 refused", old)
}

func TestAFunctionThatWasNotAnalysedIsNeverAccepted(t *testing.T) {
	m := newModule(t)
	known := m.finding("risk/a.go", "Big")
	m.update(false, "0 kept, 1 added, 0 dropped, 0 refused", known)

	unanalysed := m.finding("risk/a.go", "other")
	unanalysed.Rule, unanalysed.Declaration = rule.Unanalysed, "Big"
	m.update(true, "1 kept, 0 added, 0 dropped, 1 refused", unanalysed)

	b, err := baseline.Load(m.path)
	fixture.Must(t, err)
	if unanalysed.Fingerprint = known.Fingerprint; len(b.Filter([]report.Finding{unanalysed})) != 1 {
		t.Error("an entry written by hand hides it")
	}
}

func TestEntriesThatARunDidNotLookAtStay(t *testing.T) {
	const kept, dropped = "1 kept, 0 added, 0 dropped, 0 refused", "0 kept, 0 added, 1 dropped, 0 refused"
	remove := func(m *module, name string) { fixture.Must(m, os.RemoveAll(filepath.Join(m.dir, name))) }
	for _, e := range []struct {
		name, file string
		change     func(*module)
		want       string
	}{
		{"other packages", "pay/b.go", func(m *module) { m.files = m.files[:2] }, kept},
		{"other build tags", "risk/a.go", func(m *module) { m.files = m.files[1:] }, kept},
		{"no -tests", "risk/a_test.go", func(*module) {}, kept},
		{"-tests", "risk/a_test.go", func(m *module) { m.settings.Tests = true }, dropped},
		{"rule disabled", "risk/a.go", func(m *module) { m.configure("disable: [compare]") }, kept},
		{"preset off", "risk/a.go", func(m *module) { m.configure("presets: [pgx]") }, kept},
		{"file deleted", "risk/a.go", func(m *module) { m.files = m.files[1:]; remove(m, "risk/a.go") }, dropped},
		{"file deleted in another package", "pay/b.go", func(m *module) { m.files = m.files[:2]; remove(m, "pay/b.go") }, kept},
		{"package deleted", "pay/b.go", func(m *module) { m.files = m.files[:2]; remove(m, "pay") }, dropped},
	} {
		t.Run(e.name, func(t *testing.T) {
			m := newModule(t)
			f := m.finding(e.file, "Lag")
			f.Preset = "sql"
			m.update(false, "0 kept, 1 added, 0 dropped, 0 refused", f)
			e.change(m)
			m.update(false, e.want)
		})
	}
}

func TestTheFormatIsStableAndKeepsReasons(t *testing.T) {
	m := newModule(t)
	lag, pay := m.finding("risk/a.go", "Replica.Lag"), m.finding("pay/b.go", "Pay")
	lag.Preset = "sql"
	m.update(false, "0 kept, 1 added, 0 dropped, 0 refused", lag)
	fixture.Must(t, os.WriteFile(m.path, []byte(strings.Replace(m.text(), `"rule"`, `"reason": "retired in März", "rule"`, 1)), 0o666))

	lag.Message, lag.Place.Line = "moved", 99
	m.update(true, "1 kept, 1 added, 0 dropped, 0 refused", lag, pay)
	fixture.Golden(t, "testdata/v1.json", m.text())
}

func TestGitMergesTwoBranchesThatEachFixedAFault(t *testing.T) {
	m := newModule(t)
	var all []report.Finding
	for _, function := range []string{"A", "B", "C", "D", "E"} {
		all = append(all, m.finding("risk/a.go", function))
	}
	branch := func(name string, findings []report.Finding) {
		_, err := baseline.Update(filepath.Join(m.dir, name), baseline.Run{Findings: findings, Settings: m.settings}, false)
		fixture.Must(t, err)
	}
	branch("base", all)
	branch("theirs", all[1:])
	branch(baseline.FileName, slices.Concat(all[:2], all[3:]))
	merge := exec.Command("git", "merge-file", baseline.FileName, "base", "theirs")
	merge.Dir = m.dir
	fixture.Must(t, merge.Run())
	m.update(false, "3 kept, 0 added, 0 dropped, 0 refused", all[1], all[3], all[4])
}

func TestAnEntryCoversAFindingThatHasMoved(t *testing.T) {
	m := newModule(t)
	first, second, helper := m.finding("risk/a.go", "First"), m.finding("risk/a.go", "Second"), m.finding("risk/a.go", "helper")
	m.update(false, "0 kept, 1 added, 0 dropped, 0 refused", first)

	helper.Formerly = []report.Former{{first.Fingerprint}}
	m.update(false, "1 kept, 0 added, 0 dropped, 0 refused", helper)

	// Nobody has accepted the fault for this caller.
	helper.Formerly = append(helper.Formerly, report.Former{second.Fingerprint})
	m.update(false, "1 kept, 0 added, 0 dropped, 1 refused", helper)

	m.update(false, "0 kept, 0 added, 1 dropped, 0 refused")
}
