package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/abstainvet/abstainvet/internal/cli/output"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
)

func (in *invocation) check(ctx context.Context) (status, error) {
	request, err := in.packageRequest(ctx)
	if err != nil {
		return failed, err
	}
	return in.gate(ctx, request)
}

func (in *invocation) hook(ctx context.Context) (status, error) {
	request, err := in.hookRequest(ctx)
	if err != nil {
		return failed, err
	}
	return in.gate(ctx, request)
}

// gate reports the findings that are not in a baseline, once it has fixed what it was told to.
func (in *invocation) gate(ctx context.Context, r request) (status, error) {
	format, err := output.ParseFormat(cmp.Or(in.format, string(output.Text)))
	if err != nil {
		return failed, err
	}
	if in.diff && format != output.Text {
		return failed, errors.New("-diff and -format both claim standard output; use one")
	}
	v := in.judge(ctx, r)
	switch {
	case in.diff:
		return in.showFixes(v)
	case in.fix:
		v = in.applyFixes(ctx, v)
	}
	if err := in.show(in.stdout, format, v.findings, v.errors); err != nil {
		return failed, err
	}
	return in.conclude(v), nil
}

// A verdict is an analysis after the baselines.
type verdict struct {
	*analysis
	findings  []report.Finding
	baselined int
	fixed     int
}

func (in *invocation) judge(ctx context.Context, r request) *verdict {
	v := &verdict{analysis: in.analyse(ctx, r)}
	var kept []*report.Package
	for _, m := range v.modules {
		accepted, err := in.baselineOf(m)
		if err != nil {
			v.fail(err)
			continue
		}
		all := report.Findings(m.Reports)
		fresh := accepted.Filter(slices.Clone(all))
		kept = append(kept, &report.Package{Findings: fresh})
		v.baselined += len(all) - len(fresh)
	}
	v.findings = report.Findings(kept)
	if in.debug != "" {
		in.printListings(v.analysis)
	}
	return v
}

// printListings writes what -debug asked for to standard error, where it does not mix with a report.
func (in *invocation) printListings(a *analysis) {
	var listings string
	for _, m := range a.modules {
		for _, pkg := range m.Reports {
			listings += pkg.Listing
		}
	}
	fmt.Fprint(in.stderr, cmp.Or(listings, fmt.Sprintf("abstainvet: -debug: no function named %q was analysed\n", in.debug)))
}

// show writes findings to w, and errors to standard error.
func (in *invocation) show(w io.Writer, format output.Format, findings []report.Finding, errs []error) error {
	options := output.Options{Format: format, Dir: in.dir, Terminal: isTerminal(w), Version: release()}
	for _, err := range errs {
		options.Errors = append(options.Errors, in.describe(err))
		in.complain(err)
	}
	return output.Write(w, findings, options)
}

// conclude sums a verdict up in a line and an exit status.
func (in *invocation) conclude(v *verdict) status {
	in.printNotes(v.analysis)
	summary := v.extent() + ", " + count(len(v.findings), "finding")
	if v.baselined > 0 {
		summary += fmt.Sprintf(", %d more in the baseline", v.baselined)
	}
	if v.fixed > 0 {
		summary += fmt.Sprintf(", %d fixed", v.fixed)
	}
	exit := statusOf(v.findings)
	if len(v.errors) > 0 {
		exit = failed
	}
	if exit == failed {
		summary += "; the analysis is incomplete"
	}
	fmt.Fprintf(in.stderr, "abstainvet: %s\n", summary)
	return exit
}

func statusOf(findings []report.Finding) status {
	switch {
	case slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Rule == rule.Unanalysed }):
		return failed
	case len(findings) > 0:
		return found
	}
	return clean
}
