// Package baseline keeps the findings that a codebase has accepted for now, so that only new ones fail.
package baseline

import (
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/survey/audit"
)

// FileName is the name of the baseline at a module's root.
const FileName = ".abstainvet-baseline.json"

// A Baseline is a set of accepted findings. The zero value accepts none.
type Baseline struct {
	path    string
	entries []entry
}

// An entry is one accepted finding. Only the fingerprint is matched; the rest is for readers and for [Update].
type entry struct {
	File        string    `json:"file"` // relative to the baseline
	Declaration string    `json:"declaration"`
	Rule        rule.Name `json:"rule"`
	Preset      string    `json:"preset,omitempty"`
	Fingerprint string    `json:"fingerprint"`
	Message     string    `json:"message"`          // as it was when accepted, so that moved lines change nothing
	Reason      string    `json:"reason,omitempty"` // written by the user

	line int // in the baseline
}

// Filter gives the findings that are new. A function that was not analysed always is.
func (b *Baseline) Filter(findings []report.Finding) []report.Finding {
	accepted := map[string]bool{}
	for _, e := range b.entries {
		accepted[e.Fingerprint] = true
	}
	isNew := func(former report.Former) bool {
		return !slices.ContainsFunc(former, func(fingerprint string) bool { return accepted[fingerprint] })
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f report.Finding) bool {
		wasAccepted := len(f.Formerly) > 0 && !slices.ContainsFunc(f.Formerly, isNew)
		return f.Rule != rule.Unanalysed && (accepted[f.Fingerprint] || wasAccepted)
	})
}

// Audit lists the entries.
func (b *Baseline) Audit() []audit.Entry {
	var entries []audit.Entry
	for _, e := range b.entries {
		listed := audit.Entry{Kind: audit.Baseline, Subject: fmt.Sprintf("%s in %s", e.Rule, e.File), Reason: e.Reason}
		if e.Declaration != "" {
			listed.Subject = fmt.Sprintf("%s in %s of %s", e.Rule, e.Declaration, e.File)
		}
		listed.Place.File, listed.Place.Line = b.path, e.line
		entries = append(entries, listed)
	}
	return entries
}
