package output_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/cli/output"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// sample gives findings in a module that is below the root of its checkout, with awkward names and messages.
func sample(t *testing.T) ([]report.Finding, output.Options) {
	root := t.TempDir()
	dir := filepath.Join(root, "service")
	file := filepath.Join(dir, "crédit, 100%.go")
	fixture.Must(t, os.Mkdir(filepath.Join(root, ".git"), 0o777))
	fixture.Must(t, os.Mkdir(dir, 0o777))
	fixture.Must(t, os.WriteFile(file, []byte("\tscore, _ := ask()\r\n\tif \"é😀\" != \"\" && score < 600 {\r\n"), 0o666))
	at := func(line, column int) place.Place { return place.Place{File: file, Line: line, Column: column} }
	missing := place.Place{File: filepath.Join(dir, "grammar.y"), Line: 7, Column: 1}
	return []report.Finding{
		{
			Rule: rule.Compare, Message: "score is compared before its abstention is checked", Place: at(2, 23), End: at(2, 28),
			Trace: []report.Step{{Place: at(1, 14), Note: "ask may abstain"}}, Fix: &report.Fix{Message: "Return the abstention"},
			Fingerprint: strings.Repeat("a", 32),
		},
		{
			Rule: rule.Discard, Preset: "sql", Message: "m[k](1) {0} <b> %v\n::warning::\x1b[2J", Place: missing, End: missing,
			Fingerprint: strings.Repeat("b", 32),
		},
	}, output.Options{Dir: dir, Version: "v1.0.0"}
}

func write(t *testing.T, findings []report.Finding, opts output.Options, format output.Format) string {
	var out strings.Builder
	opts.Format = format
	fixture.Must(t, output.Write(&out, findings, opts))
	return out.String()
}

func TestFormats(t *testing.T) {
	findings, opts := sample(t)
	for _, format := range []output.Format{output.Text, output.JSON, output.GitHub} {
		fixture.Golden(t, "testdata/findings."+string(format), write(t, findings, opts, format))
	}
}

// The golden file holds the results alone. The rules' help changes with their pages,
// and a result's index into the list of rules changes when a rule is added.
func TestSARIFResults(t *testing.T) {
	findings, opts := sample(t)
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results json.RawMessage
		}
	}
	fixture.Must(t, json.Unmarshal([]byte(write(t, findings, opts, output.SARIF)), &log))
	run := log.Runs[0]
	want, err := os.ReadFile("testdata/results.sarif")
	fixture.Must(t, err)
	index := regexp.MustCompile(`"ruleIndex": \d+`)
	fixture.Equal(t, index.ReplaceAllString(string(run.Results)+"\n", "index"), index.ReplaceAllString(string(want), "index"))

	var results []struct {
		RuleID    string
		RuleIndex int
	}
	fixture.Must(t, json.Unmarshal(run.Results, &results))
	for _, result := range results {
		fixture.Equal(t, run.Tool.Driver.Rules[result.RuleIndex].ID, result.RuleID)
	}
}

func TestATerminalGetsSourceAndColour(t *testing.T) {
	findings, opts := sample(t)
	opts.Terminal = true
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	if got := write(t, findings, opts, output.Text); !strings.Contains(got, "\x1b[1;31m^^^^^\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
	t.Setenv("NO_COLOR", "1")
	fixture.Golden(t, "testdata/findings.terminal", write(t, findings, opts, output.Text))
}

func TestAFailedRunDoesNotReadAsClean(t *testing.T) {
	fixture.Equal(t, write(t, nil, output.Options{}, output.JSON), "{\n  \"version\": 1,\n  \"findings\": []\n}\n")
	for format, want := range map[output.Format]string{
		output.JSON: `"errors": [`, output.SARIF: `"executionSuccessful": false`, output.GitHub: "::error title=abstainvet::no go.mod%0Ahere\n",
	} {
		if got := write(t, nil, output.Options{Errors: []string{"no go.mod\nhere"}}, format); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", format, want)
		}
	}
}

func TestSARIFIsValid(t *testing.T) {
	// The schema is OASIS's, with its first errata. This module, which golangci-lint requires too, has a copy.
	download := exec.Command("go", "mod", "download", "-json", "github.com/securego/gosec/v2@v2.29.0")
	download.Dir = t.TempDir()
	listing, err := download.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, listing)
	}
	var module struct{ Dir string }
	fixture.Must(t, json.Unmarshal(listing, &module))
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(module.Dir, "report", "sarif", "testdata", "sarif-schema-2.1.0.json"))
	fixture.Must(t, err)
	validate := func(text string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		fixture.Must(t, err)
		return schema.Validate(document)
	}

	findings, opts := sample(t)
	fixture.Must(t, validate(write(t, nil, opts, output.SARIF)))
	opts.Errors = []string{"a type error"}
	log := write(t, findings, opts, output.SARIF)
	fixture.Must(t, validate(log))
	if validate(strings.Replace(log, `"startLine"`, `"line"`, 1)) == nil {
		t.Error("the schema accepts a damaged log")
	}
	if !strings.Contains(log, `"markdown": "# redispatch\n`) {
		t.Error("the log has no help for a rule")
	}
}
