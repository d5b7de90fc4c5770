package audit

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/base/suggest"
)

// A Format is a value of the audit's -format flag.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

// ParseFormat checks the value of the audit's -format flag.
func ParseFormat(word string) (Format, error) {
	return suggest.OneOf("format", word, []Format{Text, JSON})
}

// Write writes the entries with paths relative to dir.
func Write(w io.Writer, entries []Entry, format Format, dir string) error {
	relative := make([]Entry, len(entries))
	for i, e := range entries {
		e.Place = e.Place.From(dir)
		relative[i] = e
	}
	if format == JSON {
		return escape.JSON(w, struct {
			Version int     `json:"version"`
			Entries []Entry `json:"entries"`
		}{1, relative})
	}
	var out strings.Builder
	for _, e := range relative {
		line := fmt.Sprintf("%s %s: %s", e.Kind, e.Subject, cmp.Or(e.Reason, "(no reason given)"))
		if e.Place.File != "" {
			line = e.Place.String() + ": " + line
		}
		out.WriteString(escape.Line(line) + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
