package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/term"
)

// printable escapes whatever could move a terminal's cursor, start a line or reorder one.
// All stored text goes through it.
func printable(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if char := text[:size]; unicode.IsGraphic(r) && utf8.ValidString(char) {
			b.WriteString(char)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(char), `"`))
		}
		text = text[size:]
	}
	return b.String()
}

func (a *app) println(format string, args ...any) {
	fmt.Fprintln(a.out, printable(fmt.Sprintf(format, args...)))
}

// report prints the result of a command, as JSON or as one line.
func (a *app) report(result any, format string, args ...any) error {
	if a.json {
		return a.printJSON(result)
	}
	a.println(format, args...)
	return nil
}

// printJSON prints a struct on one line, with the version of the format as its first member.
//
//abstain:boundary it prints an abstention whole, in the JSON format
func (a *app) printJSON(object any) error {
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	start := `{"version":1,`
	if string(data) == "{}" {
		start = `{"version":1`
	}
	data = append([]byte(start), data[1:]...)

	// encoding/json leaves DEL, the C1 controls and the marks that reorder text as they are.
	// They can stand only inside strings, so each can be escaped where it is.
	for {
		i := bytes.IndexFunc(data, func(r rune) bool { return !unicode.IsGraphic(r) })
		if i < 0 {
			_, err := fmt.Fprintf(a.out, "%s\n", data)
			return err
		}
		r, size := utf8.DecodeRune(data[i:])
		fmt.Fprintf(a.out, "%s", data[:i])
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(a.out, `\u%04x`, unit)
		}
		data = data[i+size:]
	}
}

// A table aligns the rows that were added since its last flush.
type table struct{ w *tabwriter.Writer }

func (a *app) table(header ...any) table {
	t := table{tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)}
	if len(header) > 0 {
		t.row(header...)
	}
	return t
}

func (t table) row(values ...any) {
	cells := make([]string, len(values))
	for i, v := range values {
		if cells[i] = printable(cell(v)); cells[i] == "" {
			cells[i] = "-"
		}
	}
	fmt.Fprintln(t.w, strings.Join(cells, "\t"))
}

// field adds a row of a name and a value, unless that is empty.
func (t table) field(name string, value any) {
	if cell(value) != "" {
		t.row(name, value)
	}
}

func (t table) flush() error { return t.w.Flush() }

func cell(v any) string {
	switch v := v.(type) {
	case time.Time:
		if v.IsZero() {
			return ""
		}
		return v.UTC().Format(time.RFC3339)
	case time.Duration:
		return v.Round(time.Second).String()
	case []string:
		return strings.Join(v, ", ")
	}
	return fmt.Sprint(v)
}

// excerpt shortens stored bytes for a table. The JSON output has them whole.
func excerpt(data []byte, limit int) string {
	if len(data) <= limit {
		return string(data)
	}
	return fmt.Sprintf("%s… (%d bytes)", bytes.ToValidUTF8(data[:limit], nil), len(data))
}

// csvCell keeps a spreadsheet from running stored text as a formula.
func csvCell(text string) string {
	text = printable(text)
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + text
	}
	return text
}

func isTerminal(w io.Writer) bool {
	f, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(f.Fd()))
}

// A progress shows how far a long read has come, on one line of a terminal.
type progress struct {
	terminal io.Writer // nil shows nothing
	total    int64
	shown    time.Time
}

func (p *progress) reach(seq int64) {
	if p.terminal != nil && time.Since(p.shown) >= 200*time.Millisecond {
		fmt.Fprintf(p.terminal, "\rentry %d of %d", seq, max(seq, p.total))
		p.shown = time.Now()
	}
}

func (p *progress) clear() {
	if !p.shown.IsZero() {
		fmt.Fprint(p.terminal, "\r\x1b[K")
	}
}
