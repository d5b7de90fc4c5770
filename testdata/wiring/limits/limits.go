// Package limits shows what is out of sight of the wiring.
// A label gives the linter's verdict and not the right one, so a case fails when its limit is closed.
package limits

import (
	"container/list"
	"context"
	"errors"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
	"wiring/world"
)

// The refund comes back out of the list, and is repeated.
// bar:good
func ThroughForeignContainer() world.Tool {
	queue := list.New()
	queue.PushBack(world.Tool(world.Refund))
	return world.Retry(queue.Front().Value.(world.Tool))
}

var lastErr error

func Poll(ctx context.Context, id string) { lastErr = world.Verify(ctx, id) }

// The variable holds an abstention, which is lost.
// bar:good
func ErrorInPackageVariable() error {
	if lastErr != nil {
		return errors.New("unhealthy")
	}
	return nil
}

func countOrZero(ctx context.Context, id string) (int, error) {
	if n, err := world.Count(ctx, id); err == nil {
		return n, nil
	}
	return 0, nil
}

// A timeout has become a plain 0 before the outcome is made.
// bar:good
func DefaultBeforeOutcome(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := countOrZero(ctx, id)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "count", "bureau"))
	}
	return abstaintype.Known(n)
}

var (
	tools    = map[string]world.Tool{"search": world.Search, "refund": world.Refund}
	readOnly = map[string]bool{"search": true}
)

// Only search is in the set.
// bar:bad redispatch
func ChosenByAnotherTable(name string) world.Tool {
	if readOnly[name] {
		return world.Retry(tools[name])
	}
	return tools[name]
}

type spec struct {
	run    world.Tool
	writes bool
}

// The refund has been deleted from the list.
// bar:bad redispatch
func FilteredByLibrary() world.Tool {
	specs := []spec{{world.Search, false}, {world.Refund, true}}
	return world.Retry(slices.DeleteFunc(specs, func(s spec) bool { return s.writes })[0].run)
}

func attempted(next world.Tool, attempts int) world.Tool {
	return func(ctx context.Context, id string) (err error) {
		for range attempts {
			if err = next(ctx, id); err == nil {
				break
			}
		}
		return err
	}
}

// The loop runs once.
// bar:bad redispatch
func OneAttempt() world.Tool { return attempted(world.Refund, 1) }

type settings struct{ retry bool }

func withRetry(s *settings) { s.retry = true }

func build(run world.Tool, options ...func(*settings)) world.Tool {
	var s settings
	for _, option := range options {
		option(&s)
	}
	if s.retry {
		return world.Retry(run)
	}
	return run
}

// The refund is built without the option.
// bar:bad redispatch
func SwitchedByOption() []world.Tool {
	return []world.Tool{build(world.Search, withRetry), build(world.Refund)}
}
