// Package notify writes to policyholders.
package notify

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"example.com/claims/call"
	"example.com/claims/claim"
)

// Letter is one message.
type Letter struct{ To, Body string }

// Spool returns a sender that writes letters for the print room, and says how many bytes it wrote.
func Spool(w io.Writer) call.Func[Letter, int] {
	return func(_ context.Context, l Letter) (int, error) {
		return fmt.Fprintf(w, "To: %s\n\n%s\n\f", l.To, l.Body)
	}
}

// Writer composes letters.
type Writer struct {
	send    call.Func[Letter, int]
	wording call.Func[string, string]
	log     *slog.Logger
}

// New returns a writer that takes its closing line from wording.
func New(send call.Func[Letter, int], wording call.Func[string, string], log *slog.Logger) *Writer {
	return &Writer{send: send, wording: wording, log: log}
}

// Decided tells a claimant of a decision. A letter that fails does not undo it.
func (w *Writer) Decided(ctx context.Context, c claim.Claim, d claim.Decision) {
	closing, err := w.wording(ctx, "closing")
	if err != nil {
		w.log.ErrorContext(ctx, "letter not composed", "claim", c.ID, "err", err)
		return
	}
	body := fmt.Sprintf("Claim %s is %s, at %d cents. %s\n%s", c.ID, d.Status, d.Amount, d.Ground, closing)
	if _, err := w.send(ctx, Letter{To: c.Claimant, Body: body}); err != nil {
		w.log.ErrorContext(ctx, "letter not sent", "claim", c.ID, "err", err)
	}
}
