package gate

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Policy interface {
	Apply(points int, abs *abstaintype.Abstention) abstaintype.Outcome[bool]
}

func trust(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := rest.Number(ctx, "/trust/"+id)
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "trust", "trust"))
}

type Gate struct{ Policy Policy }

func (g *Gate) Admit(ctx context.Context, id string) abstaintype.Outcome[bool] {
	points, abs := trust(ctx, id).Get()
	return g.Policy.Apply(points, abs)
}
