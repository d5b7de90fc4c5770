package stateful

import (
	"cmp"
	"container/list"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// Only known values are cached.
// bar:good
func (s *Svc) Cached(id string) abstaintype.Outcome[int] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if v, ok := s.cache[id]; ok {
		return abstaintype.Known(v)
	}
	o := s.b.Score(id)
	if v, abs := o.Get(); abs == nil {
		s.cache[id] = v
	}
	return o
}

// The lazily made map holds the outcome.
// bar:good
func (s *Svc) LazyMap(id string) {
	o := s.b.Score(id)
	if v, abs := o.Get(); abs == nil {
		s.g.Note(id, v)
		return
	}
	if s.outs == nil {
		s.outs = make(map[string]abstaintype.Outcome[int])
	}
	s.outs[id] = o
}

// Once stores the outcome whole.
// bar:good
func (s *Svc) OnceStore(id string) abstaintype.Outcome[int] {
	s.once.Do(func() { s.o = s.b.Score(id) })
	return s.o
}

// A logger with attributes carries.
// bar:good
func (s *Svc) LoggerWith(id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		l := s.log.With("abstention", abs)
		l.Warn("unscored")
		return
	}
	s.g.Note(id, v)
}

// Attributes are collected and logged.
// bar:good
func (s *Svc) LogAttrsSlice(ctx context.Context, id string) {
	attrs := []slog.Attr{slog.String("id", id)}
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		attrs = append(attrs, slog.Any("abs", abs))
	} else {
		attrs = append(attrs, slog.Int("score", v))
	}
	s.log.LogAttrs(ctx, slog.LevelInfo, "scored", attrs...)
}

// Only the log level depends on the test.
// bar:good
func (s *Svc) LogLevel(ctx context.Context, id string) {
	o := s.b.Score(id)
	level := slog.LevelInfo
	if _, abs := o.Get(); abs != nil {
		level = slog.LevelWarn
	}
	s.log.Log(ctx, level, "scored", "outcome", o)
}

// The deferred closure wraps the named error.
// bar:good
func (s *Svc) DeferWrap(id string) (n int, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("score %s: %w", id, err)
		}
	}()
	n, err = desk.LoadScore(s.b, id)
	if err != nil {
		return 0, err
	}
	return n * 2, nil
}

// The transaction is rolled back and the error returned.
// bar:good
func (s *Svc) TxRollback(ctx context.Context, db *sql.DB, id string) (err error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, tx.Rollback())
			return
		}
		err = tx.Commit()
	}()
	return desk.RefreshScore(s.b, s.g, id)
}

// The close error is used only when there is no other.
// bar:good
func (s *Svc) CloseErr(c io.Closer, id string) (err error) {
	defer func() {
		if cerr := c.Close(); cerr != nil && err == nil {
			err = cerr
		}
	}()
	return desk.RefreshScore(s.b, s.g, id)
}

// Recover turns only panics into errors.
// bar:good
func (s *Svc) RecoverOther(id string) (n int, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

// A deferred helper wraps by pointer.
// bar:good
func (s *Svc) DeferPtrWrap(id string) (_ int, err error) {
	defer wrapErr(&err, "score")
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

// Named results with a bare return.
// bar:good
func (s *Svc) Bare(id string) (n int, err error) {
	if n, err = desk.LoadScore(s.b, id); err != nil {
		return
	}
	n += 10
	return
}

// The first error is kept in a once.
// bar:good
func (s *Svc) FirstErrOnce(ids []string) error {
	var wg sync.WaitGroup
	errs := make([]error, len(ids))
	for i, id := range ids {
		wg.Go(func() { errs[i] = desk.RefreshScore(s.b, s.g, id) })
	}
	wg.Wait()
	return errors.Join(errs...)
}

// Errors come back through a channel.
// bar:good
func (s *Svc) ErrChan(ids []string) error {
	ch := make(chan error, len(ids))
	for _, id := range ids {
		go func() { ch <- desk.RefreshScore(s.b, s.g, id) }()
	}
	var errs []error
	for range ids {
		errs = append(errs, <-ch)
	}
	return errors.Join(errs...)
}

// The context is cancelled with the abstention as cause.
// bar:good
func (s *Svc) CancelCause(cancel context.CancelCauseFunc, id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		cancel(abs.Err())
		return
	}
	s.g.Note(id, v)
}

// The pipe is closed with the abstention.
// bar:good
func (s *Svc) Pipe(pw *io.PipeWriter, id string) {
	v, err := desk.LoadScore(s.b, id)
	if err != nil {
		pw.CloseWithError(err)
		return
	}
	fmt.Fprintln(pw, v)
	pw.Close()
}

// A sync.Map stores the abstention.
// bar:good
func (s *Svc) SyncMap(m *sync.Map, id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		m.Store(id, abs)
		return
	}
	s.g.Note(id, v)
}

// An atomic pointer stores the abstention.
// bar:good
func (s *Svc) AtomicPtr(p *atomic.Pointer[abstaintype.Abstention], id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		p.Store(abs)
		return
	}
	s.g.Note(id, v)
}

// A list stores the abstention.
// bar:good
func (s *Svc) ListPush(l *list.List, id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		l.PushBack(abs)
		return
	}
	s.g.Note(id, v)
}

// A callback is given the abstention.
// bar:good
func (s *Svc) Callback(on func(string, *abstaintype.Abstention), id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		on(id, abs)
		return
	}
	s.g.Note(id, v)
}

// The method value records.
// bar:good
func (s *Svc) MethodValue(id string) {
	rec := s.record
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		rec(abs)
		return
	}
	s.g.Note(id, v)
}

// A goroutine records.
// bar:good
func (s *Svc) GoRecord(id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		go s.record(abs)
		return
	}
	s.g.Note(id, v)
}

// The stale cache entry is deleted and the abstention returned.
// bar:good
func (s *Svc) Evict(id string) error {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		delete(s.cache, id)
		return abs.Err()
	}
	s.cache[id] = v
	return nil
}

// Getter of the stored abstention as error.
// bar:good
func (s *Svc) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.last == nil {
		return nil
	}
	return s.last.Err()
}

// A predicate with a lock.
// bar:good
func (s *Svc) Degraded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.gaps) > 0
}

// Drain hands the collection on.
// bar:good
func (s *Svc) Drain() []*abstaintype.Abstention {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.gaps) == 0 {
		return nil
	}
	out := s.gaps
	s.gaps = nil
	return out
}

// A snapshot copies the collection.
// bar:good
func (s *Svc) Snapshot() []*abstaintype.Abstention {
	out := make([]*abstaintype.Abstention, len(s.gaps))
	copy(out, s.gaps)
	return out
}

// Flush logs each and truncates.
// bar:good
func (s *Svc) Flush() {
	if len(s.gaps) == 0 {
		return
	}
	for _, a := range s.gaps {
		s.log.Warn("gap", "abs", a)
	}
	s.gaps = s.gaps[:0]
}

// Sorting by time with index closure.
// bar:good
func (s *Svc) SortGaps() {
	sort.Slice(s.gaps, func(i, j int) bool { return s.gaps[i].Time().Before(s.gaps[j].Time()) })
}

// Filter by class steers only.
// bar:good
func (s *Svc) AnyUnknown() bool {
	return slices.ContainsFunc(s.gaps, func(a *abstaintype.Abstention) bool { return a.Has(abstaintype.Unknown) })
}

// Grouping by class.
// bar:good
func (s *Svc) ByClass() map[abstaintype.Class][]*abstaintype.Abstention {
	m := map[abstaintype.Class][]*abstaintype.Abstention{}
	for _, a := range s.gaps {
		m[a.Class()] = append(m[a.Class()], a)
	}
	return m
}

// Reverse index loop over abstentions.
// bar:good
func (s *Svc) NewestFirst() {
	for i := len(s.gaps) - 1; i >= 0; i-- {
		s.log.Info("gap", "abs", s.gaps[i])
	}
}

// The select sends it unless cancelled, and then logs it.
// bar:good
func (s *Svc) SelectSend(ctx context.Context, ch chan<- *abstaintype.Abstention, id string) {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		select {
		case ch <- abs:
		case <-ctx.Done():
			s.log.Warn("gap", "abs", abs)
		}
		return
	}
	s.g.Note(id, v)
}

// An untested outcome is dropped only when cancelled.
// bar:good
func (s *Svc) Worker(ctx context.Context, in <-chan string, out chan<- abstaintype.Outcome[int]) {
	for id := range in {
		select {
		case out <- s.b.Score(id):
		case <-ctx.Done():
			return
		}
	}
}

// Polling with a ticker carries the last abstention.
// bar:good
func (s *Svc) PollTicker(ctx context.Context, id string) (int, error) {
	t := time.NewTicker(time.Second)
	defer t.Stop()
	for {
		v, abs := s.b.Score(id).Get()
		if abs == nil {
			return v, nil
		}
		select {
		case <-t.C:
		case <-ctx.Done():
			return 0, errors.Join(ctx.Err(), abs.Err())
		}
	}
}

// Polling with a doubled local delay.
// bar:good
func (s *Svc) PollBackoff(id string) (int, error) {
	var last error
	d := time.Second
	for range 5 {
		v, err := desk.LoadScore(s.b, id)
		if err == nil {
			return v, nil
		}
		last = err
		time.Sleep(d)
		d *= 2
	}
	return 0, fmt.Errorf("gave up: %w", last)
}

// Polling with a loop condition.
// bar:good
func (s *Svc) PollCond(id string) abstaintype.Outcome[int] {
	v, abs := s.b.Score(id).Get()
	for i := 0; abs != nil && i < 3; i++ {
		v, abs = s.b.Score(id).Get()
	}
	return abstaintype.Of(v, abs)
}

// Polling by recursion.
// bar:good
func (s *Svc) PollRec(id string, n int) abstaintype.Outcome[int] {
	o := s.b.Score(id)
	if _, abs := o.Get(); abs != nil && n > 0 {
		return s.PollRec(id, n-1)
	}
	return o
}

// A custom error unwraps to it.
// bar:good
func CustomGap(b desk.Bureau, id string) (int, error) {
	v, abs := b.Score(id).Get()
	if abs != nil {
		return 0, &GapErr{"score", abs}
	}
	return v, nil
}

// A custom wrapper with a code.
// bar:good
func CustomOp(b desk.Bureau, id string) (int, error) {
	v, err := desk.LoadScore(b, id)
	if err != nil {
		return 0, &OpErr{"score", 503, err}
	}
	return v, nil
}

// A multi-error type.
// bar:good
func MultiErr(b desk.Bureau, g desk.Registry, ids []string) error {
	var m Multi
	for _, id := range ids {
		if err := desk.RefreshScore(b, g, id); err != nil {
			m = append(m, err)
		}
	}
	if len(m) > 0 {
		return m
	}
	return nil
}

// errors.Is picks an ordinary error; the rest is returned.
// bar:good
func IsThenWrap(b desk.Bureau, id string) (int, error) {
	v, err := desk.LoadScore(b, id)
	switch {
	case errors.Is(err, desk.ErrNotFound):
		return 0, fmt.Errorf("no applicant: %w", err)
	case err != nil:
		return 0, err
	}
	return v, nil
}

// cmp.Or picks the first error.
// bar:good
func CmpOr(b desk.Bureau) (int, error) {
	x, e1 := desk.LoadScore(b, "a")
	y, e2 := desk.LoadScore(b, "b")
	if err := cmp.Or(e1, e2); err != nil {
		return 0, err
	}
	return x + y, nil
}

// Either is tested and both are joined.
// bar:good
func EitherJoin(b desk.Bureau) abstaintype.Outcome[int] {
	x, a1 := b.Score("a").Get()
	y, a2 := b.Score("b").Get()
	if a1 != nil || a2 != nil {
		return abstaintype.Abstain[int](abstaintype.Join(a1, a2))
	}
	return abstaintype.Known(x + y)
}

// A sticky reader passes payload with its abstention.
// bar:good
func (r *reader) get(id string) (int, *abstaintype.Abstention) {
	v, abs := r.b.Score(id).Get()
	r.abs = abstaintype.Join(r.abs, abs)
	return v, abs
}

// Get stores into fields of a local struct, then guards.
// bar:good
func IntoFields(b desk.Bureau) (desk.Payment, error) {
	var p desk.Payment
	var abs *abstaintype.Abstention
	if p.ID, abs = b.Name("x").Get(); abs != nil {
		return desk.Payment{}, abs.Err()
	}
	if p.Cents, abs = b.Score("x").Get(); abs != nil {
		return desk.Payment{}, abs.Err()
	}
	return p, nil
}

// Get stores into a local slice, which is dropped if it abstained.
// bar:good
func IntoSlice(b desk.Bureau, ids []string) ([]int, error) {
	out := make([]int, len(ids))
	for i, id := range ids {
		var err error
		out[i], err = desk.LoadScore(b, id)
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

// Get stores into a new struct, which is dropped if it abstained.
// bar:good
func IntoPtr(b desk.Bureau) (*desk.Payment, error) {
	p := &desk.Payment{}
	var err error
	p.Cents, err = desk.LoadScore(b, "x")
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Two goroutines fill captured locals that are guarded after Wait.
// bar:good
func TwoGoroutines(b desk.Bureau) (int, error) {
	var x, y int
	var e1, e2 error
	var wg sync.WaitGroup
	wg.Go(func() { x, e1 = desk.LoadScore(b, "a") })
	wg.Go(func() { y, e2 = desk.LoadScore(b, "b") })
	wg.Wait()
	if err := errors.Join(e1, e2); err != nil {
		return 0, err
	}
	return x + y, nil
}

// The closure fills a local and the wrapper's error guards it.
// bar:good
func ClosureOut(b desk.Bureau, mu *sync.Mutex) (int, error) {
	var v int
	err := withLock(mu, func() (err error) { v, err = desk.LoadScore(b, "a"); return err })
	if err != nil {
		return 0, err
	}
	return v + 1, nil
}

// OnceValues hands on both.
// bar:good
func OnceVals(b desk.Bureau) func() (int, error) {
	return sync.OnceValues(func() (int, error) { return desk.LoadScore(b, "a") })
}

// The returned closure guards inside.
// bar:good
func LaterGuard(b desk.Bureau) func() (int, error) {
	v, abs := b.Score("a").Get()
	return func() (int, error) {
		if abs != nil {
			return 0, abs.Err()
		}
		return v * 2, nil
	}
}

// Generic must, check and die.
// bar:good
func Musts(b desk.Bureau) int {
	x := must(desk.LoadScore(b, "a"))
	y, err := desk.LoadScore(b, "b")
	check(err)
	z, err := desk.LoadScore(b, "c")
	if err != nil {
		die(err)
	}
	return x + y + z
}

// A generic collect.
// bar:good
func Collect[K comparable, V any](m map[K]abstaintype.Outcome[V]) (map[K]V, error) {
	out := make(map[K]V, len(m))
	var errs []error
	for k, o := range m {
		v, abs := o.Get()
		if abs != nil {
			errs = append(errs, fmt.Errorf("%v: %w", k, abs.Err()))
			continue
		}
		out[k] = v
	}
	if len(errs) != 0 {
		return nil, errors.Join(errs...)
	}
	return out, nil
}

// Generic zero beside an error.
// bar:good
func Unwrap[T any](o abstaintype.Outcome[T]) (T, error) {
	v, abs := o.Get()
	if abs != nil {
		return *new(T), abs.Err()
	}
	return v, nil
}

// The iterator yields an error and stops.
// bar:good
func Seq(b desk.Bureau, ids []string) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for _, id := range ids {
			v, abs := b.Score(id).Get()
			if abs != nil {
				if !yield(0, abs.Err()) {
					return
				}
				continue
			}
			if !yield(v, nil) {
				return
			}
		}
	}
}

// Pull iterator consumer.
// bar:good
func PullSum(seq iter.Seq[abstaintype.Outcome[int]]) abstaintype.Outcome[int] {
	next, stop := iter.Pull(seq)
	defer stop()
	t := 0
	for {
		o, ok := next()
		if !ok {
			return abstaintype.Known(t)
		}
		v, abs := o.Get()
		if abs != nil {
			return abstaintype.Abstain[int](abs)
		}
		t += v
	}
}

// An iterator of the abstentions only.
// bar:good
func SeqGaps(m map[string]abstaintype.Outcome[int]) iter.Seq2[string, *abstaintype.Abstention] {
	return func(yield func(string, *abstaintype.Abstention) bool) {
		for k, o := range m {
			if _, abs := o.Get(); abs != nil && !yield(k, abs) {
				return
			}
		}
	}
}

// A map lookup with comma-ok.
// bar:good
func MapLookup(m map[string]abstaintype.Outcome[int], b desk.Bureau, id string) abstaintype.Outcome[int] {
	if o, ok := m[id]; ok {
		return o
	}
	o := b.Score(id)
	m[id] = o
	return o
}

// Closed channel check.
// bar:good
func Recv(ch <-chan abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	o, ok := <-ch
	if !ok {
		return abstaintype.Abstain[int](abstaintype.New(abstaintype.Pending, "s", "i"))
	}
	return o
}
