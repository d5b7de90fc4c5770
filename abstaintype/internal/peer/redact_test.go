package peer

import (
	"fmt"
	"strings"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

// outline gives the stage and subject of each record on the way to the first origin.
func outline(a *at.Abstention) string {
	text := strings.TrimSpace(a.Stage() + " " + a.Subject())
	if causes := a.Causes(); len(causes) > 0 {
		return text + " ← " + outline(causes[0])
	}
	return text
}

func TestARecordThatIsTooLargeShowsWhatItLost(t *testing.T) {
	origin := at.New(at.Unknown, "bank", "response").About("ada")
	long, wide := origin, []*at.Abstention{origin}
	for i := range 50 {
		long, wide = long.Through("retry"), append(wide, at.New(at.Pending, "fetch", fmt.Sprint("input-", i)))
	}
	offer := func(subject string, causes ...*at.Abstention) *at.Abstention {
		return at.New(at.NotDeterminable, "offer", "score", causes...).About(subject)
	}
	const limit = 1000
	keep, huge := []at.RedactOption{at.KeepSubjects}, strings.Repeat("x", limit)
	for name, c := range map[string]struct {
		sent    *at.Abstention
		options []at.RedactOption
		want    string
	}{
		"it fits":                 {offer("ada", origin), nil, "offer ← bank"},
		"a long chain":            {offer("ada", long), nil, "offer ← omitted-causes ← bank"},
		"with subjects":           {offer("ada", long), keep, "offer ada ← omitted-causes ← bank ada"},
		"many origins":            {offer("ada", wide...), keep, "offer ada ← omitted-causes"},
		"a huge subject":          {offer(huge, long), keep, "offer ← omitted-causes"},
		"causes were not wanted":  {offer("ada", long), []at.RedactOption{at.OmitCauses}, "offer"},
		"there is nothing to cut": {origin.About(huge), keep, "bank"},
	} {
		got := Redact(c.sent, limit, c.options)
		if outline(got) != c.want || !fits(got, limit) {
			t.Errorf("%s: got %q, want %q", name, outline(got), c.want)
		}
		if got.ID() != c.sent.ID() || !got.Time().Equal(c.sent.Time()) || !got.Has(at.Unknown) {
			t.Errorf("%s: %v lost its id, its time or its Unknown", name, got)
		}
	}
}
