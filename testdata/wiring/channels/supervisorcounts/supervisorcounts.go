package supervisorcounts

import (
	"context"
	"log/slog"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func decide(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, "/decide/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "decide", "decide").Err()
	}
	return nil
}

func heartbeat(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/heartbeat/"+id)
}

type Supervisor struct {
	verdicts, beats chan error
	crashes         int
}

func (s *Supervisor) work(ctx context.Context, id string) {
	s.verdicts <- decide(ctx, id)
	s.beats <- heartbeat(ctx, id)
}

// The supervisor counts a carrying error from the channel against the worker.
// bar:bad penalty
func (s *Supervisor) Watch(ctx context.Context, id string) {
	go s.work(ctx, id)
	if err := <-s.verdicts; err != nil {
		slog.Warn("no verdict", "error", err)
		s.crashes++
	}
	if err := <-s.beats; err != nil {
		s.crashes++
	}
}

func NewSupervisor() *Supervisor {
	return &Supervisor{verdicts: make(chan error), beats: make(chan error)}
}
