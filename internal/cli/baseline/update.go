package baseline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/base/userfile"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Run is an analysis that ended without an error.
type Run struct {
	Findings []report.Finding
	Files    []string // the absolute names of the Go files of every named package, relevant or not
	Packages []Package
	Settings *config.Settings
}

// A Change says what [Update] did.
type Change struct {
	Kept, Added, Dropped int
	Refused              []report.Finding // new and not accepted, or not analysed
}

// String sums the change up in a line.
func (c Change) String() string {
	return fmt.Sprintf("%d kept, %d added, %d dropped", c.Kept, c.Added, c.Dropped)
}

// Update writes the baseline at an absolute path. A new one takes every finding. One that exists loses
// the entries that the run shows to be fixed, and takes new findings only if accept is set.
func Update(path string, run Run, accept bool) (Change, error) {
	old, err := Load(path)
	create := errors.Is(err, os.ErrNotExist)
	if create {
		old = &Baseline{}
	} else if err != nil {
		return Change{}, err
	}

	dir := filepath.Dir(path)
	found := map[string]report.Finding{}
	foundElsewhere := map[string]bool{} // the entry's finding has another place or rule now
	for _, f := range run.Findings {
		found[f.Fingerprint] = f
		for _, fingerprint := range slices.Concat(f.Formerly...) {
			foundElsewhere[fingerprint] = true
		}
	}
	var (
		change  Change
		entries []entry
		moved   bool
		seen    = map[string]bool{}
		scope   = scopeOf(run, dir)
		other   = elsewhereOf(run, dir)
	)
	for _, e := range old.entries {
		f, present := found[e.Fingerprint]
		fixed := !present && !foundElsewhere[e.Fingerprint] && scope.covers(e) && !other.needs(e)
		if seen[e.Fingerprint] || e.Rule == rule.Unanalysed || fixed {
			change.Dropped++
			continue
		}
		if file := f.Place.From(dir).File; present && file != e.File {
			e.File, moved = file, true
		}
		seen[e.Fingerprint] = true
		entries = append(entries, e)
		change.Kept++
	}
	for _, f := range old.Filter(run.Findings) {
		if f.Rule == rule.Unanalysed || !accept && !create {
			change.Refused = append(change.Refused, f)
			continue
		}
		entries = append(entries, entry{
			File: f.Place.From(dir).File, Declaration: f.Declaration, Rule: f.Rule, Preset: f.Preset,
			Fingerprint: f.Fingerprint, Message: f.Message,
		})
		change.Added++
	}
	if !create && !moved && change.Added+change.Dropped == 0 {
		return change, nil
	}
	data, err := encode(entries)
	if err != nil {
		return Change{}, err
	}
	return change, userfile.Write(path, data)
}

// A scope is what a run looked at. An entry outside it may still be a fault.
type scope struct {
	dir         string
	settings    *config.Settings
	files, dirs map[string]bool
	unfinished  map[declaration]bool
}

type declaration struct{ file, name string }

func scopeOf(run Run, dir string) scope {
	s := scope{dir, run.Settings, map[string]bool{}, map[string]bool{}, map[declaration]bool{}}
	for _, file := range run.Files {
		s.files[place.Place{File: file}.From(dir).File] = run.Settings.Tests || !strings.HasSuffix(file, "_test.go")
		s.dirs[filepath.Dir(file)] = true
	}
	for _, f := range run.Findings {
		if f.Rule == rule.Unanalysed {
			s.unfinished[declaration{f.Place.From(dir).File, f.Declaration}] = true
		}
	}
	return s
}

func (s scope) covers(e entry) bool {
	if s.files[e.File] {
		return s.settings.Enabled(e.Rule) && !s.unfinished[declaration{e.File, e.Declaration}] &&
			(e.Preset == "" || s.settings.Presets[e.Preset] != preset.Off)
	}
	// The code of a file that has gone may be in another file of its package.
	file := filepath.Join(s.dir, e.File)
	return gone(file) && (s.dirs[filepath.Dir(file)] || gone(filepath.Dir(file)))
}

func gone(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, os.ErrNotExist)
}
