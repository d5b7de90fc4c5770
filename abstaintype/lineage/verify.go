package lineage

import (
	"context"
	"fmt"
	"iter"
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
	var head Position
	for r, err := range l.Verified(ctx, saved) {
		if err != nil {
			return Position{}, err
		}
		head = r.Position
	}
	return head, nil
}

// Verified yields every entry, oldest first, and makes the checks of [Log.Verify] on the way.
// The log is whole only if it ends without an error.
func (l *Log) Verified(ctx context.Context, saved Position) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		if saved.Seq < 0 || saved.Seq == 0 && saved.Hash != "" {
			yield(Record{}, fmt.Errorf("lineage: the saved head %v is not a position", saved))
			return
		}
		var head Position
		for r, err := range l.All(ctx) {
			if err == nil {
				err = r.checkFollows(head, saved)
			}
			if err != nil {
				yield(Record{}, err)
				return
			}
			if !yield(r, nil) {
				return
			}
			head = r.Position
		}
		if head.Seq < saved.Seq {
			yield(Record{}, &BrokenError{head.Seq + 1, fmt.Sprintf("is missing: the saved head is entry %d", saved.Seq)})
		}
	}
}

func (r Record) checkFollows(head, saved Position) error {
	switch {
	case r.Seq <= head.Seq:
		return &BrokenError{r.Seq, "is outside the chain"}
	case r.Seq != head.Seq+1:
		return &BrokenError{head.Seq + 1, "is missing"}
	case r.previous != head.Hash:
		return &BrokenError{max(head.Seq, 1), "does not link up with its neighbour"}
	case r.Seq == saved.Seq && r.Hash != saved.Hash:
		return &BrokenError{r.Seq, "differs from the saved head: it or an earlier entry was rewritten"}
	}
	return nil
}
