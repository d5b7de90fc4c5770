package effect_test

import (
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/domain/effect"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/testing/ssatest"
)

const declarations = `
//abstain:effect
func pay(id string) error

//abstain:reconciles
func paid(id string) (bool, error)

//abstain:unsent
var errUnsent error
`

func TestResends(t *testing.T) {
	for body, want := range map[string]bool{
		`if pay(id) != nil { pay(id) }`:       true,
		`for pay(id) != nil {}`:               true,
		`if pay(id) == errUnsent { pay(id) }`: false,
		`pay(id); pay(ids[0])`:                false,
		`for _, id := range ids { pay(id) }`:  false,
		`if pay(id) != nil { if ok, err := paid(id); err == nil && !ok { pay(id) } }`: false,
		`if pay(id) != nil { if ok, _ := paid(id); !ok { pay(id) } }`:                 true,
	} {
		acts := ssatest.Events[event.Act](effect.Runs(ssatest.Unit(t, "func f(id string, ids []string) {"+body+"}"+declarations)))
		if got := slices.ContainsFunc(acts, func(e event.Act) bool { return e.Does == event.Resends }); got != want {
			t.Errorf("%s\nresends: %t, want %t", body, got, want)
		}
	}
}

func TestSummaryOfARetryHelper(t *testing.T) {
	for body, want := range map[string]bool{
		`if op() == nil { return nil }; return op()`:                   true,
		`if err := op(); err != errUnsent { return err }; return op()`: false,
		`return op()`: false,
	} {
		unit := ssatest.Unit(t, "func f(op func() error) error {"+body+"}"+declarations)
		ssatest.Events[event.Event](effect.Runs(unit))
		if got := unit.Summary.Callback(0).Repeats; got != want {
			t.Errorf("%s\nrepeats its callback: %t, want %t", body, got, want)
		}
	}
}

func TestAWriteWithTooManyPathsIsTakenToBeResent(t *testing.T) {
	for budget, want := range map[int]bool{1: true, 100_000: false} {
		unit := ssatest.Unit(t, `import "database/sql"
func f(db *sql.DB) { db.Exec("UPDATE a SET n = 1"); db.Exec("UPDATE b SET n = 1") }`)
		unit.Budget = budget
		ssatest.Events[event.Event](effect.Runs(unit))
		if got := unit.Summary.Requests.Resends.MayWrite(); got != want || unit.Exhausted() {
			t.Errorf("with a budget of %d: resends %t, want %t; exhausted %t", budget, got, want, unit.Exhausted())
		}
	}
}
