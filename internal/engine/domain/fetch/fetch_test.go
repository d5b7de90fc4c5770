package fetch_test

import (
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/domain/fetch"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/testing/ssatest"
)

// The domain only runs where an outcome is returned, so this stands in for the runtime.
const runtime = `
type Outcome[T any] struct{ value T }
func Known[T any](v T) Outcome[T] { return Outcome[T]{v} }
`

func TestWhatAFailedFetchDecides(t *testing.T) {
	for body, want := range map[string]bool{
		`n, err := get(ctx); if err != nil { return Known(0) }; return Known(n)`:             true,
		`n, err := get(ctx); if err == errNoRow { return Known(0) }; return Known(n)`:        false,
		`n, err := strconv.Atoi("7"); if err != nil { return Known(0) }; return Known(n)`:    false,
		`select { case n := <-scores: return Known(n); case <-ctx.Done(): return Known(0) }`: true,
	} {
		unit := ssatest.UnitIn(t, library.Runtime, `import ("context"; "strconv")
func f(ctx context.Context, scores chan int) Outcome[int] {`+body+`}
func get(context.Context) (int, error)
var errNoRow error
var _ = strconv.Itoa
`+runtime)
		var listener dependence
		for _, run := range fetch.Runs(unit) {
			run.Solve(&listener)
		}
		if listener.found != want {
			t.Errorf("%s\nthe result depends on the failure: %t, want %t", body, listener.found, want)
		}
	}
}

// A dependence listens for a result that was chosen because the input did not arrive.
type dependence struct{ found bool }

func (d *dependence) Raise(path event.Path, e event.Event) rule.Name {
	if exit, ok := e.(event.Exit); ok && path.Value(exit.Instr.Args[0]).Has(label.Dependent) {
		d.found = true
	}
	return ""
}
