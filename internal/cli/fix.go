package cli

import (
	"context"

	"github.com/abstainvet/abstainvet/internal/cli/fix"
	"github.com/abstainvet/abstainvet/internal/cli/output"
	"github.com/abstainvet/abstainvet/internal/driver/standalone"
)

// maxRounds stops -fix if a fix should ever fail to clear its finding.
const maxRounds = 20

// applyFixes fixes and analyses by turns, since one fix may overlap another or bring a fault to light.
// It returns the verdict on the code as it is left.
func (in *invocation) applyFixes(ctx context.Context, queries []standalone.Query, v *verdict) *verdict {
	for range maxRounds {
		plan, err := fix.Prepare(v.findings)
		if err == nil {
			err = plan.Write()
		}
		if err != nil {
			v.fail(err)
			break
		}
		if plan.Fixed == 0 {
			break
		}
		fixed := v.fixed + plan.Fixed
		v = in.judge(ctx, queries)
		v.fixed = fixed
	}
	return v
}

// showFixes writes a patch to standard output, and the findings that it leaves to standard error.
func (in *invocation) showFixes(v *verdict) (status, error) {
	plan, err := fix.Prepare(v.findings)
	if err != nil {
		return failed, err
	}
	if err := plan.Diff(in.stdout, in.dir); err != nil {
		return failed, err
	}
	if err := in.show(in.stderr, output.Text, plan.Remaining, v.errors); err != nil {
		return failed, err
	}
	return in.conclude(v), nil
}
