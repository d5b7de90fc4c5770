package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/cli/baseline"
	"github.com/abstainvet/abstainvet/internal/cli/output"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/origin"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/driver/standalone"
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
	request, err := in.packageRequest(ctx)
	if err != nil {
		return failed, err
	}
	a := in.analyse(ctx, request)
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
			// Files that are checked apart from their package have other fingerprints, so they show no entry to be fixed.
			if p.Path() != origin.Files {
				run.Files = append(run.Files, p.Sources()...)
				run.Packages = append(run.Packages, baseline.Package{Package: p, AtOtherLevels: m.atOtherLevels(ctx, p)})
			}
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
	in.printNotes(a)
	fmt.Fprintf(in.stderr, "abstainvet: %s\n", a.extent())
	return exit, nil
}

// atOtherLevels returns a function that checks a package under the other presets and levels, the first time that it is called.
func (m *module) atOtherLevels(ctx context.Context, p *golist.Package) func() []*report.Package {
	return sync.OnceValue(func() (reports []*report.Package) {
		for _, settings := range m.settings.OtherLevels() {
			settings.Survey = true // the engine may have no other business with the package in this build
			result, err := m.graph.Check(ctx, []*golist.Package{p}, standalone.Options{Settings: settings, Cache: m.cache})
			if err != nil || len(result.Errors) > 0 {
				return []*report.Package{nil}
			}
			reports = append(reports, result.Reports...)
		}
		return reports
	})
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
