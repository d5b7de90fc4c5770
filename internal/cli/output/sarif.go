package output

import (
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// Brackets in a SARIF message would make a link, and braces a placeholder.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func writeSARIF(w io.Writer, findings []report.Finding, opts Options) error {
	run := sarifRun{
		Tool:        sarifTool{sarifDriver{Name: "abstainvet", Version: opts.Version, Rules: sarifRules()}},
		Invocations: []sarifInvocation{{Successful: len(opts.Errors) == 0}},
		ColumnKind:  "utf16CodeUnits",
		Results:     []sarifResult{},
	}
	for _, cause := range opts.Errors {
		run.Invocations[0].Notifications = append(run.Invocations[0].Notifications, sarifNotification{"error", message(cause)})
	}
	l := locator{repositoryRoot(opts.Dir), sources{}}
	for _, f := range findings {
		run.Results = append(run.Results, l.result(f))
		if f.Rule == rule.Unanalysed {
			run.Invocations[0].Successful = false
		}
	}
	return escape.JSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifRules() []sarifRule {
	var rules []sarifRule
	for _, name := range rule.Names() {
		doc := name.Doc()
		rules = append(rules, sarifRule{
			ID: name, Short: sarifText{Text: doc.Summary}, Full: sarifText{Text: doc.Summary + ". " + doc.Why},
			Help:       sarifText{Text: name.Text(), Markdown: name.Markdown()},
			Default:    sarifLevel{"error"},
			Properties: sarifProperties{Tags: []string{"correctness"}, Severity: "error"},
		})
	}
	return rules
}

func message(text string) sarifText { return sarifText{Text: escapeSARIF.Replace(text)} }

type locator struct {
	root   string
	source sources
}

func (l locator) result(f report.Finding) sarifResult {
	at := l.location(f.Place)
	if f.End.File == f.Place.File && f.End.Compare(f.Place) > 0 {
		at.Physical.Region.EndLine, at.Physical.Region.EndColumn = f.End.Line, l.source.column(f.End)
	}
	result := sarifResult{
		RuleID: f.Rule, RuleIndex: slices.Index(rule.Names(), f.Rule), Level: "error", Message: message(f.Message),
		Locations:    []sarifLocation{at},
		Fingerprints: map[string]string{"primaryLocationLineHash": f.Fingerprint, "abstainvet/v1": f.Fingerprint},
	}
	if f.Preset != "" {
		result.Properties = map[string]string{"preset": f.Preset}
	}
	if len(f.Trace) == 0 {
		return result
	}
	trace := f.Trace
	if trace[len(trace)-1].Place != f.Place {
		trace = append(slices.Clip(trace), report.Step{Place: f.Place, Note: f.Message})
	}
	var thread sarifThreadFlow
	for _, step := range trace {
		location := l.location(step.Place)
		location.Message = message(step.Note)
		thread.Locations = append(thread.Locations, sarifStep{location})
	}
	result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{thread}}}
	return result
}

func (l locator) location(p place.Place) sarifLocation {
	return sarifLocation{Physical: sarifPhysical{
		Artifact: sarifArtifact{URI: (&url.URL{Path: p.From(l.root).File}).String(), Base: "%SRCROOT%"},
		Region:   sarifRegion{StartLine: p.Line, StartColumn: l.source.column(p)},
	}}
}
