package alltracersreconcile

import (
	"context"
	"errors"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Tracer interface {
	Booked(ctx context.Context, id string) abstaintype.Outcome[bool]
}

//abstain:effect
func transfer(ctx context.Context, id string) error {
	return rest.Post(ctx, "/transfer/"+id)
}

type Statement struct{ URL string }

//abstain:reconciles
func (s *Statement) Booked(ctx context.Context, id string) abstaintype.Outcome[bool] {
	n, err := rest.Number(ctx, s.URL+"/booked/"+id)
	return abstaintype.Of(n > 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "statement", "booked"))
}

type Mirror struct{ URL string }

//abstain:reconciles
func (m *Mirror) Booked(ctx context.Context, id string) abstaintype.Outcome[bool] {
	n, err := rest.Number(ctx, m.URL+"/booked/"+id)
	return abstaintype.Of(n > 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "mirror", "booked"))
}

type Treasury struct{ tracer Tracer }

// Both tracers reconcile, so their known answer may decide the resend.
// bar:good
func (t *Treasury) Move(ctx context.Context, id string) error {
	err := transfer(ctx, id)
	if err == nil {
		return nil
	}
	booked, abs := t.tracer.Booked(ctx, id).Get()
	if abs != nil {
		return errors.Join(err, abs.Err())
	}
	if booked {
		return nil
	}
	return transfer(ctx, id)
}

func Run(ctx context.Context, id string, nearby bool) error {
	t := &Treasury{tracer: &Statement{}}
	if nearby {
		t.tracer = &Mirror{}
	}
	return t.Move(ctx, id)
}
