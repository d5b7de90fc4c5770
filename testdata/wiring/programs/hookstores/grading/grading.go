package grading

import (
	"context"
	"strconv"

	"wiring/world"
)

type Grader struct{ OnGrade func(id, grade string) }

func New() *Grader { return &Grader{OnGrade: func(string, string) {}} }

func (g *Grader) Grade(ctx context.Context, id string) error {
	score, err := world.Score(ctx, id)
	if err != nil {
		g.OnGrade(id, "none")
		return err
	}
	g.OnGrade(id, strconv.Itoa(score))
	return nil
}
