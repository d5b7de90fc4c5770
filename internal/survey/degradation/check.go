package degradation

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/base/lazy"
)

// Check compares a committed map, in any format, with the rows. It gives a diff if the map has drifted, and "" if not.
// Lines that have only moved are no drift, nor is the layout of the file or the prose around a table or picture.
func Check(path string, rows []Row, dir string) (diff string, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return "", err
	}
	committed := strings.ReplaceAll(string(data), "\r\n", "\n")

	for _, format := range formatsIn(committed) {
		var current strings.Builder
		if err := Write(&current, rows, format, dir); err != nil {
			return "", err
		}
		before, err := essence(committed, format)
		if err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		after, err := essence(current.String(), format)
		if err != nil {
			return "", err
		}
		diff += udiff.Unified(path, "the code", before, after)
	}
	return diff, nil
}

var (
	table   = lazy.Regexp(`(?m)^\| *stage *\| *input required.*\n\|[-:| ]+$(\n\|.*)*`)
	picture = lazy.Regexp(`(?m)^` + mermaidHeader + `[ \t]*$(\n[ \t]+\S.*)*`)

	padding    = lazy.Regexp(`[ \t]+`)
	lineNumber = lazy.Regexp(`(?m):\d+(\) \|)$`)
)

// formatsIn says how a file holds the map. One that holds none is compared as an empty table.
func formatsIn(text string) []Format {
	switch {
	case strings.HasPrefix(strings.TrimSpace(text), "{"):
		return []Format{JSON}
	case !picture().MatchString(text):
		return []Format{Markdown}
	case !table().MatchString(text):
		return []Format{Mermaid}
	}
	return []Format{Markdown, Mermaid}
}

// essence gives what must stay the same in a map.
func essence(text string, format Format) (string, error) {
	if format == JSON {
		return essenceOfJSON(text)
	}
	block := table
	if format == Mermaid {
		block = picture
	}
	var out strings.Builder
	for line := range strings.Lines(block().FindString(text)) {
		line = lineNumber().ReplaceAllString(strings.TrimSpace(padding().ReplaceAllString(line, " ")), "$1")
		if strings.Trim(line, "-:| ") != "" {
			out.WriteString(line + "\n")
		}
	}
	return out.String(), nil
}

func essenceOfJSON(text string) (string, error) {
	var document document
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		return "", err
	}
	for i := range document.Rows {
		document.Rows[i].Place.Line, document.Rows[i].Place.Column = 0, 0
	}
	var out strings.Builder
	err := escape.JSON(&out, document)
	return out.String(), err
}
