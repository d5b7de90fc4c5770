package adjudicate

import (
	"context"
	"log/slog"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/claim"
	"example.com/claims/worker"
)

// Files is where results are kept.
type Files interface {
	Hold(c claim.Claim, abs *abstaintype.Abstention)
	Close(c claim.Claim, d claim.Decision)
}

// Notifier tells a claimant of a decision.
type Notifier interface {
	Decided(ctx context.Context, c claim.Claim, d claim.Decision)
}

// Clerk files what the workers have done.
type Clerk struct {
	files  Files
	notify Notifier
	log    *slog.Logger
	onHold Hook
}

// NewClerk returns a clerk that calls onHold for each claim that stays undecided.
func NewClerk(files Files, notify Notifier, log *slog.Logger, onHold Hook) *Clerk {
	return &Clerk{files: files, notify: notify, log: log, onHold: onHold}
}

// Run files results until the channel is closed.
func (k *Clerk) Run(ctx context.Context, results <-chan worker.Result[claim.Claim, claim.Decision]) {
	for r := range results {
		if abs := abstaintype.FromError(r.Err); abs != nil {
			k.files.Hold(r.Job, abs)
			k.onHold(r.Job, "held")
			continue
		}
		if r.Err != nil {
			k.log.ErrorContext(ctx, "claim needs a handler", "claim", r.Job.ID, "err", r.Err)
			continue
		}
		k.files.Close(r.Job, r.Value)
		k.notify.Decided(ctx, r.Job, r.Value)
	}
}
