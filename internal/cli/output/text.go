package output

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/driver/report"
)

// ANSI graphic renditions.
const (
	bold = "1"
	dim  = "2"
	red  = "1;31"
)

// longestShown keeps a line of embedded data from flooding the terminal.
const longestShown = 400

func writeText(out *bytes.Buffer, findings []report.Finding, opts Options) {
	colour := opts.Terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	paint := func(style, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	source := sources{}
	for _, f := range findings {
		fmt.Fprintf(out, "%s %s %s\n", paint(bold, escape.Line(f.Place.From(opts.Dir).String())+":"),
			escape.Line(f.Message), paint(red, "("+string(f.Rule)+")"))
		if !opts.Terminal {
			continue
		}
		if before, after, ok := source.split(f.Place); ok && len(before)+len(after) <= longestShown {
			marked := after
			if f.End.Line == f.Place.Line {
				marked = after[:min(len(after), max(0, f.End.Column-f.Place.Column))]
			}
			before = strings.TrimLeft(before, " \t")
			fmt.Fprintf(out, "    %s\n    %s%s\n", escape.Line(before+after), blank(before),
				paint(red, strings.Repeat("^", max(1, utf8.RuneCountInString(marked)))))
		}
		for _, step := range f.Trace {
			fmt.Fprintf(out, "    %s\n", paint(dim, escape.Line(step.Place.From(opts.Dir).String()+": "+step.Note)))
		}
	}
}

// blank gives white space as wide as text.
func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text)
}
