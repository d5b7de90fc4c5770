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
