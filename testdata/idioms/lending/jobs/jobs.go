// Package jobs runs the periodic work.
package jobs

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"idioms/lending/loans"
	"idioms/lending/payout"
	"idioms/lending/underwrite"
)

// Sweeper moves waiting loans on.
type Sweeper struct {
	Desk  *underwrite.Desk
	Payer *payout.Payer
	Log   *slog.Logger
}

// Redecide tries each undecided loan again.
func (s *Sweeper) Redecide(ctx context.Context) error {
	var problems []error
	for _, l := range s.Desk.Book.In(loans.Received) {
		if _, err := s.Desk.Process(ctx, l.ID); err != nil {
			problems = append(problems, err)
		}
	}
	s.Log.InfoContext(ctx, "redecided", "waiting", len(problems))
	return errors.Join(problems...)
}

// Report logs the expected loss and the holds that have grown old.
func (s *Sweeper) Report(ctx context.Context) {
	s.Log.InfoContext(ctx, "portfolio", "expected_loss", s.Desk.ExpectedLoss(ctx))
	for id, why := range s.Desk.Book.Holds() {
		level := slog.LevelDebug
		if time.Since(why.Time()) > time.Hour {
			level = slog.LevelWarn
		}
		s.Log.Log(ctx, level, "on hold", "loan", id, "abstention", why)
	}
}

// Loop sweeps until the context ends.
func (s *Sweeper) Loop(ctx context.Context, every time.Duration) {
	tick := time.NewTicker(every)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		if err := s.Redecide(ctx); err != nil {
			s.Log.WarnContext(ctx, "some loans are undecided", "err", err)
		}
		if err := s.Payer.Run(ctx); err != nil {
			s.Log.WarnContext(ctx, "some payouts are open", "err", err)
		}
		s.Report(ctx)
	}
}
