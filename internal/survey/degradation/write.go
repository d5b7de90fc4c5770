package degradation

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/base/lazy"
	"github.com/abstainvet/abstainvet/internal/base/suggest"
)

// A Format is a value of the map's -format flag.
type Format string

// The formats.
const (
	Markdown Format = "markdown"
	JSON     Format = "json"
	Mermaid  Format = "mermaid"
)

// ParseFormat checks the value of the map's -format flag.
func ParseFormat(word string) (Format, error) {
	return suggest.OneOf("format", word, []Format{Markdown, JSON, Mermaid})
}

type document struct {
	Version int   `json:"version"`
	Rows    []Row `json:"rows"`
}

// Write writes the map with paths relative to dir.
func Write(w io.Writer, rows []Row, format Format, dir string) error {
	relative := make([]Row, len(rows))
	for i, row := range rows {
		row.Place = row.Place.From(dir)
		relative[i] = row
	}
	var out bytes.Buffer
	switch format {
	case JSON:
		return escape.JSON(w, document{Version: 1, Rows: relative})
	case Mermaid:
		writeMermaid(&out, relative)
	default:
		writeMarkdown(&out, relative)
	}
	_, err := out.WriteTo(w)
	return err
}

// markup matches what Markdown may take for syntax. An underscore inside a word is none.
var markup = lazy.Regexp("[\\\\`*\\[\\]<>|&~$!]|\\b_|_\\b")

func writeMarkdown(out *bytes.Buffer, rows []Row) {
	out.WriteString("| stage | input required | class without it | forecloses | place |\n|---|---|---|---|---|\n")
	for _, row := range rows {
		where := fmt.Sprintf("%s (%s:%d)", row.Function, row.Place.File, row.Place.Line)
		for _, cell := range []string{row.Stage, row.Input, row.Class, strings.Join(row.Forecloses, ", "), where} {
			fmt.Fprintf(out, "| %s ", markup().ReplaceAllString(escape.Line(cell), `\$0`))
		}
		out.WriteString("|\n")
	}
}

// mermaidHeader starts the picture.
const mermaidHeader = "flowchart LR"

// writeMermaid draws each input beside its stage, and one arrow for all the abstentions that go from one stage to another.
func writeMermaid(out *bytes.Buffer, rows []Row) {
	out.WriteString(mermaidHeader + "\n")
	ids := map[string]string{}
	node := func(shape, label string) string {
		drawn := fmt.Sprintf(shape, mermaidText(label))
		if ids[drawn] == "" {
			ids[drawn] = fmt.Sprintf("n%d", len(ids)+1)
			fmt.Fprintf(out, "    %s%s\n", ids[drawn], drawn)
		}
		return ids[drawn]
	}
	const inputShape, stageShape, foreclosedShape = `(["%s"])`, `["%s"]`, `{{"%s"}}`

	type arrow struct{ from, style, to string }
	var arrows []arrow
	labels := map[arrow][]string{}
	draw := func(a arrow, label string) {
		if labels[a] == nil {
			arrows = append(arrows, a)
		}
		if label = mermaidText(label); !slices.Contains(labels[a], label) {
			labels[a] = append(labels[a], label)
		}
	}
	for _, row := range rows {
		draw(arrow{node(inputShape, row.Input), "-.->", node(stageShape, row.Stage)}, row.Class)
		for _, hop := range row.Flow {
			draw(arrow{node(stageShape, hop.From), "-->", node(stageShape, hop.To)}, row.Input)
		}
		for _, name := range row.Forecloses {
			draw(arrow{node(stageShape, row.Stage), "--x", node(foreclosedShape, name)}, "forecloses")
		}
	}
	for _, a := range arrows {
		fmt.Fprintf(out, "    %s %s|\"%s\"| %s\n", a.from, a.style, strings.Join(labels[a], "<br>"), a.to)
	}
}

// mermaidSyntax matches all but the characters that are plain text inside a quoted label.
var mermaidSyntax = lazy.Regexp(`[^\pL\pN ,./()-]`)

func mermaidText(text string) string {
	if strings.TrimSpace(text) == "" {
		return "#160;" // an empty label is a syntax error
	}
	return mermaidSyntax().ReplaceAllStringFunc(escape.Line(text), func(char string) string {
		return fmt.Sprintf("#%d;", []rune(char)[0])
	})
}
