// The hook only logs what it is told.
//
// bar:good
package main

import (
	"context"
	"log/slog"

	"wiring/programs/hooklogs/grading"
)

func main() {
	g := grading.New()
	g.OnGrade = func(id, grade string) { slog.Info("graded", "id", id, "grade", grade) }
	if err := g.Grade(context.Background(), "7"); err != nil {
		slog.Error("not graded", "err", err)
	}
}
