// The hook stores the made-up grade.
//
// bar:bad substitute
package main

import (
	"context"
	"log/slog"

	"wiring/programs/hookstores/grading"
)

var grades = map[string]string{}

func main() {
	g := grading.New()
	g.OnGrade = func(id, grade string) { grades[id] = grade }
	if err := g.Grade(context.Background(), "7"); err != nil {
		slog.Error("not graded", "err", err)
	}
}
