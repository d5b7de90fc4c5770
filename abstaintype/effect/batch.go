package effect

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
)

// A batcher commits the concurrent writes of one process together,
// since a database spends far more on a statement and its commit than on one more row.
type batcher struct {
	table table
	limit int // of writes in a batch
	// turn, if set, is held while a batch commits. Without it no write waits
	// for an earlier commit, so a distant server or a dead connection delays no later one.
	turn chan struct{}

	mu    sync.Mutex
	queue []*queued
}

type queued struct {
	write *write
	done  chan error
	batch *batch // nil while it is in the queue
}

type batch struct {
	members []*queued
	left    int // how many of their callers have given up
	cancel  context.CancelFunc
}

func (b *batcher) save(ctx context.Context, w *write) error {
	q := &queued{write: w, done: make(chan error, 1)}
	b.mu.Lock()
	b.queue = append(b.queue, q)
	b.mu.Unlock()
	if b.turn == nil {
		runtime.Gosched() // lets the callers that are ready to run join the queue
		b.lead(ctx, q, func() {})
	}
	for {
		select {
		case b.turn <- struct{}{}:
			b.lead(ctx, q, func() { <-b.turn })
		case err := <-q.done:
			if errors.Is(err, errRolledBack) { // by itself it fails only for a reason of its own
				return b.table.save(ctx, w)
			}
			return err
		case <-ctx.Done():
			return b.leave(q, ctx.Err())
		}
	}
}

// lead commits q with the writes that wait beside it, unless another caller has taken it along.
func (b *batcher) lead(ctx context.Context, q *queued, release func()) {
	b.mu.Lock()
	members := b.take(q)
	if len(members) > 1 {
		// One caller's leaving must not make the commit uncertain for the others.
		shared, cancel := context.WithCancel(context.WithoutCancel(ctx))
		together := &batch{members: members, cancel: cancel}
		for _, member := range members {
			member.batch = together
		}
		b.mu.Unlock()
		go func() {
			defer release()
			together.commit(shared, b.table)
		}()
		return
	}
	b.mu.Unlock()
	defer release()
	if len(members) == 1 {
		q.done <- b.table.save(ctx, q.write)
	}
}

// take removes q from the queue, with the oldest others up to the limit.
// It takes nothing if q is gone. b.mu must be held.
func (b *batcher) take(q *queued) (members []*queued) {
	if !slices.Contains(b.queue, q) {
		return nil
	}
	members = append(members, q)
	b.queue = slices.DeleteFunc(b.queue, func(next *queued) bool {
		// The database answers with the IDs that it saved. Two rivals for one ID would both think that they had won.
		if len(members) == b.limit || slices.ContainsFunc(members, func(m *queued) bool { return m.write.id == next.write.id }) {
			return next == q
		}
		members = append(members, next)
		return true
	})
	return members
}

// leave gives up on q, and returns why. As with any cancelled statement, it may still be committed.
// A batch is cancelled when its last caller has left.
func (b *batcher) leave(q *queued, why error) error {
	select {
	case err := <-q.done:
		if !errors.Is(err, errRolledBack) {
			return err
		}
	default:
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if q.batch == nil {
		b.queue = slices.DeleteFunc(b.queue, func(other *queued) bool { return other == q })
	} else if q.batch.left++; q.batch.left == len(q.batch.members) {
		q.batch.cancel()
	}
	return why
}

func (b *batch) commit(ctx context.Context, t table) {
	defer b.cancel()
	writes := make([]*write, len(b.members))
	for i, q := range b.members {
		writes[i] = q.write
	}
	saved, err := t.saveAll(ctx, writes)
	for _, q := range b.members {
		if err == nil && !slices.Contains(saved, q.write.id) {
			q.done <- ErrConflict
		} else {
			q.done <- err
		}
	}
}
