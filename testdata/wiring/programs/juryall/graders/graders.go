package graders

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Rubric struct{ URL string }

func (r *Rubric) Grade(ctx context.Context, id string) (int, error) {
	return rest.Number(ctx, r.URL+"/grade/"+id)
}

type Length struct{ URL string }

func (l *Length) Grade(ctx context.Context, id string) (int, error) {
	return rest.Number(ctx, l.URL+"/grade/"+id)
}

type Model struct{ URL string }

func (m *Model) Grade(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, m.URL+"/grade/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "model", "grade").Err()
	}
	return n, nil
}
