package batches

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sort"
	"strconv"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A guarded declared value in a sort closure.
// bar:good
func DeclSort(o Opt, xs []int) error {
	if !o.Valid {
		return desk.ErrNotFound
	}
	sort.Slice(xs, func(i, j int) bool { return xs[i]%o.V < xs[j]%o.V })
	return nil
}

// A guarded declared value in a helper's closure.
// bar:good
func DeclHelper(o Opt, g desk.Registry) error {
	if !o.Valid {
		return desk.ErrNotFound
	}
	return retry(3, func() error { return g.Save("x", o.V) })
}

// A guarded declared value in Map.
// bar:good
func DeclMap(o Opt, s abstaintype.Outcome[int]) (abstaintype.Outcome[int], error) {
	if !o.Valid {
		return s, desk.ErrNotFound
	}
	return abstaintype.Map(s, func(x int) int { return x * o.V }), nil
}

// A guarded declared value in WaitGroup.Go.
// bar:good
func DeclWg(o Opt, g desk.Registry, wg *sync.WaitGroup) error {
	if !o.Valid {
		return desk.ErrNotFound
	}
	wg.Go(func() { g.Note("x", o.V) })
	return nil
}

// A guarded sentinel in a returned iterator.
// bar:good
func SentSeq(r Risk) (iter.Seq[int], error) {
	if r == Unrated {
		return nil, desk.ErrNotFound
	}
	return func(yield func(int) bool) { yield(int(r)) }, nil
}

// An ordinary error beside a collection.
// bar:good
func PageErr(b desk.Bureau) (int, error) {
	v, gaps, err := page(b)
	if err != nil {
		return 0, err
	}
	if len(gaps) > 0 {
		return 0, abstaintype.Join(gaps...).Err()
	}
	return v, nil
}

// A zero outcome beside an ordinary error from an interface.
// bar:good
func ZeroOutcome(g desk.Registry, b desk.Bureau) (abstaintype.Outcome[int], error) {
	if err := g.Save("x", 1); err != nil {
		return abstaintype.Outcome[int]{}, err
	}
	return b.Score("x"), nil
}

// An outcome beside an interface's error.
// bar:good
func IfaceOutcome(ctx context.Context, s Src) (int, error) {
	o, err := s.Get(ctx)
	if err != nil {
		return 0, err
	}
	v, abs := o.Get()
	return v, abs.Err()
}

// An outcome beside an interface's error, wrapped.
// bar:good
func IfaceOutcomeWrap(ctx context.Context, s Src) abstaintype.Outcome[int] {
	o, err := s.Get(ctx)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
	}
	return o
}

// A decoded outcome beside a decode error.
// bar:good
func Decode(raw []byte) (int, error) {
	var body struct{ Score abstaintype.Outcome[int] }
	if err := json.Unmarshal(raw, &body); err != nil {
		return 0, err
	}
	v, abs := body.Score.Get()
	return v, abs.Err()
}

// The abstention is tested before the ordinary error.
// bar:good
func AbsFirst(f func() (int, *abstaintype.Abstention, error)) (int, error) {
	v, abs, err := f()
	if abs != nil {
		return 0, abs.Err()
	}
	if err != nil {
		return 0, err
	}
	return v, nil
}

// Every gap is logged by index after a test.
// bar:good
func IndexLog(gaps []*abstaintype.Abstention) {
	if len(gaps) == 0 {
		return
	}
	for i := range gaps {
		log.Print(gaps[i])
	}
}

// Gaps are wrapped by append after a test.
// bar:good
func AppendWrap(gaps []*abstaintype.Abstention) error {
	if len(gaps) == 0 {
		return nil
	}
	var errs []error
	for _, g := range gaps {
		errs = append(errs, g.Err())
	}
	return errors.Join(errs...)
}

// Gaps are passed through a stage after a test.
// bar:good
func ThroughEach(b desk.Bureau) abstaintype.Outcome[int] {
	v, gaps, _ := page(b)
	if len(gaps) > 0 {
		out := make([]*abstaintype.Abstention, len(gaps))
		for i, g := range gaps {
			out[i] = g.Through("s")
		}
		return abstaintype.Abstain[int](abstaintype.Join(out...))
	}
	return abstaintype.Known(v)
}

// Gaps are each sent after a test.
// bar:good
func SendEach(b desk.Bureau, g desk.Registry, ch chan *abstaintype.Abstention) {
	v, gaps, _ := page(b)
	if len(gaps) > 0 {
		for _, a := range gaps {
			ch <- a
		}
		return
	}
	g.Note("x", v)
}

// A ring keeps the newest hundred.
// bar:good
func Ring(gaps []*abstaintype.Abstention, a *abstaintype.Abstention) []*abstaintype.Abstention {
	gaps = append(gaps, a)
	return slices.Grow(gaps, len(gaps))
}

// The length sizes a slice.
// bar:good
func Sized(gaps []*abstaintype.Abstention) []string {
	out := make([]string, 0, len(gaps))
	for _, g := range gaps {
		out = append(out, g.Input())
	}
	log.Print(gaps)
	return out
}

// A stack of gaps is popped.
// bar:good
func PopGaps(gaps []*abstaintype.Abstention) {
	for len(gaps) > 0 {
		log.Print(gaps[len(gaps)-1])
		gaps = gaps[:len(gaps)-1]
	}
}

// The batch is sent and reset.
// bar:good
func (b *Batch) FlushReset(ch chan []*abstaintype.Abstention) {
	if len(b.gaps) > 0 {
		ch <- b.gaps
		b.gaps = nil
	}
}

// The stored abstention is taken.
// bar:good
func (b *Batch) Take() *abstaintype.Abstention {
	a := b.last
	if a != nil {
		b.last = nil
	}
	return a
}

// A poll of an error source with a Boolean constant.
// bar:good
func PollErr(ctx context.Context, b desk.Bank) abstaintype.Outcome[bool] {
	for range 5 {
		n, err := b.Fetch(ctx, "x")
		if err != nil {
			return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
		}
		if n > 0 {
			return abstaintype.Known(true)
		}
		select {
		case <-ctx.Done():
			return abstaintype.Abstain[bool](abstaintype.Wrap(ctx.Err(), abstaintype.Pending, "s", "i"))
		case <-time.After(time.Second):
		}
	}
	return abstaintype.Abstain[bool](abstaintype.New(abstaintype.Pending, "s", "i"))
}

// A non-blocking cancellation check then a business constant.
// bar:good
func CheckCtx(ctx context.Context, n int) abstaintype.Outcome[bool] {
	select {
	case <-ctx.Done():
		return abstaintype.Abstain[bool](abstaintype.Wrap(ctx.Err(), abstaintype.Pending, "s", "i"))
	default:
	}
	if n > 3 {
		return abstaintype.Known(true)
	}
	return abstaintype.Known(false)
}

// A reply picks constants.
// bar:good
func ReplyConst(ctx context.Context, ch chan int) abstaintype.Outcome[bool] {
	select {
	case <-ctx.Done():
		return abstaintype.Abstain[bool](abstaintype.Wrap(ctx.Err(), abstaintype.Pending, "s", "i"))
	case n := <-ch:
		if n > 3 {
			return abstaintype.Known(true)
		}
	}
	return abstaintype.Known(false)
}

// A rate limiter's tick then a constant from the answer.
// bar:good
func Throttled(ctx context.Context, b desk.Bank, t *time.Ticker) abstaintype.Outcome[bool] {
	select {
	case <-ctx.Done():
		return abstaintype.Abstain[bool](abstaintype.Wrap(ctx.Err(), abstaintype.Pending, "s", "i"))
	case <-t.C:
	}
	n, err := b.Fetch(ctx, "x")
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
	}
	if n == 0 {
		return abstaintype.Known(false)
	}
	return abstaintype.Known(true)
}

// Rows are counted with their errors checked.
// bar:good
func RowsCount(ctx context.Context, db *sql.DB) abstaintype.Outcome[int] {
	rows, err := db.QueryContext(ctx, "q")
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
	}
	defer rows.Close()
	n := 0
	for rows.Next() {
		n++
	}
	return abstaintype.Of(n, abstaintype.Wrap(rows.Err(), abstaintype.Pending, "s", "i"))
}

// A scan's destination is known after a second try.
// bar:good
func ScanRetry(db *sql.DB) abstaintype.Outcome[int] {
	var n int
	err := db.QueryRow("q").Scan(&n)
	if err != nil {
		err = db.QueryRow("q").Scan(&n)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
	}
	return abstaintype.Known(n)
}

// A failed audit write is logged and the decision stands.
// bar:good
func AuditFail(ctx context.Context, db *sql.DB, age int) abstaintype.Outcome[bool] {
	if _, err := db.ExecContext(ctx, "audit"); err != nil {
		log.Print(err)
	}
	if age < 18 {
		return abstaintype.Known(false)
	}
	return abstaintype.Known(true)
}

// A cache write fails and the computed value stands.
// bar:good
func CacheFail(ctx context.Context, db *sql.DB, b desk.Bureau) abstaintype.Outcome[int] {
	v, abs := b.Score("x").Get()
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	if _, err := db.ExecContext(ctx, "cache", v); err != nil {
		log.Print(err)
		return abstaintype.Known(v)
	}
	return abstaintype.Known(v)
}

// A cursor field moves on.
// bar:good
func (q *Q) CursorField(ctx context.Context, b desk.Bank) {
	for q.i < len(q.queue) {
		p := q.queue[q.i]
		q.i++
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// A stack is popped.
// bar:good
func StackPop(ctx context.Context, b desk.Bank, s []desk.Payment) {
	for len(s) > 0 {
		p := s[len(s)-1]
		s = s[:len(s)-1]
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// Batches are cut off the front.
// bar:good
func CutBatches(ctx context.Context, b desk.Bank, s []desk.Payment) {
	for len(s) > 0 {
		n := min(10, len(s))
		for _, p := range s[:n] {
			if err := b.Send(ctx, p); err != nil {
				log.Print(err)
			}
		}
		s = s[n:]
	}
}

// A reverse index.
// bar:good
func Reverse(ctx context.Context, b desk.Bank, s []desk.Payment) {
	for i := len(s) - 1; i >= 0; i-- {
		if err := b.Send(ctx, s[i]); err != nil {
			log.Print(err)
		}
	}
}

// A scanner's bytes are decoded.
// bar:good
func ScanJSON(ctx context.Context, b desk.Bank, sc *bufio.Scanner) {
	for sc.Scan() {
		var p desk.Payment
		if json.Unmarshal(sc.Bytes(), &p) != nil {
			continue
		}
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// A line reader.
// bar:good
func ReadLines(ctx context.Context, b desk.Bank, r *bufio.Reader) {
	for {
		s, err := r.ReadString('\n')
		if err != nil {
			return
		}
		if err := b.Send(ctx, desk.Payment{ID: s}); err != nil {
			log.Print(err)
		}
	}
}

// A listener's connections.
// bar:good
func Accept(ctx context.Context, b desk.Bank, l net.Listener) {
	for {
		c, err := l.Accept()
		if err != nil {
			return
		}
		go serve(ctx, b, c)
	}
}

// The element is picked by search and the loop stops.
// bar:good
func FindAndPay(ctx context.Context, b desk.Bank, ps []desk.Payment, id string) error {
	for _, p := range ps {
		if p.ID == id {
			return b.Send(ctx, p)
		}
	}
	return desk.ErrNotFound
}

// Another effect follows the failure.
// bar:good
func OtherEffect(ctx context.Context, b desk.Bank, r Refunder, p desk.Payment) error {
	if err := b.Send(ctx, p); err != nil {
		return errors.Join(err, r.Refund(ctx, p.ID))
	}
	return nil
}

// A read is polled through the retry helper and guarded after.
// bar:good
func (q *Q) RetryRead() (int, error) {
	var v int
	err := retry(3, func() error { var err error; v, err = desk.LoadScore(q.b, "x"); return err })
	if err != nil {
		return 0, err
	}
	return v * 2, nil
}

// A read is polled through the retry helper and returned with its error.
// bar:good
func (q *Q) RetryRead2() (v int, err error) {
	err = retry(3, func() (e error) { v, e = desk.LoadScore(q.b, "x"); return })
	return
}

// Goroutines fill parallel locals of a struct and the join guards.
// bar:good
func (q *Q) ParStruct() (desk.Payment, error) {
	var p desk.Payment
	var e1 error
	done := make(chan struct{})
	go func() { defer close(done); p.Cents, e1 = desk.LoadScore(q.b, "x") }()
	<-done
	if e1 != nil {
		return desk.Payment{}, e1
	}
	return p, nil
}

// Goroutines report through an error channel that guards the slice.
// bar:good
func (q *Q) ParErrChan(ids []string) ([]int, error) {
	out := make([]int, len(ids))
	errs := make(chan error, len(ids))
	var wg sync.WaitGroup
	for i, id := range ids {
		wg.Go(func() {
			v, err := desk.LoadScore(q.b, id)
			if err != nil {
				errs <- err
				return
			}
			out[i] = v
		})
	}
	wg.Wait()
	close(errs)
	if err := <-errs; err != nil {
		return nil, err
	}
	return out, nil
}

// Goroutines fill slots and a nil join of the errors guards the slice.
// bar:good
func (q *Q) ParSlots(ids []string) ([]int, error) {
	out := make([]int, len(ids))
	errs := make([]error, len(ids))
	var wg sync.WaitGroup
	for i, id := range ids {
		wg.Go(func() { out[i], errs[i] = desk.LoadScore(q.b, id) })
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return out, nil
}

// The first error under a lock guards the sum.
// bar:good
func (q *Q) ParFirst(ids []string) (int, error) {
	var mu sync.Mutex
	var first error
	t := 0
	var wg sync.WaitGroup
	for _, id := range ids {
		wg.Go(func() {
			v, err := desk.LoadScore(q.b, id)
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				first = errors.Join(first, err)
				return
			}
			t += v
		})
	}
	wg.Wait()
	if first != nil {
		return 0, first
	}
	return t, nil
}

// A loop over the errors guards both.
// bar:good
func (q *Q) LoopErrs() (int, error) {
	x, e1 := desk.LoadScore(q.b, "a")
	y, e2 := desk.LoadScore(q.b, "b")
	switch {
	case e1 != nil:
		return 0, e1
	case e2 != nil:
		return 0, e2
	}
	return x + y, nil
}

// The abstention's text in a struct body.
// bar:good
func BodyAbsText(w http.ResponseWriter, b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		json.NewEncoder(w).Encode(map[string]string{"error": abs.String()})
		return
	}
	fmt.Fprint(w, v)
}

// The error's text straight into http.Error.
// bar:good
func BodyErrText(w http.ResponseWriter, b desk.Bureau) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		http.Error(w, "unavailable: "+err.Error(), 503)
		return
	}
	fmt.Fprint(w, v)
}

// The abstention's text through a string helper.
// bar:good
func BodyAbsHelper(w http.ResponseWriter, b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		replyText(w, abs.String())
		return
	}
	fmt.Fprint(w, v)
}

// The error's text through a log helper.
// bar:good
func LogTextHelper(b desk.Bureau, g desk.Registry) {
	if err := desk.RefreshScore(b, g, "x"); err != nil {
		warn("refresh: " + err.Error())
	}
}

// The error's text is returned as the only string.
// bar:good
func ErrString(b desk.Bureau) string {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return err.Error()
	}
	return strconv.Itoa(v)
}

// The error's text is stored.
// bar:good
func ErrStored(b desk.Bureau, g desk.Registry, m map[string]string) {
	if err := desk.RefreshScore(b, g, "x"); err != nil {
		log.Print(err)
		m["x"] = err.Error()
	}
}

// A string helper renders, and the body carries.
// bar:good
func BodyRendered(w http.ResponseWriter, b desk.Bureau) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		io.WriteString(w, render(abs))
		return
	}
	fmt.Fprint(w, v)
}

// A log attribute helper.
// bar:good
func AttrHelper(o abstaintype.Outcome[int]) {
	v, abs := o.Get()
	attr := slog.Any("gap", abs)
	if abs == nil {
		attr = slog.Int("score", v)
	}
	slog.Info("scored", attr)
}

// A function that returns an attribute around it.
// bar:good
func AttrOf(o abstaintype.Outcome[int]) slog.Attr {
	v, abs := o.Get()
	if abs != nil {
		return slog.Any("gap", abs)
	}
	return slog.Int("score", v)
}

// A function that returns a logger around it.
// bar:good
func LoggerOf(l *slog.Logger, a *abstaintype.Abstention) *slog.Logger {
	if a != nil {
		return l.With("gap", a)
	}
	return l
}

// A context around it.
// bar:good
func CtxOf(ctx context.Context, a *abstaintype.Abstention) context.Context {
	if a != nil {
		return context.WithValue(ctx, key{}, a)
	}
	return ctx
}

// A returned closure around it.
// bar:good
func ThunkOf(o abstaintype.Outcome[int]) func() (int, error) {
	v, abs := o.Get()
	if abs != nil {
		return func() (int, error) { return 0, abs.Err() }
	}
	return func() (int, error) { return v, nil }
}

// A returned handler around it.
// bar:good
func HandlerOf(o abstaintype.Outcome[int]) http.Handler {
	v, abs := o.Get()
	if abs != nil {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.Error(w, abs.String(), 503) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, v) })
}

// A returned channel around it.
// bar:good
func ChanOf(o abstaintype.Outcome[int]) <-chan abstaintype.Outcome[int] {
	ch := make(chan abstaintype.Outcome[int], 1)
	v, abs := o.Get()
	if abs != nil {
		ch <- abstaintype.Abstain[int](abs)
		close(ch)
		return ch
	}
	go func() { ch <- abstaintype.Known(v * 2) }()
	return ch
}
