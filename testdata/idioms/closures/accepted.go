package closures

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A guarded payload in a library closure.
// bar:good
func DelGuarded(b desk.Bureau, xs []int) ([]int, error) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		return nil, abs.Err()
	}
	return slices.DeleteFunc(xs, func(x int) bool { return x < v }), nil
}

// A guarded payload in a sort closure.
// bar:good
func SortGuarded(b desk.Bureau, xs []int) error {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return err
	}
	sort.Slice(xs, func(i, j int) bool { return xs[i]%v < xs[j]%v })
	return nil
}

// A guarded payload in a returned closure, with err reused.
// bar:good
func RetGuarded(b desk.Bureau) (func(int) bool, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return nil, err
	}
	w, err := desk.LoadScore(b, "y")
	if err != nil {
		return nil, err
	}
	return func(x int) bool { return x > v && x < w }, nil
}

// A guarded payload in goroutines of a loop.
// bar:good
func GoGuarded(b desk.Bureau, g desk.Registry, ids []string) {
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		go func() { g.Note(id, v) }()
	}
}

// A guarded payload in a range-over-func body.
// bar:good
func RangeGuarded(b desk.Bureau, seq iter.Seq[int]) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return 0, err
	}
	n := 0
	for x := range seq {
		if x > v {
			n++
		}
	}
	return n, nil
}

// A guarded payload in Map.
// bar:good
func MapGuarded(b desk.Bureau) abstaintype.Outcome[int] {
	v, abs := b.Score("x").Get()
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Map(b.Score("y"), func(y int) int { return v + y })
}

// A deferred closure before the guard tests for itself.
// bar:good
func DeferTests(b desk.Bureau, g desk.Registry) (v int, err error) {
	defer func() {
		if err == nil {
			g.Note("x", v)
		}
	}()
	return desk.LoadScore(b, "x")
}

// A local fail closure.
// bar:good
func FailClosure(b desk.Bureau) abstaintype.Outcome[int] {
	hold := func(a *abstaintype.Abstention) abstaintype.Outcome[int] {
		return abstaintype.Abstain[int](a.Through("s"))
	}
	v, abs := b.Score("x").Get()
	if abs != nil {
		return hold(abs)
	}
	return abstaintype.Known(v)
}

// A local closure collects and an empty collection guards.
// bar:good
func CollectClosure(b desk.Bureau) abstaintype.Outcome[int] {
	var gaps []*abstaintype.Abstention
	note := func(a *abstaintype.Abstention) {
		if a != nil {
			gaps = append(gaps, a)
		}
	}
	x, a1 := b.Score("a").Get()
	note(a1)
	y, a2 := b.Score("b").Get()
	note(a2)
	if len(gaps) > 0 {
		return abstaintype.Abstain[int](abstaintype.Join(gaps...))
	}
	return abstaintype.Known(x + y)
}

// Each is appended if present and an empty collection guards.
// bar:good
func CollectInline(b desk.Bureau) abstaintype.Outcome[int] {
	var gaps []*abstaintype.Abstention
	x, a1 := b.Score("a").Get()
	if a1 != nil {
		gaps = append(gaps, a1)
	}
	y, a2 := b.Score("b").Get()
	if a2 != nil {
		gaps = append(gaps, a2)
	}
	if len(gaps) > 0 {
		return abstaintype.Abstain[int](abstaintype.Join(gaps...))
	}
	return abstaintype.Known(x + y)
}

// Errors are wrapped into a collection that guards.
// bar:good
func CollectErrs(b desk.Bureau) (int, error) {
	var errs []error
	x, err := desk.LoadScore(b, "a")
	if err != nil {
		errs = append(errs, fmt.Errorf("a: %w", err))
	}
	y, err := desk.LoadScore(b, "b")
	if err != nil {
		errs = append(errs, fmt.Errorf("b: %w", err))
	}
	if err := errors.Join(errs...); err != nil {
		return 0, err
	}
	return x + y, nil
}

// A map of gaps guards.
// bar:good
func CollectMap(b desk.Bureau) (int, map[string]*abstaintype.Abstention) {
	gaps := map[string]*abstaintype.Abstention{}
	x, a1 := b.Score("a").Get()
	if a1 != nil {
		gaps["a"] = a1
	}
	if len(gaps) > 0 {
		return 0, gaps
	}
	return x + 1, nil
}

// A table of steps.
// bar:good
func Steps(b desk.Bureau, g desk.Registry) error {
	for _, f := range []func() error{func() error { return desk.RefreshScore(b, g, "a") }, func() error { return desk.RefreshScore(b, g, "b") }} {
		if err := f(); err != nil {
			return err
		}
	}
	return nil
}

// A chain on err == nil.
// bar:good
func ChainNil(b desk.Bureau, g desk.Registry) error {
	x, err := desk.LoadScore(b, "a")
	var y int
	if err == nil {
		y, err = desk.LoadScore(b, "b")
	}
	if err == nil {
		err = g.Save("x", x+y)
	}
	return err
}

// One of two sources, chosen beforehand.
// bar:good
func Chosen(b, c desk.Bureau, eu bool) (int, error) {
	var v int
	var err error
	if eu {
		v, err = desk.LoadScore(b, "x")
	} else {
		v, err = desk.LoadScore(c, "x")
	}
	if err != nil {
		return 0, err
	}
	return v, nil
}

// An optional input.
// bar:good
func Optional(b desk.Bureau, want bool) abstaintype.Outcome[int] {
	v := 5
	var abs *abstaintype.Abstention
	if want {
		v, abs = b.Score("x").Get()
	}
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v * 2)
}

// The same flag is tested twice.
// bar:good
func Correlated(b desk.Bureau, want bool) (int, error) {
	v, abs := b.Score("x").Get()
	if want && abs != nil {
		return 0, abs.Err()
	}
	if want {
		return v, nil
	}
	return 0, abs.Err()
}

// A Boolean local of a guarded comparison steers.
// bar:good
func SteerLocal(b desk.Bureau, g desk.Registry) error {
	v, abs := b.Score("x").Get()
	low := abs == nil && v < 5
	if low {
		g.Suspend("x")
	}
	return abs.Err()
}

// A goto to a shared exit.
// bar:good
func Goto(b desk.Bureau) (n int, err error) {
	var v int
	if v, err = desk.LoadScore(b, "x"); err != nil {
		goto out
	}
	n = v * 2
out:
	return n, err
}

// A fan-out of structs.
// bar:good
func FanOut(b desk.Bureau, ids []string) abstaintype.Outcome[int] {
	ch := make(chan res)
	for _, id := range ids {
		go func() { v, abs := b.Score(id).Get(); ch <- res{id: id, v: v, abs: abs} }()
	}
	t := 0
	var gap *abstaintype.Abstention
	for range ids {
		r := <-ch
		if r.abs != nil {
			gap = abstaintype.Join(gap, r.abs)
			continue
		}
		t += r.v
	}
	return abstaintype.Of(t, gap)
}

// Two channels.
// bar:good
func TwoChans(b desk.Bureau, vs chan<- int, errs chan<- error) {
	defer close(vs)
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		errs <- err
		return
	}
	vs <- v
}

// A future closes done after storing both.
// bar:good
func (f *future) run(b desk.Bureau) {
	defer close(f.done)
	f.v, f.err = desk.LoadScore(b, "x")
}

// A semaphore is released on both paths.
// bar:good
func Sem(b desk.Bureau, g desk.Registry, sem chan struct{}) error {
	sem <- struct{}{}
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		<-sem
		return err
	}
	g.Note("x", v)
	<-sem
	return nil
}

// A signal wakes the worker after parking.
// bar:good
func Wake(b desk.Bureau, q *[]*abstaintype.Abstention, wake chan struct{}) {
	if _, abs := b.Score("x").Get(); abs != nil {
		*q = append(*q, abs)
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// The abstention and its own time are stored.
// bar:good
func (c *Case) StoreMeta(b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		c.Gap, c.At, c.Stage, c.Class = abs, abs.Time(), abs.Stage(), abs.Class()
		return
	}
	c.Score, c.Gap = v, nil
}

// The abstention is stored with its text.
// bar:good
func (c *Case) StoreText(b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		c.Gap = abs
		c.Reason = abs.String()
		return
	}
	c.Score = v
}

// A new record is built around it.
// bar:good
func NewCase(b desk.Bureau) *Case {
	v, abs := b.Score("x").Get()
	if abs != nil {
		c := &Case{State: "held"}
		c.Gap = abs
		c.At = time.Now()
		return c
	}
	return &Case{State: "done", Score: v}
}

// A value receiver copy is returned around it.
// bar:good
func (c Case) With(o abstaintype.Outcome[int]) Case {
	v, abs := o.Get()
	if abs != nil {
		c.State = "held"
		c.Gap = abs
		return c
	}
	c.Score = v
	return c
}

// Text out with an error.
// bar:good
func Describe(b desk.Bureau) (string, error) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		return "unknown (" + abs.String() + ")", nil
	}
	return strconv.Itoa(v), nil
}

// Text is trimmed and upper-cased on the way.
// bar:good
func DescribeTrim(b desk.Bureau) string {
	v, abs := b.Score("x").Get()
	if abs != nil {
		return strings.TrimSpace(fmt.Sprintln("unknown", abs))
	}
	return strconv.Itoa(v)
}

// A builder is given only the rendering.
// bar:good
func DescribeBuilder(b desk.Bureau) string {
	var sb strings.Builder
	v, abs := b.Score("x").Get()
	if abs != nil {
		fmt.Fprintf(&sb, "unknown: %v", abs)
	} else {
		fmt.Fprintf(&sb, "%d", v)
	}
	return sb.String()
}

// A builder's WriteString.
// bar:good
func DescribeWrite(b desk.Bureau) string {
	var sb strings.Builder
	v, abs := b.Score("x").Get()
	if abs != nil {
		sb.WriteString(abs.String())
		return sb.String()
	}
	return strconv.Itoa(v)
}

// The caller's builder is printed to.
// bar:good
func DescribeInto(b desk.Bureau, sb *strings.Builder) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		fmt.Fprintf(sb, "unknown: %v", abs)
		return
	}
	fmt.Fprint(sb, v)
}

// A message in a local is logged.
// bar:good
func MsgLocal(b desk.Bureau) {
	v, abs := b.Score("x").Get()
	var msg string
	if abs != nil {
		msg = fmt.Sprintf("unknown: %v", abs)
	} else {
		msg = fmt.Sprintf("score %d", v)
	}
	log.Print(msg)
}

// The error's text is logged.
// bar:good
func ErrText(b desk.Bureau, g desk.Registry) {
	if err := desk.RefreshScore(b, g, "x"); err != nil {
		slog.Error("refresh", slog.String("err", err.Error()))
	}
}

// Lines are joined and logged.
// bar:good
func JoinedLog(b desk.Bureau, g desk.Registry, ids []string) {
	var lines []string
	for _, id := range ids {
		if err := desk.RefreshScore(b, g, id); err != nil {
			lines = append(lines, id+": "+err.Error())
		}
	}
	if len(lines) > 0 {
		log.Print(strings.Join(lines, "; "))
	}
}

// Rendered bytes are written to stderr.
// bar:good
func Stderr(b desk.Bureau, g desk.Registry) {
	if err := desk.RefreshScore(b, g, "x"); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n", err)
		os.Exit(1)
	}
}

// A helper renders and its result is printed.
// bar:good
func PrintDescribed(b desk.Bureau) {
	fmt.Println("score:", DescribeTrim(b))
}

// The error's text in a struct body.
// bar:good
func BodyStruct(w http.ResponseWriter, b desk.Bureau) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		w.WriteHeader(503)
		_ = json.NewEncoder(w).Encode(errBody{err.Error()})
		return
	}
	fmt.Fprint(w, v)
}

// The abstention's text in a struct body through a helper.
// bar:good
func BodyStructHelper(w http.ResponseWriter, b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		reply(w, 503, errBody{abs.String()})
		return
	}
	fmt.Fprint(w, v)
}

// The text goes through a string helper.
// bar:good
func BodyText(w http.ResponseWriter, b desk.Bureau) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		replyText(w, 503, "unavailable: "+err.Error())
		return
	}
	fmt.Fprint(w, v)
}

// The body is chosen in a local.
// bar:good
func BodyLocal(w http.ResponseWriter, b desk.Bureau) {
	var body any
	code := 200
	if v, abs := b.Score("x").Get(); abs != nil {
		body, code = abs, 503
	} else {
		body = v
	}
	reply(w, code, body)
}

// A handler that returns the helper's write error.
// bar:good
func BodyBytes(w http.ResponseWriter, b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		w.Write([]byte(abs.String()))
		return
	}
	fmt.Fprint(w, v)
}

// Marshal's error is handled with a status only.
// bar:good
func BodyMarshalErr(w http.ResponseWriter, b desk.Bureau) {
	body, err := json.Marshal(b.Score("x"))
	if err != nil {
		http.Error(w, "encode", 500)
		return
	}
	w.Write(body)
}

// A deferred log of the named error.
// bar:good
func DeferLog(b desk.Bureau, g desk.Registry) {
	var err error
	defer func() {
		if err != nil {
			log.Print(err)
		}
	}()
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return
	}
	g.Note("x", v)
}

// Origins are each logged.
// bar:good
func LogOrigins(b desk.Bureau, g desk.Registry) error {
	v, abs := b.Score("x").Get()
	if abs != nil {
		var names []string
		for _, o := range abs.Origins() {
			names = append(names, o.Input())
		}
		return fmt.Errorf("missing %s: %w", strings.Join(names, ","), abs.Err())
	}
	return g.Save("x", v)
}

// A map keyed by id.
// bar:good
func ByID(b desk.Bureau, seen map[string]*abstaintype.Abstention) {
	if _, abs := b.Score("x").Get(); abs != nil {
		seen[abs.ID()] = abs
	}
}

// Age chooses how to carry.
// bar:good
func Age(a *abstaintype.Abstention, ch chan *abstaintype.Abstention) {
	if time.Since(a.Time()) > time.Hour {
		ch <- a
		return
	}
	log.Print(a)
}

// A comparator of two.
// bar:good
func Cmp(a, b *abstaintype.Abstention) int {
	return cmp.Or(cmp.Compare(a.Class(), b.Class()), a.Time().Compare(b.Time()))
}

// A poll with select carries it when cancelled.
// bar:good
func PollOutcome(ctx context.Context, b desk.Bureau) abstaintype.Outcome[bool] {
	for {
		v, abs := b.Score("x").Get()
		if abs == nil {
			return abstaintype.Known(v > 5)
		}
		select {
		case <-ctx.Done():
			return abstaintype.Abstain[bool](abs)
		case <-time.After(time.Second):
		}
	}
}

// A poll picks constants from what arrived.
// bar:good
func PollConst(ctx context.Context, b desk.Bureau) abstaintype.Outcome[string] {
	for {
		v, abs := b.Score("x").Get()
		if abs == nil {
			if v > 5 {
				return abstaintype.Known("ok")
			}
			return abstaintype.Known("low")
		}
		select {
		case <-ctx.Done():
			return abstaintype.Abstain[string](abs)
		case <-time.After(time.Second):
		}
	}
}

// A ticker poll picks a constant from what arrived.
// bar:good
func PollTickConst(ctx context.Context, b desk.Bank) abstaintype.Outcome[bool] {
	t := time.NewTicker(time.Second)
	defer t.Stop()
	for {
		select {
		case <-ctx.Done():
			return abstaintype.Abstain[bool](abstaintype.Wrap(ctx.Err(), abstaintype.Pending, "s", "i"))
		case <-t.C:
			n, err := b.Fetch(ctx, "x")
			if err != nil {
				continue
			}
			if n > 0 {
				return abstaintype.Known(true)
			}
		}
	}
}

// A retry picks a constant from what arrived.
// bar:good
func RetryConst(ctx context.Context, b desk.Bank) abstaintype.Outcome[bool] {
	var err error
	for range 3 {
		var n int
		if n, err = b.Fetch(ctx, "x"); err != nil {
			continue
		}
		if n == 0 {
			return abstaintype.Known(false)
		}
		return abstaintype.Known(true)
	}
	return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
}

// A daemon logs each gap and goes on.
// bar:good
func Daemon(ctx context.Context, b desk.Bureau, g desk.Registry, tick <-chan time.Time) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
			if err := desk.RefreshScore(b, g, "x"); err != nil {
				log.Print(err)
			}
		}
	}
}

// Independent items are logged and the batch goes on to its own result.
// bar:good
func BatchNil(b desk.Bureau, g desk.Registry, ids []string, c io.Closer) error {
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		if err := g.Save(id, v); err != nil {
			return err
		}
	}
	return c.Close()
}

// Independent items are stored by key.
// bar:good
func (c *Case) PerKey(b desk.Bureau, ids []string, known map[string]int, gaps map[string]*abstaintype.Abstention) {
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			gaps[id] = abs
			continue
		}
		known[id] = v
		delete(gaps, id)
	}
}

// Outcomes are mapped one by one.
// bar:good
func MapEach(os []abstaintype.Outcome[int]) []abstaintype.Outcome[int] {
	var out []abstaintype.Outcome[int]
	for _, o := range os {
		v, abs := o.Get()
		if abs != nil {
			out = append(out, abstaintype.Abstain[int](abs))
			continue
		}
		out = append(out, abstaintype.Known(v*2))
	}
	return out
}

// Known zeros are filtered but gaps are kept.
// bar:good
func KeepGaps(os []abstaintype.Outcome[int]) []abstaintype.Outcome[int] {
	var out []abstaintype.Outcome[int]
	for _, o := range os {
		if v, abs := o.Get(); abs != nil || v != 0 {
			out = append(out, o)
		}
	}
	return out
}

// Three-valued and.
// bar:good
func KleeneAnd(a, b abstaintype.Outcome[bool]) abstaintype.Outcome[bool] {
	x, abs := a.Get()
	if abs != nil {
		return a
	}
	if !x {
		return abstaintype.Known(false)
	}
	return b
}
