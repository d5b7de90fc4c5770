package batches

import (
	"context"
	"errors"
	"log"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// The failed element is pushed back on the local queue of a hand-made retry.
// bar:bad redispatch
func RetryWhileNotDone(ctx context.Context, b desk.Bank, p desk.Payment) {
	done := false
	for !done {
		done = b.Send(ctx, p) == nil
	}
}

// Two goroutines send the same payment.
// bar:bad redispatch
func Race(ctx context.Context, bs []desk.Bank, p desk.Payment) {
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() { log.Print(bs[0].Send(ctx, p)) })
	}
	wg.Wait()
}

// Mutual recursion.
// bar:bad redispatch
func Ping(ctx context.Context, b desk.Bank, p desk.Payment) error {
	if b.Send(ctx, p) != nil {
		return pong(ctx, b, p)
	}
	return nil
}

// A bound method of the effect.
// bar:bad redispatch
func BoundEffect(ctx context.Context, b desk.Bank, p desk.Payment) error {
	send := b.Send
	return retry(3, func() error { return send(ctx, p) })
}

// The effect itself goes to a generic helper.
// bar:bad redispatch
func EffectValue(ctx context.Context, b desk.Bank, p desk.Payment) error {
	return retryArg(ctx, b.Send, p)
}

// An earlier unsent match is stale.
// bar:bad redispatch
func StaleUnsent(ctx context.Context, b desk.Bank, p desk.Payment) {
	first := b.Send(ctx, p)
	for errors.Is(first, desk.ErrUnsent) {
		if b.Send(ctx, p) == nil {
			return
		}
	}
}

// The reconciler's answer is passed over after the helper retries.
// bar:bad redispatch
func NotUnsent(ctx context.Context, b desk.Bank, p desk.Payment) error {
	err := b.Send(ctx, p)
	if err != nil && !errors.Is(err, desk.ErrUnsent) {
		return b.Send(ctx, p)
	}
	return err
}

// Each gap in a slice gives a strike.
// bar:bad penalty
func (q *Q) StrikeEach(gaps []*abstaintype.Abstention) {
	for _, a := range gaps {
		log.Print(a)
		q.fails++
	}
}

// Each gap of a call suspends its subject.
// bar:bad penalty
func (q *Q) SuspendEach() {
	_, gaps, _ := page(q.b)
	for _, a := range gaps {
		log.Print(a)
		q.g.Suspend(a.Subject())
	}
}

// Each gap from a channel suspends its subject.
// bar:bad penalty
func (q *Q) SuspendChan(ch chan *abstaintype.Abstention) {
	for a := range ch {
		if a != nil {
			log.Print(a)
			q.g.Suspend(a.Subject())
		}
	}
}
