package payroll

import (
	"context"

	"wiring/rest"
)

type Runner interface{ Do(op func() error) error }

//abstain:effect
func wire(ctx context.Context, id string) error {
	return rest.Post(ctx, "/wire/"+id)
}

type Clerk struct{ Runner Runner }

func (c *Clerk) PaySalary(ctx context.Context, id string) error {
	return c.Runner.Do(func() error { return wire(ctx, id) })
}
