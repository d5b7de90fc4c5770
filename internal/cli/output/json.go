package output

import (
	"io"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
)

type jsonDocument struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Errors   []string      `json:"errors,omitempty"`
}

type jsonFinding struct {
	Rule        rule.Name   `json:"rule"`
	Preset      string      `json:"preset"`
	Message     string      `json:"message"`
	Position    place.Place `json:"position"`
	End         place.Place `json:"end"`
	Trace       []jsonStep  `json:"trace"`
	Fingerprint string      `json:"fingerprint"`
	Fix         string      `json:"fix,omitempty"`
}

type jsonStep struct {
	Position place.Place `json:"position"`
	Message  string      `json:"message"`
}

func writeJSON(w io.Writer, findings []report.Finding, opts Options) error {
	document := jsonDocument{Version: 1, Findings: []jsonFinding{}, Errors: opts.Errors}
	for _, f := range findings {
		out := jsonFinding{
			Rule: f.Rule, Preset: f.Preset, Message: f.Message, Fingerprint: f.Fingerprint,
			Position: f.Place.From(opts.Dir), End: f.End.From(opts.Dir), Trace: []jsonStep{},
		}
		for _, step := range f.Trace {
			out.Trace = append(out.Trace, jsonStep{step.Place.From(opts.Dir), step.Note})
		}
		if f.Fix != nil {
			out.Fix = f.Fix.Message
		}
		document.Findings = append(document.Findings, out)
	}
	return escape.JSON(w, document)
}
