// Package core_temporal pays wages from a Temporal workflow.
package core_temporal

import (
	"context"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

type Bank interface {
	//abstain:effect
	Transfer(ctx context.Context, payslip string) error

	Balance(ctx context.Context) (int, error)
}

type Activities struct{ Bank Bank }

func (a *Activities) Pay(ctx context.Context, payslip string) error {
	return a.Bank.Transfer(ctx, payslip)
}

func (a *Activities) PayOrGiveUp(ctx context.Context, payslip string) error {
	if err := a.Bank.Transfer(ctx, payslip); err != nil {
		return temporal.NewNonRetryableApplicationError("transfer in doubt", "transfer", err)
	}
	return nil
}

func (a *Activities) Balance(ctx context.Context) (int, error) { return a.Bank.Balance(ctx) }

var (
	activities *Activities

	once = workflow.ActivityOptions{StartToCloseTimeout: time.Minute, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}}
)

// Without a policy, the server retries an activity for ever.
// bar:bad redispatch
func Pay(ctx workflow.Context, payslip string) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: time.Minute})
	return workflow.ExecuteActivity(ctx, activities.Pay, payslip).Get(ctx, nil)
}

// bar:good
func PayOnce(ctx workflow.Context, payslip string) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}})
	return workflow.ExecuteActivity(ctx, activities.Pay, payslip).Get(ctx, nil)
}

// bar:good
func PayUnderSharedOptions(ctx workflow.Context, payslip string) error {
	ctx = workflow.WithTaskQueue(workflow.WithActivityOptions(ctx, once), "payroll")
	return workflow.ExecuteActivity(ctx, activities.Pay, payslip).Get(ctx, nil)
}

// bar:good
func PayUnderPolicy(ctx workflow.Context, payslip string) error {
	ctx = workflow.WithRetryPolicy(ctx, temporal.RetryPolicy{MaximumAttempts: 1})
	return workflow.ExecuteActivity(ctx, activities.Pay, payslip).Get(ctx, nil)
}

// The later options have no policy, and replace the earlier ones whole.
// bar:bad redispatch
func PayUnderReplacedOptions(ctx workflow.Context, payslip string) error {
	ctx = workflow.WithActivityOptions(ctx, once)
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: time.Hour})
	return workflow.ExecuteActivity(ctx, activities.Pay, payslip).Get(ctx, nil)
}

// bar:bad redispatch
func PayThreeTimes(ctx workflow.Context, payslip string) error {
	ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 3}})
	return workflow.ExecuteLocalActivity(ctx, activities.Pay, payslip).Get(ctx, nil)
}

// bar:good
func PayOrGiveUp(ctx workflow.Context, payslip string) error {
	return workflow.ExecuteActivity(ctx, activities.PayOrGiveUp, payslip).Get(ctx, nil)
}

// Each payslip is another operation.
// bar:good
func PayAll(ctx workflow.Context, payslips []string) error {
	ctx = workflow.WithActivityOptions(ctx, once)
	for _, payslip := range payslips {
		if err := workflow.ExecuteActivity(ctx, activities.Pay, payslip).Get(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

// bar:bad redispatch
func PayInALoop(ctx workflow.Context, payslip string) (err error) {
	ctx = workflow.WithActivityOptions(ctx, once)
	for range 3 {
		if err = workflow.ExecuteActivity(ctx, activities.Pay, payslip).Get(ctx, nil); err == nil {
			break
		}
	}
	return err
}

// A read may be repeated.
// bar:good
func Balance(ctx workflow.Context) (cents int, err error) {
	err = workflow.ExecuteActivity(ctx, activities.Balance).Get(ctx, &cents)
	return cents, err
}
