// Package operator records a person's decision on an operation that no lookup can settle.
//
// It is apart from package effect so that a tool which hands a Dispatcher to a model
// cannot reach it by accident. Import it only in an operator's console, as abstainctl does.
package operator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// ErrClosed means that the operation was settled already. A decision never overrules that.
var ErrClosed = errors.New("it is already settled")

const maxText = 4096

// Decide records d on an open operation and returns the new record.
//
//	Committed  it happened, and is closed
//	Rejected   it did not happen and must not, and is closed
//	Absent     it did not happen and is still owed, so it will be sent again
//
// seen is the record as the person saw it. If it has changed since, as when the provider
// has answered, nothing is recorded and the error is [effect.ErrConflict].
//
//abstain:reconciles
func Decide(ctx context.Context, store effect.Store, seen effect.Record, d effect.Decision) (effect.Record, error) {
	r, err := store.Load(ctx, seen.ID)
	if err == nil {
		d.Time, d.Revision, d.Attempt = time.Now().UTC(), r.Revision+1, r.Attempt
		err = check(r, seen.Revision, d)
	}
	if err == nil {
		r = apply(r, d)
		err = store.Save(ctx, r)
	}
	if err != nil {
		return effect.Record{}, fmt.Errorf("operator: decide on operation %q: %w", seen.ID, err)
	}
	return r, nil
}

func check(r effect.Record, seen int64, d effect.Decision) error {
	for _, text := range []string{d.By, d.Why, d.Evidence, d.Reference} {
		if len(text) > maxText || !utf8.ValidString(text) {
			return fmt.Errorf("each part of a decision must be UTF-8 text of at most %d bytes", maxText)
		}
	}
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	resend := d.Verdict == effect.Absent
	switch {
	case !slices.Contains([]effect.Verdict{effect.Committed, effect.Rejected, effect.Absent}, d.Verdict):
		return fmt.Errorf("the verdict %.40q is not committed, rejected or absent", d.Verdict)
	case blank(d.By) || blank(d.Why) || blank(d.Evidence):
		return errors.New("a decision must say who made it, why, and on what evidence")
	case !r.Open():
		return fmt.Errorf("%w, as %s", ErrClosed, r.Evidence.Verdict)
	case r.Revision != seen:
		return fmt.Errorf("%w from revision %d to %d: look at it again", effect.ErrConflict, seen, r.Revision)
	case resend && d.Reference != "":
		return errors.New("a payment that is absent has no reference")
	case resend && !r.NotAfter.IsZero() && !d.Time.Before(r.NotAfter):
		return fmt.Errorf("it may not be sent after %s: reject it, and make a new operation if it is still wanted", r.NotAfter.Format(time.RFC3339))
	case d.Verdict != effect.Committed && r.Status() != effect.Intended && d.Time.Before(r.Expires):
		return fmt.Errorf("its request can still take effect until %s: decide after that", r.Expires.Format(time.RFC3339))
	}
	return nil
}

func apply(r effect.Record, d effect.Decision) effect.Record {
	// A reference left in the evidence would say that the provider still has the job.
	replaced := d.Verdict == effect.Absent || d.Reference != ""
	if earlier := r.Evidence.Reference; replaced {
		if earlier != "" && earlier != d.Reference {
			r.OtherReferences = append(slices.Clip(r.OtherReferences), earlier)
		}
		r.Evidence.Reference = d.Reference
	}
	if d.Verdict == effect.Absent {
		r.Accepted = false
		r.Abstention = abstaintype.New(abstaintype.Pending, "effect", "dispatch").About(r.ID)
	}
	r.State, r.Evidence.Verdict, r.Evidence.AsOf = effect.Reconciled, d.Verdict, d.Time
	r.Revision, r.Claim, r.Decisions = d.Revision, "", append(slices.Clip(r.Decisions), d)
	return r
}
