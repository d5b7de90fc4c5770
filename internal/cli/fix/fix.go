// Package fix applies the repairs that findings suggest.
package fix

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/abstainvet/abstainvet/internal/base/edit"
	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/base/userfile"
	"github.com/abstainvet/abstainvet/internal/driver/report"
)

// A Plan holds the new contents of each file that the fixes change.
type Plan struct {
	Fixed int

	// Remaining are the findings that have no fix, or one that overlaps an earlier fix.
	// So after [Plan.Write], analyse again and make a new plan, until one fixes nothing.
	Remaining []report.Finding

	changes []change
}

type change struct {
	path     string
	old, new []byte
}

// Prepare works out the effect of the findings' fixes. It reads the files and writes none.
func Prepare(findings []report.Finding) (*Plan, error) {
	plan := &Plan{}
	edits := edit.Set{}
	for _, f := range findings {
		if f.Fix != nil && edits.Add(f.Fix.Edits) {
			plan.Fixed++
		} else {
			plan.Remaining = append(plan.Remaining, f)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		old, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		fixed, err := edits.Apply(path, old)
		if err == nil {
			fixed, err = formatLike(old, fixed)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", path, err)
		}
		plan.changes = append(plan.changes, change{path, old, fixed})
	}
	return plan, nil
}

// Write saves the fixed files. If one has changed since [Prepare], it saves none.
func (p *Plan) Write() error {
	for _, c := range p.changes {
		now, err := os.ReadFile(c.path)
		if err != nil {
			return err
		}
		if !bytes.Equal(now, c.old) {
			return fmt.Errorf("cannot fix %s: %w", c.path, edit.ErrChanged)
		}
	}
	for _, c := range p.changes {
		if err := userfile.Write(c.path, c.new); err != nil {
			return fmt.Errorf("cannot fix %s: %w", c.path, err)
		}
	}
	return nil
}

// Diff writes what [Plan.Write] would do, as a patch that "git apply" and "patch -p1" take in dir.
func (p *Plan) Diff(w io.Writer, dir string) error {
	for _, c := range p.changes {
		name := place.Place{File: c.path}.From(dir).File
		// The tab ends the name, which may have spaces.
		if _, err := io.WriteString(w, udiff.Unified("a/"+name+"\t", "b/"+name+"\t", string(c.old), string(c.new))); err != nil {
			return err
		}
	}
	return nil
}
