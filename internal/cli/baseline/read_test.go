package baseline_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/abstainvet/abstainvet/internal/cli/baseline"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func golden(t testing.TB) string {
	data, err := os.ReadFile("testdata/v1.json")
	fixture.Must(t, err)
	return string(data)
}

func TestABaselineOpensWholeHoweverItIsSaved(t *testing.T) {
	text := golden(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	fixture.Must(t, err)
	var indented bytes.Buffer
	fixture.Must(t, json.Indent(&indented, []byte(text), "", "\t"))
	entries := func(first, second int) string {
		return fmt.Sprintf("b.json:%d compare in Pay of pay/b.go: \nb.json:%d compare in Replica.Lag of risk/a.go: retired in März\n", first, second)
	}
	for saved, want := range map[string]string{
		text: entries(4, 5), "\uFEFF" + text: entries(4, 5), strings.ReplaceAll(text, "\n", "\r\n"): entries(4, 5),
		utf16: entries(4, 5), indented.String(): entries(4, 11), "": "", "\uFEFF\r\n": "",
	} {
		b, err := baseline.Parse("b.json", []byte(saved))
		fixture.Must(t, err)
		var got string
		for _, e := range b.Audit() {
			got += fmt.Sprintf("%s %s: %s\n", e.Place, e.Subject, e.Reason)
		}
		fixture.Equal(t, got, want)
	}
}

func TestADamagedBaselineIsAnErrorAndIsNotOverwritten(t *testing.T) {
	text := golden(t)
	edit := func(old, new string) string { return strings.Replace(text, old, new, 1) }
	for _, e := range []struct{ text, want string }{
		{edit(`"version": 1`, `"version": 2, "more": 0`), ":1: the baseline has version 2, and this abstainvet reads up to 1"},
		{edit(`"version": 1,`, ""), "it has no version"},
		{edit("entries", "findings"), `this is not a baseline: json: unknown field "findings"`},
		{edit("reason", "why"), `:5: json: unknown field "why"`},
		{edit(`"fingerprint":"`, `"fingerprint":"x`), ":4: the entry needs a fingerprint"},
		{edit("    {", "<<<<<<< HEAD\n    {"), ":4: a merge conflict is unresolved"},
		{edit("    {", "    // Old.\n    {"), ":4: JSON has no comments"},
		{text[:100], ":4: unexpected end of JSON input"},
		{"[]", "this is not a baseline"},
		{strings.Repeat(" ", baseline.MaxSize+1), "larger than 64 MiB"},
	} {
		m := newModule(t)
		fixture.Must(t, os.WriteFile(m.path, []byte(e.text), 0o666))
		_, err := baseline.Update(m.path, baseline.Run{Settings: m.settings}, true)
		if err == nil || !strings.Contains(err.Error(), e.want) || m.text() != e.text {
			t.Errorf("got %v, want %s and the file unchanged", err, e.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(golden(f))
	f.Add(`{"version":1,"entries":[null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		b, err := baseline.Parse("b.json", []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "b.json:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for _, e := range b.Audit() {
			if e.Place.Line < 1 || e.Place.Line > 1+strings.Count(text, "\n") {
				t.Errorf("an entry is on line %d", e.Place.Line)
			}
		}
	})
}
