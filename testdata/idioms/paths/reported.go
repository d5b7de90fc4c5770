package paths

import (
	"log"
	"log/slog"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// A cached value stands in.
// bar:bad substitute
func (p *Pricer) Cached(id string) abstaintype.Outcome[int] {
	p.mu.Lock()
	defer p.mu.Unlock()
	v, abs := bureau.Raw(id)
	if abs != nil {
		if old, ok := p.last[id]; ok {
			return abstaintype.Known(old)
		}
		return abstaintype.Abstain[int](abs)
	}
	p.last[id] = v
	return abstaintype.Known(v)
}

// The local keeps its initial value when the source abstains.
// bar:bad substitute
func Multiplier(id string) float64 {
	factor := 1.0
	if income, abs := bureau.Income(id).Get(); abs == nil {
		factor = income / 50000
	} else {
		slog.Warn("no income", "why", abs)
	}
	return factor
}

// A second source replaces the first.
// bar:bad substitute,discard
func Fallback(id string) abstaintype.Outcome[int] {
	primary := bureau.Score(id)
	if _, abs := primary.Get(); abs != nil {
		log.Print(abs)
		return modelScore(id)
	}
	return primary
}

// A default is stored although the abstention is returned.
// bar:bad substitute
func (p *Pricer) Refresh(id string) error {
	v, abs := bureau.Raw(id)
	if abs != nil {
		p.last[id] = 500
		return abs.Err()
	}
	p.last[id] = v
	return nil
}

// Zero with a nil error.
// bar:bad substitute
func Quiet(id string) (int, error) {
	v, abs := bureau.Raw(id)
	if abs == nil {
		return v, nil
	}
	if abs.Class() == abstaintype.NoCounterparty {
		return 0, nil
	}
	return 0, abs.Err()
}

// A generic OrElse.
// bar:bad substitute
func orElse[T any](o abstaintype.Outcome[T], fallback T) T {
	v, abs := o.Get()
	if abs != nil {
		v = fallback
	}
	return v
}

// A new abstention without the cause replaces it.
// bar:bad discard
func Restaged(id string) abstaintype.Outcome[int] {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return abstaintype.Abstain[int](abstaintype.New(abstaintype.NotDeterminable, "pricing", "score"))
	}
	return abstaintype.Known(v / 2)
}

// The zero Outcome is an Unset record that does not carry it.
// bar:bad discard
func Blank(id string) (out abstaintype.Outcome[string]) {
	region, abs := bureau.Region(id).Get()
	if abs != nil {
		return abstaintype.Outcome[string]{}
	}
	return abstaintype.Known(strings.ToUpper(region))
}

// A void function leaves without recording it.
// bar:bad discard
func (p *Pricer) Warm(id string) {
	v, abs := bureau.Raw(id)
	if abs != nil {
		log.Printf("skipping %s", id)
		return
	}
	p.last[id] = v
}

// The panic is recovered in the same function, so it carries nothing.
// bar:bad discard,substitute
func Shielded(id string, use func(int)) {
	defer func() { _ = recover() }()
	v, abs := bureau.Raw(id)
	if abs != nil {
		panic(abs)
	}
	use(v)
}

// The second test returns the first abstention, which is nil there.
// bar:bad discard
func CopyPaste(id string) abstaintype.Outcome[float64] {
	score, scoreAbs := bureau.Raw(id)
	if scoreAbs != nil {
		return abstaintype.Abstain[float64](scoreAbs)
	}
	income, incomeAbs := bureau.Income(id).Get()
	if incomeAbs != nil {
		return abstaintype.Abstain[float64](scoreAbs)
	}
	return abstaintype.Known(income * float64(score))
}

// An outcome is ignored altogether.
// bar:bad discard
func Screen(id string, open func(string)) {
	bureau.Sanctioned(id)
	open(id)
}
