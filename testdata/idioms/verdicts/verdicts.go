// Package verdicts stores verdicts, times and statuses on an abstaining path.
package verdicts

import (
	"context"
	"database/sql"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

type Verdict string

const (
	Pending Verdict = "pending" //abstain:sentinel
	Granted Verdict = "granted"
	Refused Verdict = "refused"
)

type Ledger interface {
	Record(id string, v Verdict)
}

type entry struct {
	verdict Verdict
	why     *abstaintype.Abstention
}

type Desk struct {
	score   func(id string) abstaintype.Outcome[int]
	entries map[string]entry
	db      *sql.DB
	tried   time.Time
	expires time.Time
	hold    time.Duration
}

func (d *Desk) set(id string, v Verdict) { d.entries[id] = entry{verdict: v} }

func (d *Desk) park(id string, v Verdict, why *abstaintype.Abstention) {
	d.entries[id] = entry{v, why}
}

func (d *Desk) save(ctx context.Context, id string, v Verdict) error {
	if err := d.db.PingContext(ctx); err != nil {
		return err
	}
	_, err := d.db.ExecContext(ctx, "UPDATE claims SET verdict = $2 WHERE id = $1", id, v)
	return err
}

// bar:bad substitute
func (d *Desk) HandedToAStore(id string) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		d.set(id, Refused)
	}
	return abs.Err()
}

// bar:bad substitute
func (d *Desk) HandedToADatabase(ctx context.Context, id string) error {
	if _, abs := d.score(id).Get(); abs != nil {
		_ = d.save(ctx, id, Refused)
		return abs.Err()
	}
	return nil
}

// bar:bad substitute
func (d *Desk) HandedToAnInterface(l Ledger, id string) error {
	score, abs := d.score(id).Get()
	if abs != nil {
		l.Record(id, Refused)
		return abs.Err()
	}
	if score > 600 {
		l.Record(id, Granted)
	}
	return nil
}

// bar:good
func (d *Desk) SentinelHanded(id string) error {
	score, abs := d.score(id).Get()
	if abs != nil {
		d.set(id, Pending)
		return abs.Err()
	}
	if score > 600 {
		d.set(id, Granted)
	}
	return nil
}

// bar:bad substitute
func (d *Desk) SentinelHandedAndRecordLost(id string) {
	if _, abs := d.score(id).Get(); abs != nil {
		d.set(id, Pending)
	}
}

// bar:good
func (d *Desk) StatusBesideTheAbstention(id string) {
	if _, abs := d.score(id).Get(); abs != nil {
		d.park(id, Refused, abs)
	}
}

// bar:bad substitute
func (d *Desk) TimeMadeUp(id string) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		d.expires = time.Now().Add(24 * time.Hour)
	}
	return abs.Err()
}

// bar:good
func (d *Desk) TimeOfTheAttempt(id string) error {
	_, abs := d.score(id).Get()
	if abs != nil {
		d.tried = time.Now()
	}
	return abs.Err()
}

func (d *Desk) holdFor(pause time.Duration) { d.hold = pause }

// bar:bad substitute
func (d *Desk) DurationHandedToAStore(id string) error {
	pause := time.Minute
	_, abs := d.score(id).Get()
	if abs != nil {
		pause = time.Hour
	}
	d.holdFor(pause)
	return abs.Err()
}

// bar:bad substitute
func (d *Desk) DurationReturned(id string) time.Duration {
	days, abs := d.score(id).Get()
	if abs != nil {
		slog.Warn("no score", "abstention", abs)
		return time.Hour
	}
	return time.Duration(days) * time.Hour
}

func reply(w http.ResponseWriter, status int, text string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(text)
}

func unavailable(w http.ResponseWriter) { reply(w, http.StatusServiceUnavailable, "try later") }

func fail(w http.ResponseWriter, err error) {
	slog.Error("request failed", "error", err)
	unavailable(w)
}

// bar:good
func (d *Desk) StatusThroughAHelper(w http.ResponseWriter, id string) {
	score, abs := d.score(id).Get()
	if abs != nil {
		slog.Warn("no score", "abstention", abs)
		reply(w, http.StatusBadGateway, "try later")
		return
	}
	reply(w, http.StatusOK, string(rune(score)))
}

// bar:good
func (d *Desk) HelperLogsAndFails(w http.ResponseWriter, id string) {
	score, abs := d.score(id).Get()
	if abs != nil {
		fail(w, abs.Err())
		return
	}
	_ = json.NewEncoder(w).Encode(score)
}

// The body has already made the status 200.
// bar:bad discard
func (d *Desk) StatusAfterTheBody(w http.ResponseWriter, id string) {
	score, abs := d.score(id).Get()
	if abs != nil {
		slog.Warn("no score", "abstention", abs)
		_, _ = w.Write([]byte("try later"))
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	_ = json.NewEncoder(w).Encode(score)
}

// bar:bad discard
func (d *Desk) StatusWithoutARecord(w http.ResponseWriter, id string) {
	score, abs := d.score(id).Get()
	if abs != nil {
		unavailable(w)
		return
	}
	_ = json.NewEncoder(w).Encode(score)
}

// bar:good
func Reconciled(ctx context.Context, d *effect.Dispatcher, op effect.Operation) error {
	if _, err := d.Do(ctx, op); err != nil {
		_, err = d.Reconcile(ctx, op.ID)
		return err
	}
	return nil
}

// bar:bad discard
func ReconciledAndIgnored(ctx context.Context, d *effect.Dispatcher, op effect.Operation) {
	if _, err := d.Do(ctx, op); err != nil {
		_, _ = d.Reconcile(ctx, op.ID)
	}
}

// bar:good
func (d *Desk) StatusByClass(w http.ResponseWriter, id string) {
	score, abs := d.score(id).Get()
	if abs != nil {
		slog.Warn("no score", "abstention", abs)
		status := http.StatusInternalServerError
		if abs.Class() == abstaintype.Pending {
			status = http.StatusServiceUnavailable
		}
		http.Error(w, "try later", status)
		return
	}
	_ = json.NewEncoder(w).Encode(score)
}
