package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/engine/provenance"
	"github.com/abstainvet/abstainvet/internal/survey/audit"
	"github.com/abstainvet/abstainvet/internal/survey/degradation"
)

// survey runs the engine on every named package. A list with gaps would mislead, so any error ends it.
func (in *invocation) survey(ctx context.Context) (*analysis, error) {
	in.surveying = true
	request, err := in.packageRequest(ctx)
	if err != nil {
		return nil, err
	}
	a := in.analyse(ctx, request)
	in.printNotes(a)
	return a, errors.Join(a.errors...)
}

func (in *invocation) audit(ctx context.Context) (status, error) {
	format, err := audit.ParseFormat(cmp.Or(in.format, string(audit.Text)))
	if err != nil {
		return failed, err
	}
	a, err := in.survey(ctx)
	if err != nil {
		return failed, err
	}
	var facts []audit.Facts
	for _, m := range a.modules {
		for _, r := range m.Reports {
			facts = append(facts, r.Audit) // a mark and its callers may be in different modules
		}
	}
	var entries []audit.Entry
	for _, m := range a.modules {
		accepted, err := in.baselineOf(m)
		if err != nil {
			return failed, err
		}
		entries = audit.List(facts, m.settings, append(entries, accepted.Audit()...)...)
	}
	if err := audit.Write(in.stdout, entries, format, in.dir); err != nil {
		return failed, err
	}
	fmt.Fprintf(in.stderr, "abstainvet: %s, %s\n", a.extent(), count(len(entries), "item"))
	return clean, nil
}

func (in *invocation) degradationMap(ctx context.Context) (status, error) {
	if in.committedMap != "" && in.format != "" {
		return failed, errors.New("-check tells the format from the file, and takes no -format")
	}
	format, err := degradation.ParseFormat(cmp.Or(in.format, string(degradation.Markdown)))
	if err != nil {
		return failed, err
	}
	a, err := in.survey(ctx)
	if err != nil {
		return failed, err
	}
	var facts [][]provenance.Func
	for _, m := range a.modules {
		for _, r := range m.Reports {
			facts = append(facts, r.Map)
		}
	}
	rows := degradation.Derive(facts)
	if in.committedMap == "" {
		return clean, degradation.Write(in.stdout, rows, format, in.dir)
	}

	diff, err := degradation.Check(in.committedMap, rows, in.dir)
	if err != nil || diff == "" {
		return clean, err
	}
	_, err = io.WriteString(in.stdout, diff)
	fmt.Fprintf(in.stderr, "abstainvet: %s has drifted from the code\n", place.Place{File: in.committedMap}.From(in.dir))
	return found, err
}
