package verdicts

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func (d *Desk) setOnce(id string, v Verdict) {
	if _, ok := d.entries[id]; !ok {
		d.entries[id] = entry{verdict: v}
	}
}

func (d *Desk) extend(hold time.Duration) {
	if hold > 0 {
		d.hold = hold
	}
}

func announce(to chan<- Verdict, v Verdict) { to <- v }

func rest(ctx context.Context, pause time.Duration) {
	timer := time.NewTimer(pause)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-ctx.Done():
	}
}

// bar:bad substitute
func (d *Desk) StoredUnlessDecided(id string) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		d.setOnce(id, Refused)
	}
	return abs.Err()
}

// bar:good
func (d *Desk) ZeroLeavesItAlone(id string) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		d.extend(0)
	}
	return abs.Err()
}

// bar:bad substitute
func (d *Desk) SentByAHelper(id string, to chan<- Verdict) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		announce(to, Refused)
	}
	return abs.Err()
}

// bar:bad substitute
func (d *Desk) PutInASyncMap(id string, verdicts *sync.Map) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		verdicts.Store(id, Refused)
	}
	return abs.Err()
}

// bar:bad substitute
func (d *Desk) GivenToAStatement(id string) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		_, _ = d.db.Exec("UPDATE claims SET verdict = $2 WHERE id = $1", id, Refused)
	}
	return abs.Err()
}

// bar:good
func WaitedForByAHelper(ctx context.Context, advised abstaintype.Outcome[time.Duration]) {
	pause, abs := advised.Get()
	if abs != nil {
		slog.Warn("no advice", "abstention", abs)
		rest(ctx, time.Second)
		return
	}
	rest(ctx, pause)
}

// bar:good
func WaitedForInPlaceOfThePayload(advised abstaintype.Outcome[time.Duration]) {
	pause, abs := advised.Get()
	if abs != nil {
		slog.Warn("no advice", "abstention", abs)
		pause = time.Second
	}
	<-time.After(2 * pause)
}

// bar:bad substitute
func (d *Desk) WaitedForAndStored(advised abstaintype.Outcome[time.Duration]) {
	pause, abs := advised.Get()
	if abs != nil {
		slog.Warn("no advice", "abstention", abs)
		pause = time.Second
	}
	<-time.After(pause)
	d.hold = pause
}

// bar:bad discard
func (d *Desk) WrappedOnlyToBeTested() {
	if abstaintype.Wrap(d.db.Ping(), abstaintype.NotDeterminable, "desk", "claims") != nil {
		return
	}
	d.hold = 0
}

type scored struct {
	points int
	err    error
}

// bar:bad substitute,discard
func (d *Desk) StoredBesideNothing(id string, lenient bool, into *scored) {
	answer := make(chan abstaintype.Outcome[int], 1)
	go func() { answer <- d.score(id) }()
	points, abs := (<-answer).Get()
	if lenient {
		abs = nil
	}
	into.points, into.err = points, abs.Err()
}

// bar:good
func (d *Desk) WrappedToBeAsked() error {
	err := d.db.Ping()
	if abstaintype.Wrap(err, abstaintype.NotDeterminable, "desk", "claims").Has(abstaintype.Pending) {
		slog.Info("the claims are on their way")
	}
	return err
}

func lacking(o abstaintype.Outcome[int]) bool {
	_, abs := o.Get()
	return abs != nil
}

// bar:good
func (d *Desk) MadeHereAndGuarded(id string) abstaintype.Outcome[int] {
	score := func() abstaintype.Outcome[int] {
		if id == "" {
			return abstaintype.Abstain[int](abstaintype.New(abstaintype.NotDeterminable, "desk", "id"))
		}
		return d.score(id)
	}()
	if lacking(score) {
		return score
	}
	points, _ := score.Get()
	return abstaintype.Known(2 * points)
}

func requeue(err error, again chan<- error) {
	if err == nil {
		slog.Info("scored")
	}
	if abstaintype.FromError(err).Has(abstaintype.Pending) {
		again <- err
	}
}

// bar:bad discard
func (d *Desk) OneClassKeptByAHelper(id string, again chan<- error) {
	_, abs := d.score(id).Get()
	requeue(abs.Err(), again)
	d.hold = 0
}

func mustNotWait(abs *abstaintype.Abstention) {
	if abs.Has(abstaintype.Pending) {
		panic(abs)
	}
}

// bar:bad discard
func (d *Desk) OneClassStopsAHelper(id string) {
	_, abs := d.score(id).Get()
	mustNotWait(abs)
	d.hold = 0
}

func (d *Desk) fill(id string, into *entry) { _, into.why = d.score(id).Get() }

// bar:bad discard
func (d *Desk) OneClassOfAFilledField(id string) error {
	e := new(entry)
	d.fill(id, e)
	if e.why.Has(abstaintype.Pending) {
		return e.why.Err()
	}
	return nil
}
