// Package audit lists the ways round the bar, and the places where the analysis is blind.
package audit

import (
	"cmp"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Kind is one way round the bar.
type Kind string

// The kinds.
const (
	Allow      = Kind(directive.Allow)
	Boundary   = Kind(directive.Boundary)
	Idempotent = Kind(directive.Idempotent)
	Unsent     = Kind(directive.Unsent)

	NoLint     Kind = "nolint"
	LintIgnore Kind = "lint-ignore"
	Generated  Kind = "generated"
	Sink       Kind = "sink"
	Exclude    Kind = "exclude"
	Disable    Kind = "disable"
	Baseline   Kind = "baseline"
	Unreached  Kind = "unreached"
	BlindSpot  Kind = "blind-spot"
)

// kinds is the order of the list.
var kinds = []Kind{Allow, Boundary, Idempotent, Unsent, NoLint, LintIgnore, Generated, Sink, Exclude, Disable, Baseline, Unreached, BlindSpot}

// An Entry is one line of the audit.
type Entry struct {
	Kind    Kind        `json:"kind"`
	Subject string      `json:"subject"`
	Reason  string      `json:"reason"`
	Place   place.Place `json:"position,omitzero"`
}

// List gives the audit of some packages, in order. Others are entries from elsewhere, such as a baseline.
func List(packages []Facts, settings *config.Settings, others ...Entry) []Entry {
	entries := slices.Concat(others, configured(settings), unreached(packages, settings))
	for _, facts := range packages {
		entries = append(entries, facts.Entries...)
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), a.Place.Compare(b.Place),
			cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(entries) // a package and its test variant share files
}

func configured(settings *config.Settings) []Entry {
	var entries []Entry
	for _, e := range settings.Entries {
		entry := Entry{Subject: e.Value, Reason: cmp.Or(e.Directive.Reason, e.Comment), Place: e.Place}
		switch e.Key {
		case config.KeySinks:
			entry.Kind = Sink
		case config.KeyExclude:
			entry.Kind = Exclude
		case config.KeyDisable:
			entry.Kind = Disable
		case config.KeyMarks:
			entry.Kind, entry.Subject = Kind(e.Directive.Kind), subject(e.Directive, e.Value)
		}
		if slices.Contains(kinds, entry.Kind) {
			entries = append(entries, entry)
		}
	}
	for name := range preset.Defaults() {
		if settings.Presets[name] == preset.Off {
			entries = append(entries, Entry{Kind: Disable, Subject: "preset " + name})
		}
	}
	return entries
}

// subject says what a directive applies to. The target may be empty for an allow.
func subject(d directive.Directive, target string) string {
	switch {
	case d.Kind != directive.Allow:
		return target
	case target == "":
		return rule.Join(d.Rules)
	}
	return rule.Join(d.Rules) + " in all of " + target
}
