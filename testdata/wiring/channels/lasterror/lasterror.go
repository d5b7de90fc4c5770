package lasterror

import (
	"context"
	"errors"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func syncPrices(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, "/syncprices/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "syncprices", "syncprices").Err()
	}
	return nil
}

func ping(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/ping/"+id)
}

type Syncer struct {
	pingErr error
	syncErr error
}

func (s *Syncer) Tick(ctx context.Context, id string) {
	s.pingErr = ping(ctx, id)
	s.syncErr = syncPrices(ctx, id)
}

// The field is given a carrying error, and a stock error replaces it.
// bar:bad discard
func (s *Syncer) Ready() error {
	if s.syncErr != nil {
		return errors.New("prices are stale")
	}
	if s.pingErr != nil {
		return errors.New("upstream is down")
	}
	return nil
}

func Run(ctx context.Context, id string) error {
	s := &Syncer{}
	s.Tick(ctx, id)
	return s.Ready()
}
