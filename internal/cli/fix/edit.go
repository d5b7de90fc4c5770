package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"slices"

	"github.com/abstainvet/abstainvet/internal/driver/report"
)

var errChanged = errors.New("it has changed since it was analysed")

// An editSet holds the edits of each file. Those of different fixes do not overlap.
type editSet map[string][]report.Edit

// add takes all the edits of one fix, or none. Fixes share an edit that is the same in each, such as a new import.
func (s editSet) add(edits []report.Edit) bool {
	var fresh []report.Edit
	for _, edit := range edits {
		if slices.Contains(s[edit.File], edit) {
			continue
		}
		if slices.ContainsFunc(s[edit.File], func(other report.Edit) bool { return overlap(edit, other) }) {
			return false
		}
		fresh = append(fresh, edit)
	}
	for _, edit := range fresh {
		s[edit.File] = append(s[edit.File], edit)
	}
	return true
}

// overlap counts two insertions at one place too: the first may make the second needless.
func overlap(a, b report.Edit) bool { return a.Start == b.Start || a.Start < b.End && b.Start < a.End }

var (
	bom  = []byte("\uFEFF")
	lf   = []byte("\n")
	crlf = []byte("\r\n")
)

// apply edits and formats a file, which keeps its byte order mark and its line endings.
func apply(old []byte, edits []report.Edit) ([]byte, error) {
	slices.SortStableFunc(edits, func(a, b report.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var edited []byte
	done := 0
	for _, edit := range edits {
		if edit.Size != len(old) {
			return nil, errChanged
		}
		if edit.Start < done {
			return nil, errors.New("the edits of one fix overlap")
		}
		edited = append(append(edited, old[done:edit.Start]...), edit.Text...)
		done = edit.End
	}
	edited, marked := bytes.CutPrefix(append(edited, old[done:]...), bom)
	formatted, err := format.Source(bytes.ReplaceAll(edited, crlf, lf))
	if err != nil {
		return nil, fmt.Errorf("the result would not parse: %w", err)
	}
	if 2*bytes.Count(old, crlf) > bytes.Count(old, lf) {
		formatted = bytes.ReplaceAll(formatted, lf, crlf)
	}
	if marked {
		formatted = slices.Concat(bom, formatted)
	}
	return formatted, nil
}
