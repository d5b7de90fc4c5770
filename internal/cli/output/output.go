// Package output writes findings for people and for programs.
package output

import (
	"bytes"
	"io"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/driver/report"
)

// A Format is a value of the -format flag.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
)

// ParseFormat checks the value of the -format flag.
func ParseFormat(word string) (Format, error) {
	return suggest.OneOf("format", word, []Format{Text, JSON, SARIF, GitHub})
}

// Options say how findings are written.
type Options struct {
	Format   Format
	Dir      string   // the absolute directory to which paths are relative
	Terminal bool     // text shows source lines and traces, in colour unless NO_COLOR is set
	Version  string   // of the linter, for SARIF
	Errors   []string // what could not be analysed, so that JSON and SARIF do not pass for a clean run
}

// Write writes findings in the order given.
func Write(w io.Writer, findings []report.Finding, opts Options) error {
	var out bytes.Buffer
	var err error
	switch opts.Format {
	case JSON:
		err = writeJSON(&out, findings, opts)
	case SARIF:
		err = writeSARIF(&out, findings, opts)
	case GitHub:
		writeGitHub(&out, findings, opts)
	default:
		writeText(&out, findings, opts)
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	return err
}
