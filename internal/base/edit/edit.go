// Package edit combines and applies changes to the text of files.
package edit

import (
	"cmp"
	"errors"
	"slices"
)

// ErrChanged says that a file is not the one for which its edits were made.
var ErrChanged = errors.New("it has changed since it was analysed")

// An Edit replaces a range of bytes.
type Edit struct {
	File       string
	Size       int // of the file that was analysed
	Start, End int
	Text       string
}

// A Set holds the edits of each file. Those of different fixes do not overlap.
type Set map[string][]Edit

// Add takes all the edits of one fix, or none if one overlaps an earlier fix.
// Fixes share an edit that is the same in each, such as a new import.
func (s Set) Add(edits []Edit) bool {
	var fresh []Edit
	for _, e := range edits {
		if slices.Contains(s[e.File], e) {
			continue
		}
		if slices.ContainsFunc(s[e.File], e.overlaps) {
			return false
		}
		fresh = append(fresh, e)
	}
	for _, e := range fresh {
		s[e.File] = append(s[e.File], e)
	}
	return true
}

// overlaps counts two insertions at one place too: the first may make the second needless.
func (e Edit) overlaps(other Edit) bool {
	return e.Start == other.Start || e.Start < other.End && other.Start < e.End
}

// Apply returns the text of a file after its edits.
func (s Set) Apply(file string, old []byte) ([]byte, error) {
	edits := s[file]
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var edited []byte
	done := 0
	for _, e := range edits {
		if e.Size != len(old) {
			return nil, ErrChanged
		}
		if e.Start < done {
			return nil, errors.New("the edits of one fix overlap")
		}
		edited = append(append(edited, old[done:e.Start]...), e.Text...)
		done = e.End
	}
	return append(edited, old[done:]...), nil
}
