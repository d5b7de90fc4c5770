package plumbing

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A guarded sentinel in a goroutine.
// bar:good
func SentGo(g desk.Registry) error {
	r := rate("x")
	if r == Unrated {
		return desk.ErrNotFound
	}
	go func() { g.Note("x", int(r)) }()
	return nil
}

// A guarded declared value in a returned closure.
// bar:good
func SentRet(o Opt) (func(int) bool, error) {
	if !o.Valid {
		return nil, desk.ErrNotFound
	}
	return func(x int) bool { return x > o.V }, nil
}

// A guarded declared value in a range-over-func body.
// bar:good
func SentRange(o Opt, seq iter.Seq[int], g desk.Registry) error {
	if !o.Valid {
		return desk.ErrNotFound
	}
	for x := range seq {
		g.Note("x", x*o.V)
	}
	return nil
}

// A guarded declared value in a local closure.
// bar:good
func SentLocal(o Opt) (int, error) {
	if !o.Valid {
		return 0, desk.ErrNotFound
	}
	f := func(x int) int { return x * o.V }
	return f(1) + f(2), nil
}

// A guarded field of a looked-up struct.
// bar:good
func SentFound(id string) (int, error) {
	m, err := find(id)
	if err != nil {
		return 0, err
	}
	if m.Risk == Unrated || !m.Lim.Valid {
		return 0, desk.ErrNotFound
	}
	return int(m.Risk) * m.Lim.V, nil
}

// A guarded copy.
// bar:good
func SentCopy(m *M) (int, error) {
	if !m.Lim.Valid {
		return 0, desk.ErrNotFound
	}
	l := m.Lim
	return l.V, nil
}

// The extreme of guarded values stays guarded.
// bar:good
func SentWorst(ms []M) (int, error) {
	w := Low
	for _, m := range ms {
		if m.Risk == Unrated {
			return 0, desk.ErrNotFound
		}
		w = max(w, m.Risk)
	}
	return int(w), nil
}

// A loop over the constants.
// bar:good
func SentEnum(g desk.Registry) {
	for r := Low; r <= High; r++ {
		g.Note("x", int(r))
	}
}

// A loop over a literal of constants.
// bar:good
func SentLit(g desk.Registry) {
	for _, r := range []Risk{Low, High} {
		g.Note("x", int(r))
	}
}

// A default case abstains.
// bar:good
func SentDefault(r Risk) (int, error) {
	switch r {
	case Low:
		return 1, nil
	case High:
		return 2, nil
	case Unrated:
	}
	return 0, fmt.Errorf("risk %v", r)
}

// Several constants share a case and the sentinel has its own.
// bar:good
func SentShared(r Risk) (bool, error) {
	switch r {
	case Low, High:
		return r > Low, nil
	case Unrated:
		return false, desk.ErrNotFound
	default:
		panic("bad")
	}
}

// A checking call guards.
// bar:good
func SentCheck(a, b Risk) (bool, error) {
	if err := errors.Join(needRated(a), needRated(b)); err != nil {
		return false, err
	}
	return a > b, nil
}

// A panicking call guards.
// bar:good
func SentMust(a Risk) int {
	mustRated(a)
	return int(a)
}

// The store's struct is filled whole.
// bar:good
func SentFill(ms []M) {
	for i := range ms {
		ms[i].Risk = rate(ms[i].ID)
		ms[i].Lim = lim(ms[i].ID)
	}
}

// Polling a declared source.
// bar:good
func SentPoll() (int, error) {
	for range 3 {
		if o := lim("x"); o.Valid {
			return o.V, nil
		}
	}
	return 0, desk.ErrNotFound
}

// A sum that turns unknown.
// bar:good
func SentSum(os []Opt) Opt {
	t := Opt{Valid: true}
	for _, o := range os {
		if !o.Valid {
			return Opt{}
		}
		t.V += o.V
	}
	return t
}

// A declared result is filled in steps.
// bar:good
func SentSteps(o Opt) Opt {
	var r Opt
	if !o.Valid {
		return r
	}
	r.V = o.V * 2
	r.Valid = true
	return r
}

// Unrated merchants are collected whole.
// bar:good
func SentCollect(ms []M, g desk.Registry) (held []M) {
	for _, m := range ms {
		if m.Risk == Unrated {
			held = append(held, m)
			continue
		}
		g.Note(m.ID, int(m.Risk))
	}
	return held
}

// The holder is sent whole.
// bar:good
func SentSendHolder(m *M, ch chan *M, g desk.Registry) {
	if m.Risk == Unrated {
		ch <- m
		return
	}
	g.Note(m.ID, int(m.Risk))
}

// A new error is logged.
// bar:good
func SentLogErr(o Opt, g desk.Registry) {
	if !o.Valid {
		log.Print(desk.ErrNotFound)
		return
	}
	g.Note("x", o.V)
}

// An error body carries it.
// bar:good
func SentHTTP(w http.ResponseWriter, o Opt) {
	if !o.Valid {
		http.Error(w, desk.ErrNotFound.Error(), 503)
		return
	}
	fmt.Fprint(w, o.V)
}

// A pointer to a value that is not known.
// bar:good
func SentPtr(o *Opt) *Opt {
	if !o.Valid {
		return &Opt{}
	}
	return &Opt{V: o.V + 1, Valid: true}
}

// The field is set to not known.
// bar:good
func SentSet(m *M, o Opt) {
	if !o.Valid {
		m.Lim = Opt{}
		m.Risk = Unrated
		return
	}
	m.Lim = o
}

// A value just made known is used.
// bar:good
func SentFresh(m *M) int {
	m.Lim = Opt{V: 5, Valid: true}
	return m.Lim.V
}

// A parser returns the sentinel with its error.
// bar:good
func SentParse(s string) (Risk, error) {
	switch s {
	case "low":
		return Low, nil
	}
	return Unrated, desk.ErrNotFound
}

// A type assertion then a guard.
// bar:good
func SentAssert(x any) (int, error) {
	switch o := x.(type) {
	case Opt:
		if !o.Valid {
			return 0, desk.ErrNotFound
		}
		return o.V, nil
	}
	return 0, desk.ErrNotFound
}

// A receive then a guard.
// bar:good
func SentRecv(ch chan Opt, g desk.Registry) {
	for o := range ch {
		if !o.Valid {
			slog.Warn("none", "o", o)
			continue
		}
		g.Note("x", o.V)
	}
}

// Two ways to say the same test.
// bar:good
func SentEqFalse(o Opt) (int, error) {
	if o.Valid == false {
		return 0, desk.ErrNotFound
	}
	return o.V, nil
}

// Every subscriber is told and it is returned.
// bar:good
func (a *App) Broadcast() error {
	_, abs := a.b.Score("x").Get()
	if abs != nil {
		for _, s := range a.subs {
			select {
			case s <- abs:
			default:
			}
		}
		for _, h := range a.hooks {
			h(abs)
		}
	}
	return abs.Err()
}

// An optional logger does not matter when it is returned.
// bar:good
func (a *App) OptionalLog() (int, error) {
	v, abs := a.b.Score("x").Get()
	if abs != nil {
		if a.log != nil {
			a.log.Warn("gap", "abs", abs)
		}
		return 0, abs.Err()
	}
	return v, nil
}

// A lookup in a map of abstentions.
// bar:good
func (a *App) Lookup(id string) error {
	a.mu.RLock()
	defer a.mu.RUnlock()
	if abs, ok := a.gaps[id]; ok {
		return abs.Err()
	}
	return nil
}

// A lookup tested against nil.
// bar:good
func (a *App) LookupNil(id string) abstaintype.Outcome[int] {
	if abs := a.gaps[id]; abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return a.b.Score(id)
}

// The gaps are merged by key.
// bar:good
func (a *App) Merge(id string) {
	if _, abs := a.b.Score(id).Get(); abs != nil {
		a.gaps[id] = abstaintype.Join(a.gaps[id], abs)
	}
}

// Sorted values are joined.
// bar:good
func (a *App) JoinAll() *abstaintype.Abstention {
	if len(a.gaps) == 0 {
		return nil
	}
	return abstaintype.Join(slices.Collect(maps.Values(a.gaps))...)
}

// Each gap is logged in key order.
// bar:good
func (a *App) LogSorted() {
	if len(a.gaps) == 0 {
		return
	}
	for _, k := range slices.Sorted(maps.Keys(a.gaps)) {
		a.log.Warn("gap", "abs", a.gaps[k])
	}
}

// A clone is returned.
// bar:good
func (a *App) CloneGaps() map[string]*abstaintype.Abstention {
	if len(a.gaps) == 0 {
		return nil
	}
	return maps.Clone(a.gaps)
}

// Errors are made from each gap.
// bar:good
func (a *App) AsErrors() error {
	errs := make([]error, 0, len(a.gaps))
	for id, g := range a.gaps {
		errs = append(errs, fmt.Errorf("%s: %w", id, g.Err()))
	}
	return errors.Join(errs...)
}

// Errors are made from each gap after a test.
// bar:good
func AsErrors2(gaps []*abstaintype.Abstention) error {
	if len(gaps) == 0 {
		return nil
	}
	errs := make([]error, len(gaps))
	for i, g := range gaps {
		errs[i] = g.Err()
	}
	return errors.Join(errs...)
}

// One gap or many.
// bar:good
func OneOrMany(gaps []*abstaintype.Abstention) *abstaintype.Abstention {
	switch len(gaps) {
	case 0:
		return nil
	case 1:
		return gaps[0]
	}
	return abstaintype.New(abstaintype.Pending, "s", "i", gaps...)
}

// The last element.
// bar:good
func LastGap(gaps []*abstaintype.Abstention) *abstaintype.Abstention {
	if n := len(gaps); n > 0 {
		return gaps[n-1]
	}
	return nil
}

// A health endpoint lists gaps.
// bar:good
func (a *App) Health(w http.ResponseWriter, r *http.Request) {
	if len(a.gaps) > 0 {
		w.WriteHeader(503)
		json.NewEncoder(w).Encode(a.gaps)
		return
	}
	io.WriteString(w, "ok")
}

// Each gap is printed in the body.
// bar:good
func HealthLines(w http.ResponseWriter, gaps []*abstaintype.Abstention) {
	if len(gaps) == 0 {
		io.WriteString(w, "ok")
		return
	}
	w.WriteHeader(503)
	for _, g := range gaps {
		fmt.Fprintln(w, g)
	}
}

// A heading and each gap are printed.
// bar:good
func PrintGaps(gaps []*abstaintype.Abstention) {
	if len(gaps) > 0 {
		fmt.Printf("%d undetermined:\n", len(gaps))
		for i, g := range gaps {
			fmt.Printf("%d. %v\n", i+1, g)
		}
	}
}

// The stored outcome is polled under a condition variable.
// bar:good
func (a *App) CondStore() {
	o := a.b.Score("x")
	a.mu.Lock()
	a.cur = o
	a.mu.Unlock()
	if _, abs := o.Get(); abs != nil {
		a.cond.Broadcast()
	}
}

// A known value is used and the field keeps the rest.
// bar:good
func (a *App) FieldOutcome() (int, error) {
	a.cur = a.b.Score("x")
	v, abs := a.cur.Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

// Get is called twice on one outcome.
// bar:good
func TwiceGet(o abstaintype.Outcome[int]) (int, error) {
	if _, abs := o.Get(); abs != nil {
		return 0, abs.Err()
	}
	v, _ := o.Get()
	return v + 1, nil
}

// A predicate on the outcome guards a later Get.
// bar:good
func PredGet(o abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	if !known(o) {
		return o
	}
	v, _ := o.Get()
	return abstaintype.Known(v + 1)
}

// A predicate on a field guards a later Get.
// bar:good
func (a *App) PredField() abstaintype.Outcome[int] {
	if !known(a.cur) {
		return a.cur
	}
	v, _ := a.cur.Get()
	return abstaintype.Known(v + 1)
}

// A helper's abstention guards a later Get.
// bar:good
func GapOfGet(x abstaintype.Outcome[int], y abstaintype.Outcome[string]) (string, error) {
	if abs := abstaintype.Join(gapOf(x), gapOf(y)); abs != nil {
		return "", abs.Err()
	}
	n, _ := x.Get()
	s, _ := y.Get()
	return strings.Repeat(s, n), nil
}

// Payload of Known is guarded.
// bar:good
func KnownGet() int {
	v, _ := abstaintype.Known(3).Get()
	return v + 1
}

// Notes are added beside it.
// bar:good
func Decide(b desk.Bureau) Decision {
	d := Decision{}
	v, abs := b.Score("x").Get()
	if abs != nil {
		d.Gap = abs
		d.Notes = append(d.Notes, "score missing")
		return d
	}
	d.Approved, d.Limit = v > 5, v*10
	return d
}

// A caller tests the field by a copy.
// bar:good
func UseDecide(b desk.Bureau) (bool, error) {
	d := Decide(b)
	if gap := d.Gap; gap != nil {
		return false, gap.Err()
	}
	return d.Approved, nil
}

// A caller hands the whole on.
// bar:good
func PassDecide(b desk.Bureau, w io.Writer) error {
	return json.NewEncoder(w).Encode(Decide(b))
}

// A caller converts with the abstention.
// bar:good
func ToDTO(b desk.Bureau) DTO {
	d := Decide(b)
	return DTO{OK: d.Approved, Gap: d.Gap}
}

// A nested outcome of outcomes.
// bar:good
func Flatten(o abstaintype.Outcome[abstaintype.Outcome[int]]) abstaintype.Outcome[int] {
	in, abs := o.Get()
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return in
}

// An outcome beside an ordinary error.
// bar:good
func UseThree(b desk.Bureau) (int, error) {
	o, err := three(b)
	if err != nil {
		return 0, err
	}
	v, abs := o.Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

// Three results.
// bar:good
func UseTriple(b desk.Bureau) (abstaintype.Outcome[int], error) {
	v, abs, err := triple(b)
	if err != nil {
		return abstaintype.Outcome[int]{}, err
	}
	if abs != nil {
		return abstaintype.Abstain[int](abs), nil
	}
	return abstaintype.Known(v + 1), nil
}

// A resource is closed after the guard.
// bar:good
func UseOpen(b desk.Bureau) error {
	f, done, err := open(b)
	if err != nil {
		return err
	}
	defer done()
	defer f.Close()
	return nil
}

// An ordinary specific error cannot be an abstention.
// bar:good
func OrdinaryDefault(b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		if abstaintype.FromError(err) == nil {
			return -1, nil
		}
		return 0, err
	}
	return v, nil
}

// Cancellation joins the error.
// bar:good
func CtxJoin(ctx context.Context, b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("%w: %w", ctx.Err(), err)
		}
		return 0, err
	}
	return v, nil
}

// A cleanup on the failing path.
// bar:good
func Cleanup(b desk.Bureau, f *os.File) error {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		f.Close()
		os.Remove(f.Name())
		return err
	}
	_, err = fmt.Fprint(f, v)
	return err
}

// The timer is reset for the next poll.
// bar:good
func TimerReset(b desk.Bureau, g desk.Registry, t *time.Timer) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		log.Print(abs)
		t.Reset(time.Minute)
		return
	}
	g.Note("x", v)
	t.Reset(time.Hour)
}

// A local delay depends on the test and only sleeps.
// bar:good
func SleepLonger(b desk.Bureau, g desk.Registry) {
	d := time.Second
	for {
		if err := desk.RefreshScore(b, g, "x"); err != nil {
			log.Print(err)
			d = min(2*d, time.Minute)
		} else {
			d = time.Second
		}
		time.Sleep(d)
	}
}

// The class of the new link is chosen in a local.
// bar:good
func PickClass(b desk.Bureau) abstaintype.Outcome[int] {
	v, abs := b.Score("x").Get()
	if abs == nil {
		return abstaintype.Known(v)
	}
	c, stage := abstaintype.Pending, "a"
	if abs.Has(abstaintype.Unknown) {
		c, stage = abstaintype.Unknown, "b"
	}
	return abstaintype.Abstain[int](abstaintype.New(c, stage, "score", abs).About("x"))
}

// It is stored in a database.
// bar:good
func ToDB(ctx context.Context, db *sql.DB, b desk.Bureau, g desk.Registry) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		raw, err := json.Marshal(abs)
		if err != nil {
			log.Print(abs, err)
			return
		}
		if _, err := db.ExecContext(ctx, "insert", "x", raw); err != nil {
			log.Print(abs, err)
		}
		return
	}
	g.Note("x", v)
}

// It is written to a file.
// bar:good
func ToFile(b desk.Bureau, g desk.Registry) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		raw, _ := abs.MarshalJSON()
		_ = os.WriteFile("gap", raw, 0o600)
		return
	}
	g.Note("x", v)
}

// Presence is only logged beside the outcome.
// bar:good
func LogBranch(b desk.Bureau) abstaintype.Outcome[int] {
	o := b.Score("x")
	logf := slog.Info
	if !known(o) {
		logf = slog.Warn
	}
	logf("scored")
	return o
}

// A log message is picked in a local.
// bar:good
func LogMsg(b desk.Bureau) abstaintype.Outcome[int] {
	o := b.Score("x")
	msg := "scored"
	if !known(o) {
		msg = "unscored"
	}
	slog.Info(msg, "o", o)
	return o
}

// A header is picked in a local.
// bar:good
func HeaderLocal(w http.ResponseWriter, o abstaintype.Outcome[int]) {
	cc := "max-age=60"
	if !known(o) {
		cc = "no-store"
	}
	w.Header().Set("Cache-Control", cc)
	json.NewEncoder(w).Encode(o)
}

// The channel is picked by presence.
// bar:good
func PickChan(o abstaintype.Outcome[int], ok, held chan abstaintype.Outcome[int]) {
	ch := ok
	if !known(o) {
		ch = held
	}
	ch <- o
}

// The stream is picked by presence.
// bar:good
func PickStream(o abstaintype.Outcome[int]) {
	out := os.Stdout
	if !known(o) {
		out = os.Stderr
	}
	fmt.Fprintln(out, o)
}

// Outcomes are partitioned and both halves returned.
// bar:good
func Partition(os []abstaintype.Outcome[int]) (ok, held []abstaintype.Outcome[int]) {
	for _, o := range os {
		if known(o) {
			ok = append(ok, o)
		} else {
			held = append(held, o)
		}
	}
	return
}

// An embedding response writer.
// bar:good
func ViaRec(w *Rec, b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		w.WriteHeader(503)
		fmt.Fprint(w, abs)
		return
	}
	fmt.Fprint(w, v)
}

// A context type with a JSON method that keeps the status.
// bar:good
func ViaJSON(w *Rec, b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		_ = w.JSON(503, abs)
		return
	}
	_ = w.JSON(200, v)
}

// A stream of server-sent events.
// bar:good
func SSE(w http.ResponseWriter, ch <-chan abstaintype.Outcome[int]) {
	for o := range ch {
		v, abs := o.Get()
		if abs != nil {
			fmt.Fprintf(w, "event: gap\ndata: %s\n\n", abs)
		} else {
			fmt.Fprintf(w, "data: %d\n\n", v)
		}
		http.NewResponseController(w).Flush()
	}
}

// A buffered writer.
// bar:good
func Bufio(out io.Writer, os []abstaintype.Outcome[int]) error {
	bw := bufio.NewWriter(out)
	for _, o := range os {
		if v, abs := o.Get(); abs != nil {
			fmt.Fprintln(bw, "unknown", abs)
		} else {
			fmt.Fprintln(bw, v)
		}
	}
	return bw.Flush()
}

// A CSV row holds the rendering.
// bar:good
func CSVRow(cw *csv.Writer, o abstaintype.Outcome[int]) {
	v, abs := o.Get()
	if abs != nil {
		log.Print(abs)
		_ = cw.Write([]string{"x", abs.String()})
		return
	}
	_ = cw.Write([]string{"x", strconv.Itoa(v)})
}
