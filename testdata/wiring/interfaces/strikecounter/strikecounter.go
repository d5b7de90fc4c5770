package strikecounter

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Tracker interface{ Failed(id string) }

type Strikes struct{ byPeer map[string]int }

func (s *Strikes) Failed(id string) { s.byPeer[id]++ }

func healthy(ctx context.Context, id string) abstaintype.Outcome[bool] {
	n, err := rest.Number(ctx, "/healthy/"+id)
	return abstaintype.Of(n > 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "healthy", "healthy"))
}

type Monitor struct{ tracker Tracker }

// The tracker behind the interface moves a lasting counter because the check abstained.
// bar:bad penalty
func (m *Monitor) Check(ctx context.Context, id string) error {
	ok, abs := healthy(ctx, id).Get()
	if abs != nil {
		m.tracker.Failed(id)
		return abs.Err()
	}
	if !ok {
		m.tracker.Failed(id)
	}
	return nil
}

func NewMonitor() *Monitor { return &Monitor{tracker: &Strikes{byPeer: map[string]int{}}} }
