package simulation

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// A bank keeps the provider's contract and no more. It refuses a request that has expired by its own
// clock, and pays every other, as often as it is sent, unless it is idempotent and remembers the key.
type bank struct {
	*world
	skew        time.Duration
	lookupLead  time.Duration // of a lookup service whose clock is broken while the faults last
	idempotent  bool
	noLookup    bool
	mute        bool // loses every response while the faults last
	rejectShare float64

	accounts map[string]*account // by operation ID
}

type account struct {
	payments []time.Time
	jobs     int // accepted, and yet to run
	rejected bool
	keySeen  time.Time
	first    effect.Evidence // the answer that a repeat gets
}

func (b *bank) account(id string) *account {
	if b.accounts[id] == nil {
		b.accounts[id] = new(account)
	}
	return b.accounts[id]
}

// receive handles a request that has arrived. A job runs later, even after its request has expired.
func (b *bank) receive(r effect.Request, d dice) effect.Evidence {
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.account(r.ID)
	switch {
	case b.idempotent && time.Since(a.keySeen) < keyRetention:
		b.noteLocked("a repeat is answered from memory", r.ID)
		if len(a.payments) > 0 {
			return receipt(r.ID)
		}
		return a.first
	case !r.Expires.IsZero() && time.Now().Add(b.skew).After(r.Expires):
		b.noteLocked("a request arrives after it has expired", r.ID)
		return effect.Evidence{Verdict: effect.Absent}
	case a.rejected || len(a.payments)+a.jobs == 0 && d.chance(b.rejectShare):
		a.rejected, a.first = true, effect.Evidence{Verdict: effect.Rejected}
	case b.strikes(d, 0.5):
		b.noteLocked("a job is accepted to run later", r.ID)
		a.first = effect.Evidence{Reference: "job-" + r.ID}
		b.later(d.upTo(2*time.Minute), func() { b.runJob(r.ID) })
		a.jobs++
	default:
		b.noteLocked("paid", r.ID)
		a.payments, a.first = append(a.payments, time.Now()), receipt(r.ID)
	}
	a.keySeen = time.Now()
	return a.first
}

func receipt(id string) effect.Evidence {
	return effect.Evidence{Verdict: effect.Committed, Reference: "receipt-" + id}
}

func (b *bank) later(delay time.Duration, f func()) {
	b.everything.Go(func() {
		time.Sleep(delay)
		f()
	})
}

func (b *bank) runJob(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.noteLocked("paid", id)
	a := b.account(id)
	a.payments, a.jobs = append(a.payments, time.Now()), a.jobs-1
}

var errRefused = fmt.Errorf("connection refused: %w", effect.ErrUnsent)

// dispatch is the network between a process and the bank.
func (b *bank) dispatch(ctx context.Context, r effect.Request, d dice) (effect.Evidence, error) {
	time.Sleep(d.upTo(time.Millisecond))
	switch {
	case b.strikes(d, 0.5):
		b.note("the connection is refused", r.ID)
		return effect.Evidence{}, errRefused
	case b.strikes(d, 0.5):
		b.note("the request is lost", r.ID)
		return effect.Evidence{}, io.ErrUnexpectedEOF
	}
	there, back := b.latency(d), b.latency(d)
	loses, breaks, failsOver, outstays := b.strikes(d, 1) || b.mute && b.faulty(), b.strikes(d, 0.3), b.strikes(d, 0.3), b.strikes(d, 1)
	response := make(chan effect.Evidence, 1)
	b.later(there, func() { response <- b.receive(r, d) })
	if outstays { // a client that does not heed its context
		ctx = context.WithoutCancel(ctx)
	}
	if !sleep(ctx, there+back) {
		b.note("the caller stops waiting", r.ID)
		return effect.Evidence{}, ctx.Err()
	}
	switch e := <-response; {
	case breaks:
		b.note("the connection breaks after the reference", r.ID)
		return effect.Evidence{Reference: e.Reference}, io.ErrUnexpectedEOF
	case failsOver:
		b.note("one route times out and the other is refused", r.ID)
		return effect.Evidence{}, errors.Join(context.DeadlineExceeded, errRefused)
	case loses:
		b.note("the response is lost", r.ID)
		return effect.Evidence{}, io.ErrUnexpectedEOF
	default:
		if there+back > lifetime {
			b.note("the response comes late", r.ID)
		}
		return e, nil
	}
}

// lookup reads a replica that lags, and says truthfully how old its answer is.
func (b *bank) lookup(r effect.Request, d dice) (effect.Evidence, error) {
	time.Sleep(b.latency(d))
	if b.noLookup || b.strikes(d, 1) {
		return effect.Evidence{}, errors.New("503")
	}
	e := b.read(r, time.Now().Add(-b.latency(d)))
	time.Sleep(b.latency(d))
	return e, nil
}

func (b *bank) read(r effect.Request, asOf time.Time) effect.Evidence {
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.account(r.ID)
	// The ledger shows nothing of a job until it has run. A caller that never got the job's name
	// cannot know better, so it is told that something is pending.
	isJob := a.first.Verdict == "" && a.first.Reference != ""
	switch {
	case len(a.payments) > 0 && !a.payments[0].After(asOf):
		return receipt(r.ID)
	case a.rejected:
		return effect.Evidence{Verdict: effect.Rejected}
	case isJob && r.Reference == "":
		return effect.Evidence{}
	case len(a.payments) > 0:
		b.noteLocked("a lookup lags behind a payment", r.ID)
	}
	if b.faulty() && b.lookupLead > 0 {
		b.noteLocked("a lookup's clock is far ahead", r.ID)
		asOf = asOf.Add(b.lookupLead)
	}
	return effect.Evidence{Verdict: effect.Absent, AsOf: asOf.Add(b.skew)}
}
