package zero_test

import (
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/domain/zero"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/ssatest"
)

func TestRowsThatMatch(t *testing.T) {
	for body, want := range map[string]rule.Name{
		`return n.Int64 < 600`:                   rule.Compare,
		`return 100/n.Int64 == 2`:                rule.Arithmetic,
		`return time.Since(at.Time) > time.Hour`: rule.Arithmetic,
		`return at.Time.Before(time.Now())`:      rule.Compare,
		`return deep.a.b.c.d.n.Int64 < 600`:      rule.Compare,
		`return n.Valid && n.Int64 < 600`:        "",
		`return n.Int64 > 0`:                     "",
		`return n.Int64 == 7`:                    "",
	} {
		unit := ssatest.Unit(t, `import ("database/sql"; "time")
func f(n sql.NullInt64, at sql.NullTime, deep nested) bool {`+body+`}
type nested struct{ a struct{ b struct{ c struct{ d struct{ n sql.NullInt64 } } } } }
var _ time.Time`)
		var got rule.Name
		for _, match := range ssatest.Events[event.Match](zero.Runs(unit)) {
			got += match.Watch.Rule
		}
		if got != want {
			t.Errorf("%s\nmatches %q, want %q", body, got, want)
		}
	}
}
