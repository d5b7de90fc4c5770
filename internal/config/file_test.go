package config_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func sample(t testing.TB) string {
	data, err := os.ReadFile("testdata/full.yaml")
	fixture.Must(t, err)
	return string(data)
}

func parse(t testing.TB, text string) *config.Settings {
	t.Helper()
	settings, err := config.Parse("c.yaml", []byte(text))
	fixture.Must(t, err)
	return settings
}

func encode(t testing.TB, settings *config.Settings) string {
	data, err := json.MarshalIndent(settings, "", " ")
	fixture.Must(t, err)
	return string(data)
}

func TestAFileAndAConfigMeanTheSame(t *testing.T) {
	inline, err := config.Config{
		Presets: []string{"terraform", "sql:strict", "pgx", "protobuf"},
		Disable: []string{"fabricate"},
		Exclude: []string{"./legacy/...", "**/*_mock.go"},
		Sinks:   []string{"(*example.com/trail.Recorder).Note"},
		Marks: []config.Mark{
			{Name: "example.com/bank.Client.Pay", Directive: "//abstain:effect"},
			{Name: "gopkg.in/money.v2.Amount", Directive: "type known=Valid"},
		},
	}.Settings()
	fixture.Must(t, err)
	settings := parse(t, sample(t))
	fixture.Equal(t, encode(t, settings), encode(t, inline))

	if marks := settings.Marks[config.Name{Package: "gopkg.in/money.v2", Object: "Amount"}]; len(marks) != 1 || marks[0].Name != "Valid" {
		t.Errorf("the marks are %v", settings.Marks)
	}
	if settings.Enabled("fabricate") || !settings.Enabled("compare") {
		t.Errorf("disabled: %v", settings.Disable)
	}
}

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	text := sample(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	fixture.Must(t, err)
	for name, saved := range map[string]string{
		"BOM": "\uFEFF" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "UTF-16": utf16,
		"no last newline": strings.TrimSpace(text), "document markers": "# Note\n---\n" + text + "---\n",
	} {
		t.Run(name, func(t *testing.T) { fixture.Equal(t, encode(t, parse(t, saved)), encode(t, parse(t, text))) })
	}
}

func TestPresets(t *testing.T) {
	for text, want := range map[string]preset.Selection{
		"":                           preset.Defaults(),
		"\uFEFF# Nothing yet.\r\n":   preset.Defaults(),
		"presets:":                   preset.Defaults(),
		"presets: []":                {},
		"presets: none":              {},
		"presets: [sql:strict, sql]": {"sql": preset.Strict},
	} {
		if got := parse(t, text).Presets; !reflect.DeepEqual(got, want) {
			t.Errorf("%q selects %v, want %v", text, got, want)
		}
	}
	got, err := config.ParsePresets("terraform, sql:strict")
	if want := (preset.Selection{"terraform": preset.Default, "sql": preset.Strict}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the flag selects %v, %v; want %v", got, err, want)
	}
	if got, err := config.ParsePresets(""); err == nil {
		t.Errorf("an empty flag selects %v", got)
	}
}

var mistakes = map[string]string{
	"# Note\nexlude: [a]":                          `c.yaml:2: unknown key "exlude"; did you mean "exclude"?`,
	"Presets: [sql]":                               `c.yaml:1: unknown key "Presets"; did you mean "presets"?`,
	"disable:\n- compare\n- penalties":             `c.yaml:3: disable: unknown rule "penalties"; did you mean "penalty"?`,
	"disable: [unanalysed]":                        "c.yaml:1: disable: unanalysed cannot be disabled",
	"presets:\n- terrafrom":                        `c.yaml:2: presets: unknown preset "terrafrom"; did you mean "terraform"?`,
	"presets: [sql:loose]":                         `unknown level "loose"; write sql or sql:strict`,
	"presets: [none, sql]":                         "none cannot stand beside other presets",
	"presets:\n- sql: strict":                      "c.yaml:2: presets: expected text; YAML takes what stands before a colon and a space for a key",
	"presets: [[sql]]":                             "c.yaml:1: presets: expected text",
	"presets: [default:strict]":                    "c.yaml:1: presets: default takes no level; give one to each preset, as in sql:strict",
	"presets: default,sql":                         `c.yaml:1: presets: "default,sql" is one item; write a list, as in [default,sql]`,
	"exclude: [/etc]":                              "not a path below the module's root",
	`exclude: [a\b]`:                               "forward slashes",
	"sinks: ['']":                                  "not a qualified name",
	"- a":                                          "c.yaml:1: expected a mapping",
	"marks:\n- name: a/b.C":                        "c.yaml:2: marks: a mark needs a name and a directive",
	"marks:\n- name: a/b.C\n  directives: effect":  `c.yaml:3: unknown key "directives"; did you mean "directive"?`,
	"marks:\n- name: a/b.C\n  directive: efect":    `c.yaml:2: marks: unknown directive "efect"; did you mean "effect"?`,
	"marks:\n- name: a/b.C\n  directive: boundary": "boundary needs a reason",
	"marks:\n  a/b.C: effect":                      `c.yaml:2: unknown key "a/b.C"`,
}

// The JSON Schema cannot see these.
var subtleMistakes = map[string]string{
	"disable: []\ndisable: []":                   "c.yaml:2: disable is already set on line 1",
	"disable: []\n---\nexclude: []":              "c.yaml:3: a second YAML document",
	"disable:\n\t- compare":                      "c.yaml: yaml: line 2",
	"exclude: ['a[']":                            "not a valid pattern",
	"exclude: [./...]":                           "would exclude the whole module",
	"marks: [{name: a/b, directive: effect}]":    `"a/b" is a package`,
	"marks: &self [*self]":                       "expected a mapping",
	"#" + strings.Repeat(" ", config.MaxSize):    "larger than 1 MiB",
	"sinks: [" + strings.Repeat("a", 5000) + "]": "longer than 4096 bytes",
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for _, table := range []map[string]string{mistakes, subtleMistakes} {
		for text, want := range table {
			if _, err := config.Parse("c.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.60q gives %v, want %s", text, err, want)
			}
		}
	}
}

func TestExcludes(t *testing.T) {
	settings := parse(t, "exclude: [legacy, cmd/*/main.go, '**/*_mock.go']")
	for file, want := range map[string]bool{
		"legacy/a.go": true, "legacy/deep/a.go": true, "cmd/x/main.go": true, "a_mock.go": true, "x/y/a_mock.go": true,
		"legacy2/a.go": false, "x/legacy/a.go": false, "cmd/x/y/main.go": false,
	} {
		if settings.Excludes(file) != want {
			t.Errorf("Excludes(%q) = %v", file, !want)
		}
	}
}

func TestLoadDir(t *testing.T) {
	dir := t.TempDir()
	if settings, err := config.LoadDir(dir); err != nil || !reflect.DeepEqual(settings.Presets, preset.Defaults()) {
		t.Errorf("without a file: %+v, %v", settings, err)
	}
	fixture.Must(t, os.WriteFile(filepath.Join(dir, ".abstainvet.yml"), []byte("presets: []"), 0o666))
	if _, err := config.LoadDir(dir); err == nil || !strings.Contains(err.Error(), "rename it to .abstainvet.yaml") {
		t.Errorf("with a misnamed file: %v", err)
	}
	fixture.Must(t, os.Rename(filepath.Join(dir, ".abstainvet.yml"), filepath.Join(dir, config.FileName)))
	if settings, err := config.LoadDir(dir); err != nil || len(settings.Presets) != 0 {
		t.Errorf("with a file: %+v, %v", settings, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		settings, err := config.Parse("c.yaml", []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "c.yaml:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for name := range settings.Marks {
			if again, err := config.ParseName(name.String()); again != name {
				t.Errorf("%#v reads back as %#v, %v", name, again, err)
			}
		}
	})
}
