package penalties

import (
	"log/slog"
	"os"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
	"idioms/support/risk"
)

// The request counter and the gauge change either way.
// bar:good
func (t *Tracker) Served(id string) abstaintype.Outcome[int] {
	t.inFlight++
	defer func() { t.inFlight-- }()
	v, abs := bureau.Raw(id)
	var out abstaintype.Outcome[int]
	if abs != nil {
		out = abstaintype.Abstain[int](abs)
	} else {
		out = abstaintype.Known(v + 1)
	}
	t.requests.Add(1)
	return out
}

// A metric labelled with the abstention's class is no penalty.
// bar:good
func Metered(id string) (int, error) {
	v, abs := bureau.Raw(id)
	if abs != nil {
		byClass.Add(string(abs.Class()), 1)
		return 0, abs.Err()
	}
	return v, nil
}

// Only an ordinary error is counted as a failure.
// bar:good
func (t *Tracker) Fair(id string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		if abstaintype.FromError(err) == nil {
			t.failures.Add(1)
		}
		return 0, err
	}
	return v, nil
}

// The adverse call depends on a known answer.
// bar:good
func (t *Tracker) Screen(id string) {
	hit, abs := bureau.Sanctioned(id).Get()
	if abs != nil {
		t.enforcer.Park(id, abs)
		return
	}
	if hit {
		t.enforcer.Suspend(id)
	}
}

// The adverse call belongs to the next item of the loop.
// bar:good
func Purge(ids []string) (gaps []*abstaintype.Abstention) {
	for _, id := range ids {
		hit, abs := bureau.Sanctioned(id).Get()
		if abs != nil {
			gaps = append(gaps, abs)
			continue
		}
		if hit {
			risk.Block(id)
		}
	}
	return gaps
}

// Comparing with an adverse constant is fine.
// bar:good
func Appeal(id string, earlier risk.Verdict) abstaintype.Outcome[int] {
	v, abs := bureau.Raw(id)
	if abs != nil {
		if earlier == risk.Declined {
			return abstaintype.Abstain[int](abs.Through("appeal"))
		}
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v)
}

// Package sync holds no penalties.
// bar:good
func Escalate(id string, wg *sync.WaitGroup, desk chan<- *abstaintype.Abstention) {
	if _, abs := bureau.Raw(id); abs != nil {
		wg.Add(1)
		go func() {
			defer wg.Done()
			desk <- abs
		}()
	}
}

// The breaker is given a function whose error cannot carry.
// bar:good
func Touch(b *Breaker, path string) error {
	return b.Do(func() error {
		_, err := os.Stat(path)
		return err
	})
}

// The strike runs either way, for a reason of its own.
// bar:good
func (t *Tracker) Late(id string, overdue bool) {
	if _, abs := bureau.Raw(id); abs != nil {
		slog.Warn("no score", "why", abs)
	}
	if overdue {
		t.strike(id)
	}
}

// A known score ends the abstaining path that polling began.
// bar:good
func Patient(id string) abstaintype.Outcome[risk.Verdict] {
	for tries := 0; ; tries++ {
		v, abs := bureau.Raw(id)
		if abs != nil {
			if tries == 3 {
				return abstaintype.Abstain[risk.Verdict](abs)
			}
			continue
		}
		if v < 600 {
			return abstaintype.Known(risk.Declined)
		}
		return abstaintype.Known(risk.Approved)
	}
}
