package labelled_test

import (
	"fmt"
	"testing"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

func TestJudge(t *testing.T) {
	cases := []labelled.Case{
		{File: "a.go", Name: "Flawed", First: 1, Last: 3, Bad: true, Rules: []rule.Name{rule.Compare}},
		{File: "a.go", Name: "Sound", First: 5, Last: 7},
	}
	at := func(line int, name rule.Name) labelled.Finding {
		return labelled.Finding{Rule: name, Message: "m", Position: place.Place{File: "a.go", Line: line}}
	}
	caught := at(2, rule.Compare)
	for want, findings := range map[string][]labelled.Finding{
		"<nil>": {caught},
		"a.go:1: Flawed wants [compare], and has no finding": nil,
		"a.go:2: Flawed wants [compare]: m (coerce)":         {at(2, rule.Coerce)},
		"a.go:3: Flawed is reported again: m (compare)":      {caught, at(3, rule.Compare)},
		"a.go:4: outside any case: m (compare)":              {caught, at(4, rule.Compare)},
		"a.go:6: Sound is good: m (compare)":                 {caught, at(6, rule.Compare)},
	} {
		if got := fmt.Sprint(labelled.Judge(cases, findings)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
