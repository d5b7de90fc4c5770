package effect

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A step is how a provider was asked.
type step int

const (
	dispatching step = iota
	repeating        // to an IdempotentProvider
	lookingUp
)

// An answer is what a provider said about one attempt. It may arrive after
// other processes have moved the record on.
type answer struct {
	Evidence
	err error

	step     step
	attempt  int
	asked    time.Time
	answered time.Time // lookups only
}

// says reports whether the verdict is v. One that comes with an error is not believed.
func (a answer) says(v Verdict) bool { return a.err == nil && a.Verdict == v }

// showsAcceptance reports whether the provider has the request, whatever becomes of it.
func (a answer) showsAcceptance() bool {
	tookTheJob := a.step != lookingUp && a.err == nil && a.Verdict != Absent
	return tookTheJob || a.Reference != "" || a.Verdict == Committed
}

// unsent reports whether the request never left, and nothing in the answer suggests otherwise.
func (a answer) unsent() bool {
	return everyRouteUnsent(a.err) && !a.showsAcceptance() && !abstaintype.FromError(a.err).Has(abstaintype.Unknown)
}

// everyRouteUnsent is errors.Is(err, ErrUnsent), but for errors that were joined:
//
//	fmt.Errorf("%w: %w", ErrUnsent, dialErr)                     // unsent: it labels dialErr
//	errors.Join(timeout, fmt.Errorf("fallback: %w", ErrUnsent))  // not: the first route may have paid
//
//nolint:errorlint // this is the walk, so it looks at one error at a time
func everyRouteUnsent(err error) bool {
	if e, ok := err.(interface{ Is(error) bool }); err == ErrUnsent || ok && e.Is(ErrUnsent) {
		return true
	}
	switch e := err.(type) {
	case interface{ Unwrap() error }:
		return everyRouteUnsent(e.Unwrap())
	case interface{ Unwrap() []error }:
		routes := e.Unwrap()
		mayHaveLeft := func(route error) bool { return !everyRouteUnsent(route) }
		return slices.Contains(routes, ErrUnsent) || len(routes) > 0 && !slices.ContainsFunc(routes, mayHaveLeft)
	}
	return false
}

// maxClockLead is how far a provider's clock may be ahead of ours before its "not found" is not believed.
const maxClockLead = 5 * time.Minute

// provesAbsence reports whether the latest request of r never took effect and no longer can.
func (a answer) provesAbsence(r Record) bool {
	expired := !r.Expires.IsZero() && a.AsOf.After(r.Expires) && a.asked.After(r.Expires)
	plausible := !a.AsOf.After(a.answered.Add(maxClockLead))
	contradicted := r.reachedProvider() || a.showsAcceptance()
	return a.step == lookingUp && a.says(Absent) && expired && plausible && !contradicted
}

// abstention says why the answer, if it settles nothing, leaves the operation unknown.
func (a answer) abstention(id string) *abstaintype.Abstention {
	stage, input := "reconcile", "provider-response"
	switch a.step {
	case dispatching:
		stage = "dispatch"
	case lookingUp:
		input = "provider-lookup"
	}
	if a.err == nil {
		return abstaintype.New(abstaintype.Unknown, stage, "provider-verdict").About(id)
	}
	return abstaintype.Wrap(a.err, abstaintype.Unknown, stage, input).About(id)
}

// learn records an answer and returns the latest record. If the operation may still
// have happened or not, it returns an error instead, which carries an Unknown abstention.
func (d *Dispatcher) learn(ctx context.Context, seen Record, a answer) (Record, error) {
	if !encodable(a.AsOf) {
		a.AsOf = time.Time{}
	}
	undecided := a.abstention(seen.ID)
	latest, err := d.update(ctx, seen, func(r Record) Record { return r.apply(a, undecided) })
	if err != nil && a.Reference != "" { // the error is now the only place that has it
		err = fmt.Errorf("record the provider's reference %q: %w", a.Reference, err)
	}
	switch {
	case err != nil && a.err == nil:
		return Record{}, storeFailed(seen.ID, err)
	case err != nil:
		return Record{}, fmt.Errorf("%w: %w", undecided.Err(), err)
	case latest.Open() && !latest.owed():
		return Record{}, undecided.Err()
	}
	return latest, nil
}

// apply returns r with what a adds to it.
func (r Record) apply(a answer, undecided *abstaintype.Abstention) Record {
	state := Reconciled
	if a.step == dispatching {
		state = map[Verdict]State{Committed: Succeeded, Rejected: Failed}[a.Verdict]
	}
	switch {
	case a.says(Committed) && r.Evidence.Verdict != Committed: // counts however late it is
		return r.settle(state, a.Evidence)
	case !r.Open():
		return r.keepReference(a.Reference)
	case a.says(Rejected) && r.Attempt == a.attempt: // says nothing of a later attempt
		return r.settle(state, a.Evidence)
	case r.awaits(a.attempt) && a.provesAbsence(r):
		return r.release(Reconciled, a.Evidence)
	}
	return r.leaveUnknown(a, undecided)
}

// awaits reports whether r is still waiting to hear of that attempt.
func (r Record) awaits(attempt int) bool { return r.Open() && !r.owed() && r.Attempt == attempt }

// settle closes the operation.
func (r Record) settle(state State, e Evidence) Record {
	if r.owed() {
		r.Abstention = nil
	}
	r = r.replaceReference(e.Reference)
	r.State, r.Evidence.Verdict, r.Evidence.AsOf = state, e.Verdict, e.AsOf
	r.Claim, r.Withdrawn = "", false
	return r
}

// release makes the operation owed again, after an attempt that came to nothing.
func (r Record) release(state State, absent Evidence) Record {
	r.State, r.Evidence, r.Abstention, r.Claim = state, absent, awaitingDispatch(r.ID), ""
	return r
}

func (r Record) leaveUnknown(a answer, undecided *abstaintype.Abstention) Record {
	before := r
	if a.err == nil && a.Verdict != Absent && r.Attempt == a.attempt {
		r = r.replaceReference(a.Reference) // the job has moved on, and may have a new name
	} else {
		r = r.keepReference(a.Reference)
	}
	if a.showsAcceptance() && !r.reachedProvider() {
		r.Accepted = true
	}
	if a.step != lookingUp && r.Attempt == a.attempt {
		r.Claim = "" // its sender is done with it
	}
	newlyUnknown := before.awaits(a.attempt) && before.State != Unknown
	if newlyUnknown || r.reachedProvider() != before.reachedProvider() {
		r.State, r.Abstention, r.Evidence = Unknown, undecided, Evidence{Reference: r.Evidence.Reference}
	}
	return r
}

// maxOtherReferences bounds the record of a provider that gives each answer a new name.
const maxOtherReferences = 64

// keepReference adds a reference, and leaves the one in Evidence in place.
func (r Record) keepReference(reference string) Record {
	switch {
	case r.Evidence.Reference == "":
		r.Evidence.Reference = reference
	case reference == "" || reference == r.Evidence.Reference || slices.Contains(r.OtherReferences, reference):
	case len(r.OtherReferences) < maxOtherReferences:
		r.OtherReferences = append(slices.Clip(r.OtherReferences), reference)
	}
	return r
}

// replaceReference puts a reference in Evidence, and keeps the one that was there.
func (r Record) replaceReference(reference string) Record {
	if reference == "" {
		return r
	}
	earlier := r.Evidence.Reference
	r.Evidence.Reference = reference
	return r.keepReference(earlier)
}
