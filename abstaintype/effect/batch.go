package effect

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// A write saves one record and its lineage entry. After ErrConflict it has written nothing.
type write func(ctx context.Context, tx sqlstore.Conn) error

func (w write) alone(ctx context.Context, c sqlstore.Conn) error {
	return chain.Locked(ctx, c, func(tx sqlstore.Conn) error { return w(ctx, tx) })
}

// A batcher commits the concurrent writes of one process together. The lineage is locked until
// each commit has reached the disk, so one transaction for each write would make them all queue for that.
type batcher struct {
	conn sqlstore.Conn
	turn chan struct{} // held by the caller that is committing a batch

	mu    sync.Mutex
	queue []*queued
}

type queued struct {
	write write
	done  chan error
}

// errRolledBack tells each caller to try by itself, so that it fails only for a reason of its own.
var errRolledBack = errors.New("the batch was rolled back")

func (b *batcher) do(ctx context.Context, w write) error {
	q := &queued{w, make(chan error, 1)}
	b.mu.Lock()
	b.queue = append(b.queue, q)
	b.mu.Unlock()

	var err error
	select {
	case err = <-q.done:
	case b.turn <- struct{}{}:
		if len(q.done) == 0 { // or else the last batch had it
			b.commit(ctx, b.take(func(*queued) bool { return true }))
		}
		<-b.turn
		err = <-q.done
	case <-ctx.Done():
		b.take(func(other *queued) bool { return other == q })
		return ctx.Err() // as with any cancelled statement, it may still be committed
	}
	if errors.Is(err, errRolledBack) {
		return w.alone(ctx, b.conn)
	}
	return err
}

// take removes some writes from the queue and returns them.
func (b *batcher) take(wanted func(*queued) bool) (taken []*queued) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.queue = slices.DeleteFunc(b.queue, func(q *queued) bool {
		if !wanted(q) {
			return false
		}
		taken = append(taken, q)
		return true
	})
	return taken
}

func (b *batcher) commit(ctx context.Context, batch []*queued) {
	// One caller's leaving must not make the commit uncertain for the others.
	ctx, cancel := withGrace(ctx)
	defer cancel()
	results, reachedCommit := make([]error, len(batch)), false
	err := chain.Locked(ctx, b.conn, func(tx sqlstore.Conn) error {
		for i, q := range batch {
			if results[i] = q.write(ctx, tx); results[i] != nil && !errors.Is(results[i], ErrConflict) {
				return results[i]
			}
		}
		reachedCommit = true
		return nil
	})
	for i, q := range batch {
		switch {
		case err == nil:
			q.done <- results[i]
		case reachedCommit || len(batch) == 1:
			q.done <- err
		default:
			q.done <- errRolledBack
		}
	}
}
