package checklist

import (
	"context"
	"errors"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func addressExists(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/addressexists/"+id)
}

func sanctionsClear(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, "/sanctionsclear/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "sanctionsclear", "sanctionsclear").Err()
	}
	return nil
}

var errRefused = errors.New("application refused")

type Intake struct {
	checks []func(context.Context, string) error
}

// One check in the slice returns a carrying error, which a stock error replaces.
// bar:bad discard
func (in *Intake) Validate(ctx context.Context, id string) error {
	for _, check := range in.checks {
		if err := check(ctx, id); err != nil {
			return errRefused
		}
	}
	return nil
}

func NewIntake() *Intake {
	in := &Intake{}
	in.checks = append(in.checks, addressExists, sanctionsClear)
	return in
}
