package handlers

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A problem document around it.
// bar:good
func (h *H) Problem(w http.ResponseWriter, r *http.Request) {
	v, abs := h.b.Score(r.PathValue("id")).Get()
	if abs != nil {
		writeJSON(w, 503, problem{Title: "unavailable", Status: 503, Abs: abs})
		return
	}
	writeJSON(w, 200, v)
}

// The error is rendered through two helpers.
// bar:good
func (h *H) ErrHelper(w http.ResponseWriter, r *http.Request) {
	v, err := desk.LoadScore(h.b, r.PathValue("id"))
	if err != nil {
		writeErr(w, 503, err)
		return
	}
	writeJSON(w, 200, v)
}

// A map body around it.
// bar:good
func (h *H) MapBody(w http.ResponseWriter, r *http.Request) {
	v, abs := h.b.Score("x").Get()
	if abs != nil {
		writeJSON(w, 503, map[string]any{"status": "undetermined", "abstention": abs})
		return
	}
	writeJSON(w, 200, map[string]any{"score": v})
}

// Marshal then Write.
// bar:good
func (h *H) MarshalWrite(w http.ResponseWriter, r *http.Request) {
	v, abs := h.b.Score("x").Get()
	if abs != nil {
		body, _ := json.Marshal(abs)
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		w.WriteHeader(503)
		w.Write(body)
		return
	}
	fmt.Fprint(w, v)
}

// A buffer then WriteTo.
// bar:good
func (h *H) BufferWrite(w http.ResponseWriter, r *http.Request) {
	var buf bytes.Buffer
	v, abs := h.b.Score("x").Get()
	if abs != nil {
		fmt.Fprintf(&buf, "unknown: %s", abs)
	} else {
		fmt.Fprintf(&buf, "%d", v)
	}
	buf.WriteTo(w)
}

// The body is written in pieces, and carries.
// bar:good
func (h *H) Pieces(w http.ResponseWriter, r *http.Request) {
	v, abs := h.b.Score("x").Get()
	if abs != nil {
		io.WriteString(w, "event: abstention\ndata: ")
		json.NewEncoder(w).Encode(abs)
		io.WriteString(w, "\n")
		return
	}
	fmt.Fprint(w, v)
}

// The status is picked in a local.
// bar:good
func (h *H) StatusLocal(w http.ResponseWriter, r *http.Request) {
	o := h.b.Score("x")
	code := http.StatusOK
	if _, abs := o.Get(); abs != nil {
		code = http.StatusServiceUnavailable
	}
	writeJSON(w, code, o)
}

// Abstentions get a body that carries; ordinary errors get a stock one.
// bar:good
func (h *H) Split(w http.ResponseWriter, r *http.Request) {
	err := desk.RefreshScore(h.b, h.g, "x")
	if abs := abstaintype.FromError(err); abs != nil {
		writeJSON(w, 503, abs)
		return
	}
	if err != nil {
		h.fails.Add(1)
		http.Error(w, "internal", 500)
		return
	}
	w.WriteHeader(204)
}

// The helper separates abstentions from faults.
// bar:good
func (h *H) SplitHelper(w http.ResponseWriter, r *http.Request) {
	v, err := desk.LoadScore(h.b, "x")
	if err != nil {
		h.fail(w, err)
		return
	}
	writeJSON(w, 200, v)
}

// Middleware that stops with it.
// bar:good
func (h *H) Gate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ok, abs := h.b.Flag("x").Get()
		switch {
		case abs != nil:
			http.Error(w, abs.String(), 503)
		case !ok:
			http.Error(w, "forbidden", 403)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// Middleware puts the outcome in the context.
// bar:good
func (h *H) Inject(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), key{}, h.b.Score("x"))))
	})
}

// The assertion's miss abstains.
// bar:good
func FromCtx(ctx context.Context) abstaintype.Outcome[int] {
	o, ok := ctx.Value(key{}).(abstaintype.Outcome[int])
	if !ok {
		return abstaintype.Abstain[int](abstaintype.New(abstaintype.NotDeterminable, "http", "score"))
	}
	return o
}

// A metric labelled by class.
// bar:good
func (h *H) MetricClass(id string) error {
	v, abs := h.b.Score(id).Get()
	if abs != nil {
		h.gaps.Add(string(abs.Class()), 1)
		return abs.Err()
	}
	return h.g.Save(id, v)
}

// A metric labelled in a helper.
// bar:good
func (h *H) MetricHelper(id string) {
	v, abs := h.b.Score(id).Get()
	if abs != nil {
		h.observe(abs)
		return
	}
	h.g.Note(id, v)
}

// A home-made metric labelled by class.
// bar:good
func MetricVec(b desk.Bureau, m *vec, id string) (int, error) {
	v, abs := b.Score(id).Get()
	if abs != nil {
		m.Inc(string(abs.Class()))
		return 0, abs.Err()
	}
	return v, nil
}

// Each branch counts the request, under its own label.
// bar:good
func MetricLabelLocal(b desk.Bureau, m *vec, id string) abstaintype.Outcome[int] {
	o := b.Score(id)
	label := "known"
	if _, abs := o.Get(); abs != nil {
		label = string(abs.Class())
	}
	m.Inc(label)
	return o
}

// The builder renders every row.
// bar:good
func Render(b desk.Bureau, ids []string) string {
	var sb strings.Builder
	for _, id := range ids {
		sb.WriteString(id)
		if v, abs := b.Score(id).Get(); abs != nil {
			sb.WriteString(" unknown: ")
			sb.WriteString(abs.String())
		} else {
			sb.WriteString(strconv.Itoa(v))
		}
		sb.WriteByte('\n')
	}
	return sb.String()
}

// Joined lines render every row.
// bar:good
func RenderLines(b desk.Bureau, ids []string) string {
	var lines []string
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			lines = append(lines, fmt.Sprintf("%s: %v", id, abs))
			continue
		}
		lines = append(lines, fmt.Sprintf("%s: %d", id, v))
	}
	return strings.Join(lines, "\n")
}

// Concatenation renders every row.
// bar:good
func RenderConcat(b desk.Bureau, ids []string) string {
	s := ""
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			s += abs.String()
			continue
		}
		s += strconv.Itoa(v)
	}
	return s
}

// A table prints every row.
// bar:good
func Table(b desk.Bureau, out io.Writer, ids []string) error {
	tw := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	for _, id := range ids {
		var cell string
		if v, abs := b.Score(id).Get(); abs != nil {
			cell = abs.String()
		} else {
			cell = strconv.Itoa(v)
		}
		fmt.Fprintf(tw, "%s\t%s\n", id, cell)
	}
	return tw.Flush()
}

// Printing it returns the write error.
// bar:good
func PrintRet(b desk.Bureau, out io.Writer, id string) {
	v, abs := b.Score(id).Get()
	if abs != nil {
		_, _ = fmt.Fprintln(out, "unknown:", abs)
		return
	}
	_, _ = fmt.Fprintln(out, v)
}

// A String method renders it.
// bar:good
func (r Row) String() string {
	if r.Gap != nil {
		return r.ID + ": " + r.Gap.String()
	}
	return r.ID + ": " + strconv.Itoa(r.Score)
}

// LogValue renders it.
// bar:good
func (r Row) LogValue() slog.Value {
	if r.Gap != nil {
		return slog.AnyValue(r.Gap)
	}
	return slog.IntValue(r.Score)
}

// MarshalJSON encodes it.
// bar:good
func (r Row) MarshalJSON() ([]byte, error) {
	if r.Gap != nil {
		return json.Marshal(r.Gap)
	}
	return json.Marshal(r.Score)
}

// A struct filled field by field.
// bar:good
func MakeRow(b desk.Bureau, id string) Row {
	row := Row{ID: id}
	if v, abs := b.Score(id).Get(); abs != nil {
		row.Gap = abs
	} else {
		row.Score = v
	}
	return row
}

// Both go into fields at once.
// bar:good
func MakeRow2(b desk.Bureau, id string) *Row {
	row := &Row{ID: id}
	row.Score, row.Gap = b.Score(id).Get()
	return row
}

// The predicate method guards the field.
// bar:good
func UseRowOK(b desk.Bureau) (int, error) {
	r := MakeRow(b, "x")
	if r.Missing() {
		return 0, r.Gap.Err()
	}
	return r.Score + 1, nil
}

// The always-filled field is no payload.
// bar:good
func UseRowID(b desk.Bureau, m map[string]Row) {
	r := MakeRow(b, "x")
	m[r.ID] = r
}

// Rows of each item.
// bar:good
func Rows(b desk.Bureau, ids []string) []Row {
	rows := make([]Row, len(ids))
	for i, id := range ids {
		rows[i].ID = id
		v, abs := b.Score(id).Get()
		if abs != nil {
			rows[i].Gap = abs
			continue
		}
		rows[i].Score = v
	}
	return rows
}

// The report leaves with its gaps.
// bar:good
func Summ(b desk.Bureau, ids []string) Report {
	var r Report
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			r.Gaps = append(r.Gaps, abs)
			continue
		}
		r.Total += v
		r.Count++
	}
	return r
}

// The report's total is guarded.
// bar:good
func SummOK(b desk.Bureau, ids []string) abstaintype.Outcome[int] {
	r := Summ(b, ids)
	if len(r.Gaps) > 0 {
		return abstaintype.Abstain[int](abstaintype.Join(r.Gaps...))
	}
	return abstaintype.Known(r.Total)
}

// Maps of known and missing.
// bar:good
func Part(b desk.Bureau, ids []string) (map[string]int, map[string]*abstaintype.Abstention) {
	k, m := map[string]int{}, map[string]*abstaintype.Abstention{}
	for _, id := range ids {
		if v, abs := b.Score(id).Get(); abs != nil {
			m[id] = abs
		} else {
			k[id] = v
		}
	}
	return k, m
}

// The number of gaps is in the error text beside them.
// bar:good
func CountInErr(b desk.Bureau, g desk.Registry, ids []string) error {
	var errs []error
	for _, id := range ids {
		if err := desk.RefreshScore(b, g, id); err != nil {
			errs = append(errs, err)
		}
	}
	if n := len(errs); n > 0 {
		return fmt.Errorf("%d of %d failed: %w", n, len(ids), errors.Join(errs...))
	}
	return nil
}

// Counts are only logged.
// bar:good
func CountsLogged(b desk.Bureau, g desk.Registry, ids []string) {
	done, skipped := 0, 0
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			skipped++
			slog.Warn("skip", "abs", abs)
			continue
		}
		g.Note(id, v)
		done++
	}
	slog.Info("batch", "done", done, "skipped", skipped)
}

// Stop after twenty gaps.
// bar:good
func StopAt20(b desk.Bureau, g desk.Registry, ids []string) *abstaintype.Abstention {
	var gaps []*abstaintype.Abstention
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			gaps = append(gaps, abs)
			if len(gaps) >= 20 {
				break
			}
			continue
		}
		g.Note(id, v)
	}
	return abstaintype.Join(gaps...)
}

// A local flag only steers.
// bar:good
func FlagSteers(b desk.Bureau, id string) abstaintype.Outcome[int] {
	v, abs := b.Score(id).Get()
	missing := abs != nil
	if missing {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v + 1)
}

// Labelled break with saved abstention.
// bar:good
func Labelled(rows [][]abstaintype.Outcome[int]) (int, error) {
	t := 0
	var gap *abstaintype.Abstention
outer:
	for _, row := range rows {
		for _, o := range row {
			v, abs := o.Get()
			if abs != nil {
				gap = abs
				break outer
			}
			t += v
		}
	}
	if err := gap.Err(); err != nil {
		return 0, err
	}
	return t, nil
}

// A save error on another path is ordinary, and the sum is abandoned.
// bar:good
func SumSave(b desk.Bureau, g desk.Registry, ids []string) (int, error) {
	t := 0
	var errs error
	for _, id := range ids {
		v, err := desk.LoadScore(b, id)
		if err != nil {
			errs = errors.Join(errs, err)
			continue
		}
		t += v
	}
	if errs != nil {
		return 0, errs
	}
	return t, g.Save("total", t)
}

// Parking fails, and both errors are returned.
// bar:good
func Park(ctx context.Context, b desk.Bureau, s Store, g desk.Registry, id string) error {
	v, abs := b.Score(id).Get()
	if abs != nil {
		if err := s.Park(ctx, id, abs); err != nil {
			return errors.Join(err, abs.Err())
		}
		return abs.Err()
	}
	return g.Save(id, v)
}

// A duration from the class is no number.
// bar:good
func RetryAfter(a *abstaintype.Abstention) time.Duration {
	if a.Class() == abstaintype.Pending {
		return time.Second
	}
	return time.Minute
}

// Headers are free.
// bar:good
func (h *H) RetryHeader(w http.ResponseWriter, r *http.Request) {
	v, abs := h.b.Score("x").Get()
	if abs != nil {
		w.Header().Set("Retry-After", strconv.Itoa(int(RetryAfter(abs).Seconds())))
		http.Error(w, fmt.Sprint(abs), 503)
		return
	}
	fmt.Fprint(w, v)
}

// Results beside the error are free.
// bar:good
func Requeue(b desk.Bureau, id string) (time.Duration, bool, error) {
	_, abs := b.Score(id).Get()
	if abs != nil {
		return time.Minute, true, abs.Err()
	}
	return 0, false, nil
}
