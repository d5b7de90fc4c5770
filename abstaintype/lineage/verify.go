package lineage

import (
	"context"
	"fmt"
)

// A BrokenError names the first entry at which the log is not as it was written.
type BrokenError struct {
	Seq     int64
	Problem string // for people
}

// Error names the entry and the problem.
func (e *BrokenError) Error() string { return fmt.Sprintf("lineage: entry %d %s", e.Seq, e.Problem) }

// Verify checks the whole chain in constant memory and returns its head.
// Damage gives a [*BrokenError].
//
// saved is a position that was kept elsewhere. Without one (the zero Position),
// a log that was cut short, or rewritten with fresh hashes, looks whole.
func (l *Log) Verify(ctx context.Context, saved Position) (Position, error) {
	if saved.Seq < 0 || saved.Seq == 0 && saved.Hash != "" {
		return Position{}, fmt.Errorf("lineage: the saved head %v is not a position", saved)
	}
	var head Position
	for r, err := range l.All(ctx) {
		switch {
		case err != nil:
			return Position{}, err
		case r.Seq <= head.Seq:
			return Position{}, &BrokenError{r.Seq, "is outside the chain"}
		case r.Seq != head.Seq+1:
			return Position{}, &BrokenError{head.Seq + 1, "is missing"}
		case r.previous != head.Hash:
			return Position{}, &BrokenError{max(head.Seq, 1), "does not link up with its neighbour"}
		case r.Seq == saved.Seq && r.Hash != saved.Hash:
			return Position{}, &BrokenError{r.Seq, "differs from the saved head: it or an earlier entry was rewritten"}
		}
		head = r.Position
	}
	if head.Seq < saved.Seq {
		return Position{}, &BrokenError{head.Seq + 1, fmt.Sprintf("is missing: the saved head is entry %d", saved.Seq)}
	}
	return head, nil
}
