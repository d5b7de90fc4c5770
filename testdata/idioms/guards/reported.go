package guards

import (
	"cmp"
	"log"
	"log/slog"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// Only the first of two abstentions is tested.
// bar:bad arithmetic
func (u *Underwriter) Household(a, b string) abstaintype.Outcome[int] {
	first, firstAbs := bureau.Score(a).Get()
	second, secondAbs := bureau.Score(b).Get()
	if firstAbs != nil {
		return abstaintype.Abstain[int](abstaintype.Join(firstAbs, secondAbs))
	}
	return abstaintype.Known(first + second)
}

// The payload is assigned again after its guard.
// bar:bad compare
func (u *Underwriter) WithGuarantor(id, guarantor string) abstaintype.Outcome[bool] {
	score, abs := bureau.Score(id).Get()
	if abs != nil {
		return abstaintype.Abstain[bool](abs)
	}
	if guarantor != "" {
		score, abs = bureau.Score(guarantor).Get()
	}
	return abstaintype.Known(score >= u.floor)
}

// A test of one class lets every other class through.
// bar:bad compare
func (u *Underwriter) OnlyPending(id string) abstaintype.Outcome[bool] {
	score, abs := bureau.Raw(id)
	if abs.Has(abstaintype.Pending) {
		return abstaintype.Abstain[bool](abs)
	}
	return abstaintype.Known(score >= u.floor)
}

// The deferred closure prints the payload on the abstaining path too.
// bar:bad substitute
func Traced(id string) abstaintype.Outcome[int] {
	score, abs := bureau.Raw(id)
	defer func() { log.Printf("score for %s was %d", id, score) }()
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(score)
}

// The payload is a map key before the test.
// bar:bad compare
func (u *Underwriter) RegionalRate(id string) abstaintype.Outcome[float64] {
	region, abs := bureau.Region(id).Get()
	rate := u.rates[region]
	if abs != nil {
		return abstaintype.Abstain[float64](abs)
	}
	return abstaintype.Known(rate)
}

// The payload is a slice bound, through a method value.
// bar:bad arithmetic
func (u *Underwriter) Head(quota abstaintype.Outcome[int]) []string {
	read := quota.Get
	n, _ := read()
	return u.queue[:n]
}

// The guard applies only in strict mode.
// bar:bad coerce
func Onboard(id string, strict bool, open func(string)) error {
	listed, abs := bureau.Sanctioned(id).Get()
	if strict {
		if abs != nil {
			return abs.Err()
		}
	}
	if !listed {
		open(id)
	}
	return nil
}

// The callee is given the pair but compares the payload unguarded.
// bar:bad compare
func Prime(id string) abstaintype.Outcome[bool] {
	return isPrime(bureau.Raw(id))
}

// The break leaves the switch, not the loop, so the conversion is reached.
// bar:bad arithmetic
func Export(ids []string, emit func(float64)) {
	for score, abs := range bureau.Stream(ids) {
		switch {
		case abs != nil:
			slog.Warn("export", "abstention", abs)
			break
		}
		emit(float64(score))
	}
}

// The built-in max reads an unguarded generic payload.
// bar:bad compare
func AtLeastFloor[T cmp.Ordered](o abstaintype.Outcome[T], floor T) abstaintype.Outcome[T] {
	v, abs := o.Get()
	return abstaintype.Of(max(v, floor), abs)
}

// A pointer payload is dereferenced unguarded.
// bar:bad substitute
func Holder(id string) (string, *abstaintype.Abstention) {
	file, abs := bureau.Report(id).Get()
	return file.Name, abs
}

// The tested abstention is an inner one that shadows the payload's own.
// bar:bad arithmetic
func Label(id string) abstaintype.Outcome[string] {
	region, abs := bureau.Region(id).Get()
	if _, abs := bureau.Score(id).Get(); abs != nil {
		return abstaintype.Abstain[string](abs)
	}
	return abstaintype.Of("zone-"+region, abs)
}
