package labelled

import (
	"errors"
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Finding is what the linter reported. The fields have the names of its JSON output.
type Finding struct {
	Rule     rule.Name
	Message  string
	Position place.Place // relative to the directory of the cases
}

// Judge requires one finding of a listed rule in each bad case, and none anywhere else.
func Judge(cases []Case, findings []Finding) error {
	if len(cases) == 0 {
		return errors.New("there is no labelled case")
	}
	var errs []error
	caught := make([]bool, len(cases))
	for _, f := range findings {
		wrong := func(why string) {
			errs = append(errs, fmt.Errorf("%s: %s: %s (%s)", f.Position, why, f.Message, f.Rule))
		}
		i := slices.IndexFunc(cases, func(c Case) bool { return c.Covers(f.Position.File, f.Position.Line) })
		if i < 0 {
			wrong("outside any case")
			continue
		}
		switch c := cases[i]; {
		case !c.Bad:
			wrong(c.Name + " is good")
		case caught[i]:
			wrong(c.Name + " is reported again")
		case len(c.Rules) > 0 && !slices.Contains(c.Rules, f.Rule):
			wrong(fmt.Sprintf("%s wants %v", c.Name, c.Rules))
		}
		caught[i] = true
	}
	for i, c := range cases {
		if c.Bad && !caught[i] {
			errs = append(errs, fmt.Errorf("%s:%d: %s wants %v, and has no finding", c.File, c.First, c.Name, c.Rules))
		}
	}
	return errors.Join(errs...)
}
