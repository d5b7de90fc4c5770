package moderation

import (
	"context"
	"log/slog"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Escalator interface{ Escalate(id string) }

func toxicity(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := rest.Number(ctx, "/toxicity/"+id)
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "toxicity", "toxicity"))
}

type Reviewer struct{ Unsure Escalator }

func (r *Reviewer) Review(ctx context.Context, id string) error {
	level, abs := toxicity(ctx, id).Get()
	if abs != nil {
		r.Unsure.Escalate(id)
		return abs.Err()
	}
	slog.Info("rated", "post", id, "level", level)
	return nil
}
