package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/internal/driver"
	"github.com/abstainvet/abstainvet/internal/hook"
	"github.com/abstainvet/abstainvet/internal/output"
	"github.com/abstainvet/abstainvet/internal/report"
	"github.com/abstainvet/abstainvet/internal/rule"
)

func (in *invocation) check(ctx context.Context) (status, error) { return in.gate(ctx, in.query()) }

func (in *invocation) hook(ctx context.Context) (exit status, err error) {
	files := in.args
	if in.all == (len(files) > 0) {
		return failed, errors.New("hook needs either the names of files or -all")
	}
	if in.all {
		if files, err = hook.Modules(in.dir); err != nil {
			return failed, err
		}
	}
	targets, err := hook.Targets(ctx, in.goCommand(), files)
	if err != nil {
		return failed, err
	}
	var queries []driver.Query
	for _, target := range targets {
		queries = append(queries, driver.Query{Go: target.Go, Patterns: target.Patterns, Tests: in.Tests, Derived: true})
	}
	return in.gate(ctx, queries...)
}

// gate reports the findings in the queries' packages.
func (in *invocation) gate(ctx context.Context, queries ...driver.Query) (status, error) {
	format, err := output.ParseFormat(in.format)
	if err != nil {
		return failed, err
	}
	a := in.analyse(ctx, queries...)
	var reports []*report.Package
	for _, m := range a.modules {
		reports = append(reports, m.Reports...)
	}
	findings := report.Findings(reports)
	options := output.Options{Format: format, Dir: in.dir, Terminal: isTerminal(in.stdout), Version: release()}
	for _, err := range a.errors {
		options.Errors = append(options.Errors, in.describe(err))
		in.complain(err)
	}
	if err := output.Write(in.stdout, findings, options); err != nil {
		return failed, err
	}
	fmt.Fprintf(in.stderr, "abstainvet: %s, %s\n", a.extent(), count(len(findings), "finding"))
	switch {
	case len(a.errors) > 0 || slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Rule == rule.Unanalysed }):
		return failed, nil
	case len(findings) > 0:
		return found, nil
	}
	return clean, nil
}
