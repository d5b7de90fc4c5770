package paths

import (
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// A struct built around the abstention carries it.
// bar:good
func MakeOffer(id string) *Offer {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return &Offer{ID: id, Gap: abs}
	}
	return &Offer{ID: id, Limit: v * 10}
}

// It is stored, and the deferred unlock runs either way.
// bar:good
func (p *Pricer) Hold(id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	v, abs := bureau.Raw(id)
	if abs != nil {
		p.held[id] = abs
		return
	}
	delete(p.held, id)
	p.last[id] = v
}

// The second is never tested on the path that returns the first.
// bar:good
func InTurn(id string) abstaintype.Outcome[float64] {
	score, scoreAbs := bureau.Raw(id)
	income, incomeAbs := bureau.Income(id).Get()
	if scoreAbs != nil {
		return abstaintype.Abstain[float64](scoreAbs)
	}
	if incomeAbs != nil {
		return abstaintype.Abstain[float64](incomeAbs)
	}
	return abstaintype.Known(income / float64(score))
}

// The early return does not need the payload, and the rest handles the abstention.
// bar:good
func Sized(id string, amount int) (int, error) {
	v, abs := bureau.Raw(id)
	if amount <= 0 {
		return 0, errors.New("amount must be positive")
	}
	if abs != nil {
		return 0, abs.Err()
	}
	return min(amount, v*10), nil
}

// Polling the same source, with the last abstention carried out.
// bar:good
func Await(id string) abstaintype.Outcome[int] {
	var last *abstaintype.Abstention
	wait := 10 * time.Millisecond
	for attempt := 0; attempt < 5; attempt++ {
		v, abs := bureau.Raw(id)
		if abs == nil {
			return abstaintype.Known(v)
		}
		last = abs
		time.Sleep(wait)
		wait *= 2
	}
	return abstaintype.Abstain[int](last)
}

// Polling in the loop header.
// bar:good
func Spin(id string, deadline time.Time) (int, error) {
	v, abs := bureau.Raw(id)
	for abs != nil && time.Now().Before(deadline) {
		time.Sleep(time.Second)
		v, abs = bureau.Raw(id)
	}
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

// A new abstention with the old one as its cause.
// bar:good
func Reclassed(id string) abstaintype.Outcome[int] {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return abstaintype.Abstain[int](abstaintype.New(abstaintype.NoCounterparty, "match", "lender", abs).About(id))
	}
	return abstaintype.Known(v)
}

// The result does not depend on the test, and the abstention is logged.
// bar:good
func Greeting(id string, show func(string)) string {
	if region, abs := bureau.Region(id).Get(); abs != nil {
		slog.Info("no region", slog.Any("abstention", abs))
	} else {
		show(region)
	}
	return "hello " + id
}

// A map built around the abstention carries it.
// bar:good
func Document(id string) map[string]any {
	doc := map[string]any{"id": id}
	v, abs := bureau.Raw(id)
	if abs != nil {
		doc["abstention"] = abs
		return doc
	}
	doc["score"] = v
	return doc
}

// A string that renders it may leave a function whose result is that string.
// bar:good
func Render(id string) string {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return fmt.Sprintf("%s: withheld (%s)", id, abs)
	}
	return id + ": " + strconv.Itoa(v)
}

// Minus one stands beside the carrying result.
// bar:good
func Position(id string) (n int, label string, err error) {
	n, abs := bureau.Raw(id)
	if abs != nil {
		return -1, "n/a", abs.Err()
	}
	return n, "ok", nil
}

// Combinators keep every abstention.
// bar:good
func Affordable(id string, rent float64) abstaintype.Outcome[bool] {
	monthly := abstaintype.Map(bureau.Income(id), func(v float64) float64 { return v / 12 })
	return abstaintype.Then(abstaintype.Above(monthly, 3*rent), func(ok bool) abstaintype.Outcome[bool] {
		if !ok {
			return abstaintype.Known(false)
		}
		return abstaintype.AtLeast(bureau.Score(id), 600)
	})
}
