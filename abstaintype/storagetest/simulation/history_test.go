package simulation

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// An order is one payment that somebody wants, and how its caller goes about it.
type order struct {
	effect.Operation // the ID is the first of ids
	caller           caller
	ids              []string
}

type caller int

const (
	retries    caller = iota // calls Do again under the same ID
	intends                  // leaves the sending to the loop
	fallsBack                // withdraws the operation after an error, and if that works tries a new one
	improvises               // tries a new ID after any error, as a model does, but with Exclusive
	callers
)

const tries = 3

// play runs one history, which must be in a synctest bubble, and checks it.
func play(seed uint64, traced bool) *world {
	ctx, end := context.WithCancel(context.Background())
	w := &world{seed: seed, start: time.Now(), ctx: ctx, paged: map[string]bool{}, events: map[string]int{}}
	if traced {
		w.trace = []string{}
	}
	d := w.dice("world", "")
	w.faultsStop, w.faultRate = w.start.Add(d.upTo(maxFaultTime)), 0.05+0.45*d.Float64()
	w.bank = &bank{world: w, skew: d.around(maxDelay), idempotent: d.chance(0.3), rejectShare: 0.05, accounts: map[string]*account{}}
	w.bank.noLookup, w.bank.mute = w.bank.idempotent && d.chance(0.5), d.chance(0.15)
	if d.chance(0.2) {
		w.bank.lookupLead = time.Hour
	}
	for slot := range 2 + d.IntN(3) {
		w.processes = append(w.processes, w.newProcess(slot))
	}
	for slot, p := range w.processes {
		w.everything.Go(func() { w.supervise(slot, p) })
	}

	var calling sync.WaitGroup
	orders := make([]order, 3)
	for i := range orders {
		orders[i] = w.newOrder(fmt.Sprint("order-", i), d)
		calling.Go(func() { w.place(orders[i]) })
	}
	calling.Wait()
	for time.Since(w.start) < horizon && w.anyOpen() {
		time.Sleep(time.Minute)
	}
	end()
	w.everything.Wait()
	for _, o := range orders {
		w.check(o)
	}
	return w
}

func (w *world) anyOpen() bool {
	open, _ := w.store.Open(w.ctx, "")
	return len(open) > 0
}

func (w *world) newOrder(task string, d dice) order {
	o := order{caller: caller(d.IntN(int(callers))), ids: []string{task + "/0"}}
	o.Operation = effect.Operation{Task: task, Provider: "bank", Deadline: w.start.Add(deadline), Exclusive: o.caller == improvises}
	if d.chance(0.7) {
		o.Lifetime = lifetime
	}
	if d.chance(0.2) {
		o.NotAfter = w.start.Add(d.upTo(3 * time.Minute))
	}
	for try := 1; try < tries && (o.caller == fallsBack || o.caller == improvises); try++ {
		o.ids = append(o.ids, fmt.Sprint(task, "/", try))
	}
	return o
}

// place is the order's caller. Each try goes to any process, and may be given up at any moment.
func (w *world) place(o order) {
	d, op, used := w.dice("place", o.Task), o.Operation, 0
	for range tries {
		time.Sleep(d.upTo(20 * time.Second))
		w.mu.Lock()
		p := w.processes[d.IntN(len(w.processes))]
		w.mu.Unlock()
		patience := time.Minute
		if w.strikes(d, 1) {
			patience = d.upTo(200 * time.Millisecond)
		}
		op.ID = o.ids[used]
		err := w.try(p, o.caller, op, patience)
		switch {
		case err == nil:
			return
		case o.caller == improvises || o.caller == fallsBack && p.dispatcher.Withdraw(p.alive, op.ID) == nil:
			used++
		}
	}
}

func (w *world) try(p *process, c caller, op effect.Operation, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(p.alive, patience)
	defer cancel()
	if c == intends {
		return p.dispatcher.Intend(ctx, op)
	}
	_, err := p.dispatcher.Do(ctx, op)
	switch {
	case err == nil && w.payments(op.ID) == 0:
		w.fault("Do says that %s is paid, and it is not", op.ID)
	case errors.Is(err, effect.ErrTaskBusy):
		w.note("a new ID is refused", op.ID)
	}
	if open, _ := w.store.Open(w.ctx, op.Task); op.Exclusive && len(open) > 1 {
		w.fault("%s has %d open operations", op.Task, len(open))
	}
	return err
}

func (w *world) payments(id string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.bank.account(id).payments)
}

// check compares the records of an order with the bank's ledger, long after the faults have stopped.
func (w *world) check(o order) {
	paidIDs := 0
	for _, id := range o.ids {
		paid := w.payments(id)
		if paidIDs += min(paid, 1); paid > 1 {
			w.fault("%s was paid twice", id)
		}
		if r, err := w.store.Load(context.Background(), id); err == nil {
			w.checkRecord(r, paid)
		}
	}
	// One who improvises may still ask anew after a payment that is settled. Exclusive does not promise otherwise.
	if paidIDs > 1 && o.caller == fallsBack {
		w.fault("%s was paid twice, under different IDs", o.Task)
	}
}

func (w *world) checkRecord(r effect.Record, paid int) {
	// The bank must not find each request expired on arrival, and must be able to say so of one that is lost.
	clocksAgree := w.bank.skew+maxSkew < lifetime-time.Second
	mustSettle := r.Lifetime > 0 && r.NotAfter.IsZero() && !w.bank.noLookup && clocksAgree
	switch verdict := r.Evidence.Verdict; {
	case verdict == effect.Committed && paid > 0, verdict == effect.Rejected && paid == 0:
		w.note("settled", r.ID)
	case verdict == effect.Committed || verdict == effect.Rejected:
		w.fault("%s is %s, and was paid %d times", r.ID, verdict, paid)
	case !w.paged[r.ID]:
		w.fault("%s was forgotten: it is neither settled nor escalated", r.ID)
	case mustSettle:
		w.fault("%s was left to a person, though a lookup could settle it", r.ID)
	default:
		w.note("escalated", r.ID)
	}
}
