package presence

import (
	"log"
	"log/slog"
	"slices"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// Presence and a threshold are folded into one Boolean.
// bar:bad coerce
func Eligible(o at.Outcome[int]) bool {
	v, abs := o.Get()
	return abs == nil && v > 640
}

// This is the presence of something it fetched, not of its parameter, so it is no predicate.
// bar:bad coerce
func HasScore(id string) bool {
	_, abs := bureau.Raw(id)
	return abs == nil
}

// Presence is stored in a field that leaves the function.
// bar:bad coerce
func (f *Features) Fill() {
	_, abs := bureau.Raw(f.ID)
	slog.Info("features", "abstention", abs)
	f.Scored = abs == nil
}

// A predicate's answer is sent on a channel.
// bar:bad coerce
func Announce(id string, ready chan<- bool) *at.Abstention {
	_, abs := bureau.Raw(id)
	ready <- !bureau.Missing(abs)
	return abs
}

// A predicate is passed as a function value.
// bar:bad coerce
func FirstKnown(all []at.Outcome[int]) int {
	return slices.IndexFunc(all, bureau.Settled[int])
}

// An abstaining path yields false in Known.
// bar:bad coerce
func Listed(id string) at.Outcome[bool] {
	hit, abs := bureau.Sanctioned(id).Get()
	if bureau.Missing(abs) {
		slog.Warn("screening is down", "why", abs)
		return at.Known(false)
	}
	return at.Known(hit)
}

// A local that steers is also stored as data.
// bar:bad coerce
func Flag(id string, flags map[string]bool) {
	_, abs := bureau.Income(id).Get()
	verified := abs == nil
	if !verified {
		log.Print(abs)
	}
	flags[id] = verified
}

// The length of a collection of abstentions becomes a returned Boolean.
// bar:bad coerce
func Complete(ids []string) bool {
	_, gaps := bureau.Batch(ids)
	return len(gaps) == 0
}

// The nil test of a carrying error becomes data.
// bar:bad coerce
func Healthy(id string) at.Outcome[bool] {
	err := bureau.Check(id)
	return at.Known(err == nil)
}

// It fails open: the abstaining path yields true.
// bar:bad coerce
func MayTrade(id string) bool {
	switch hit, abs := bureau.Sanctioned(id).Get(); {
	case abs != nil:
		log.Println("allowing:", abs)
		return true
	default:
		return !hit
	}
}
