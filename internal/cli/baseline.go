package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/cli/baseline"
	"github.com/abstainvet/abstainvet/internal/cli/output"
	"github.com/abstainvet/abstainvet/internal/driver/report"
)

// baselineOf reads the baseline that is in force for a module.
func (in *invocation) baselineOf(m *module) (*baseline.Baseline, error) {
	switch {
	case in.NoAllow || in.noBaseline:
		return new(baseline.Baseline), nil
	case in.baseline != "":
		return baseline.Load(in.baseline)
	}
	return baseline.LoadDir(m.root)
}

// record writes each module's baseline.
func (in *invocation) record(ctx context.Context) (status, error) {
	if in.noBaseline {
		return failed, errors.New("baseline needs a file to write, and -baseline=none names none")
	}
	a := in.analyse(ctx, in.query())
	if len(a.errors) > 0 {
		return failed, errors.Join(append(a.errors, errors.New("no baseline was written"))...)
	}
	runs := make(map[string]baseline.Run) // by the baseline's path
	for _, m := range a.modules {
		path := cmp.Or(in.baseline, filepath.Join(m.root, baseline.FileName))
		run := runs[path]
		run.Settings = m.settings
		run.Findings = append(run.Findings, report.Findings(m.Reports)...)
		for _, p := range m.packages {
			run.Files = append(run.Files, p.Sources()...)
		}
		runs[path] = run
	}

	exit := clean
	for _, path := range slices.Sorted(maps.Keys(runs)) {
		change, err := baseline.Update(path, runs[path], in.accept)
		if err != nil {
			return failed, err
		}
		if err := in.show(in.stdout, output.Text, change.Refused, nil); err != nil {
			return failed, err
		}
		fmt.Fprintf(in.stderr, "abstainvet: %s: %s%s\n", place.Place{File: path}.From(in.dir), change, refusal(change.Refused))
		exit = max(exit, statusOf(change.Refused))
	}
	fmt.Fprintf(in.stderr, "abstainvet: %s\n", a.extent())
	return exit, nil
}

func refusal(refused []report.Finding) string {
	switch statusOf(refused) {
	case found:
		return fmt.Sprintf(", %d new and not accepted; -accept adds them", len(refused))
	case failed:
		return fmt.Sprintf(", %d not accepted; a baseline never takes a function that was not analysed", len(refused))
	}
	return ""
}
