package handlers

import (
	"cmp"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// The helper logs but writes a stock body.
// bar:bad discard
func (h *H) StockHelper(w http.ResponseWriter, r *http.Request) {
	v, err := desk.LoadScore(h.b, "x")
	if err != nil {
		stock(w, err)
		return
	}
	writeJSON(w, 200, v)
}

// A default is written.
// bar:bad substitute,discard
func (h *H) DefaultBody(w http.ResponseWriter, r *http.Request) {
	v, abs := h.b.Score("x").Get()
	if abs != nil {
		slog.Warn("x", "abs", abs)
		writeJSON(w, 200, map[string]int{"score": 0})
		return
	}
	writeJSON(w, 200, v)
}

// Middleware denies on an unguarded Boolean.
// bar:bad coerce
func (h *H) GateBad(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ok, abs := h.b.Flag("x").Get()
		if abs != nil || !ok {
			slog.Info("denied", "abs", abs)
		}
		if ok {
			next.ServeHTTP(w, r)
		}
	})
}

// An expvar failure counter.
// bar:bad penalty
func (h *H) MetricFail(id string) error {
	v, abs := h.b.Score(id).Get()
	if abs != nil {
		h.errs.Add(1)
		return abs.Err()
	}
	return h.g.Save(id, v)
}

// A home-made metric counts it among failures.
// bar:bad penalty
func MetricVecBad(b desk.Bureau, m *vec, id string) (int, error) {
	v, abs := b.Score(id).Get()
	if abs != nil {
		m.Inc("failure")
		return 0, abs.Err()
	}
	return v, nil
}

// The builder shows n/a.
// bar:bad substitute,discard,accumulate
func RenderNA(b desk.Bureau, id string) string {
	var sb strings.Builder
	if v, abs := b.Score(id).Get(); abs != nil {
		sb.WriteString("n/a")
	} else {
		sb.WriteString(strconv.Itoa(v))
	}
	return sb.String()
}

// The field that is filled only when known is compared.
// bar:bad compare
func UseRow(b desk.Bureau) bool {
	return MakeRow(b, "x").Score > 5
}

// The pointer's field that is filled only when known is compared.
// bar:bad compare
func UseRow2(b desk.Bureau) bool {
	r := MakeRow2(b, "x")
	return r.Score > 5
}

// The report's total is used without its gaps.
// bar:bad substitute,accumulate
func SummTotal(b desk.Bureau, ids []string) int {
	return Summ(b, ids).Total
}

// Text of the error is matched.
// bar:bad launder
func TextMatch(b desk.Bureau, g desk.Registry) error {
	err := desk.RefreshScore(b, g, "x")
	if err != nil && strings.Contains(err.Error(), "pending") {
		g.Note("x", 1)
	}
	return err
}

// Sorting by unguarded payload.
// bar:bad compare
func SortBad(xs []abstaintype.Outcome[int]) {
	slices.SortFunc(xs, func(a, b abstaintype.Outcome[int]) int { x, _ := a.Get(); return cmp.Compare(x, 5) })
}

// DeleteFunc by presence.
// bar:bad coerce,accumulate
func DelBad(xs []abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	return abstaintype.Sum(slices.DeleteFunc(xs, func(o abstaintype.Outcome[int]) bool { _, abs := o.Get(); return abs != nil })...)
}

// cmp.Or default.
// bar:bad substitute
func OrBad(b desk.Bureau) int {
	v, _ := b.Score("x").Get()
	return cmp.Or(v, 600)
}

// Second source by method.
// bar:bad substitute
func Second(b, c desk.Bureau) abstaintype.Outcome[int] {
	o := b.Score("x")
	if _, abs := o.Get(); abs != nil {
		slog.Warn("x", "a", abs)
		o = c.Score("x")
	}
	return o
}

// AfterFunc suspends later.
// bar:bad penalty
func LaterSuspend(b desk.Bureau, g desk.Registry) error {
	_, abs := b.Score("x").Get()
	if abs != nil {
		time.AfterFunc(time.Hour, func() { g.Suspend("x") })
	}
	return abs.Err()
}

// A method value is adverse.
// bar:bad penalty
func ValueSuspend(b desk.Bureau, g desk.Registry) error {
	act := g.Suspend
	_, abs := b.Score("x").Get()
	if abs != nil {
		act("x")
	}
	return abs.Err()
}

// A shared branch with a low score.
// bar:bad penalty
func SharedSuspend(b desk.Bureau, g desk.Registry) error {
	v, abs := b.Score("x").Get()
	if abs != nil || v < 5 {
		g.Suspend("x")
	}
	return abs.Err()
}
