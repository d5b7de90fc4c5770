package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/edit"
	"github.com/abstainvet/abstainvet/internal/cli/fix"
	"github.com/abstainvet/abstainvet/internal/cli/output"
)

// maxRounds stops -fix if a fix should ever fail to clear its finding. A sound run needs one round
// for each caller in a chain, since a function that now returns the abstention may show a fault in the next.
const maxRounds = 200

// applyFixes fixes and analyses by turns, until there is nothing left to fix.
// It returns the verdict on the code as it is left.
func (in *invocation) applyFixes(ctx context.Context, v *verdict) *verdict {
	for range maxRounds {
		plan, err := v.plan()
		if err == nil {
			err = plan.Write()
		}
		if err != nil {
			v.fail(err)
		}
		if err != nil || plan.Fixed == 0 {
			return v
		}
		fixed := v.fixed + plan.Fixed
		v = in.judge(ctx, v.request)
		v.fixed = fixed
	}
	v.fail(fmt.Errorf("-fix stopped after %d rounds, and there is more to fix", maxRounds))
	return v
}

// plan prepares the fixes. If only files were named, the rest of their packages stay as they are.
func (v *verdict) plan() (*fix.Plan, error) {
	findings := slices.Clone(v.findings)
	unnamed := func(e edit.Edit) bool { return !slices.Contains(v.files, e.File) }
	for i, f := range findings {
		if v.onlyFiles && f.Fix != nil && slices.ContainsFunc(f.Fix.Edits, unnamed) {
			findings[i].Fix = nil
		}
	}
	return fix.Prepare(findings)
}

// showFixes writes a patch to standard output, and the findings that it leaves to standard error.
func (in *invocation) showFixes(v *verdict) (status, error) {
	plan, err := v.plan()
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
