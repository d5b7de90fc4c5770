package utilities

import (
	"container/list"
	"context"
	"database/sql"
	"encoding/csv"
	"errors"
	"fmt"
	"log"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
	"idioms/support/lib"
)

// A generic result guarded by its predicate.
// bar:good
func ResultOK(b desk.Bureau) (int, error) {
	r := lib.From(b.Score("x"))
	if !r.OK() {
		return 0, r.Err()
	}
	return r.Value + 1, nil
}

// A generic result guarded by its Err method.
// bar:good
func ResultErr(b desk.Bureau) (int, error) {
	r := lib.From(b.Score("x"))
	if err := r.Err(); err != nil {
		return 0, err
	}
	return r.Value + 1, nil
}

// A collector's Err guards the sum.
// bar:good
func CollectorErr(b desk.Bureau, ids []string) (int, error) {
	var gs lib.Gaps
	t := 0
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			gs.Add(abs)
			continue
		}
		t += v
	}
	if err := gs.Err(); err != nil {
		return 0, err
	}
	return t, nil
}

// A collector's predicate guards the sum.
// bar:good
func CollectorEmpty(b desk.Bureau, ids []string) abstaintype.Outcome[int] {
	gs := &lib.Gaps{}
	t := 0
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			gs.Add(abs)
			continue
		}
		t += v
	}
	if !gs.Empty() {
		return abstaintype.Abstain[int](gs.Join())
	}
	return abstaintype.Known(t)
}

// An empty collector tests all its members.
// bar:good
func CollectorTwo(b desk.Bureau) abstaintype.Outcome[int] {
	var gs lib.Gaps
	x, a1 := b.Score("a").Get()
	gs.Add(a1)
	y, a2 := b.Score("b").Get()
	gs.Add(a2)
	if !gs.Empty() {
		return abstaintype.Abstain[int](gs.Join())
	}
	return abstaintype.Known(x + y)
}

// A nil-preserving wrapper beside the payload.
// bar:good
func WrapfBoth(b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	return v, lib.Wrapf(err, "load %s", "x")
}

// A nil-preserving wrapper guards.
// bar:good
func WrapfGuard(b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err = lib.Wrapf(err, "load"); err != nil {
		return 0, err
	}
	return v + 1, nil
}

// A printf wrapper with %w.
// bar:good
func ErrorfW(b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return 0, lib.Errorf("load: %w", err)
	}
	return v, nil
}

// A format constant with flags and indexes.
// bar:good
func ErrorfIdx(b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return 0, fmt.Errorf("%5.1f%% %[3]w %[2]q", 1.0, "x", err)
	}
	return v, nil
}

// A concatenated format.
// bar:good
func ErrorfConcat(b desk.Bureau, op string) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return 0, fmt.Errorf(op+": %w", err)
	}
	return v, nil
}

// A predicate on errors in another package.
// bar:good
func IsGapSplit(b desk.Bureau, g desk.Registry, n *int) error {
	err := desk.RefreshScore(b, g, "x")
	if err != nil && !lib.IsGap(err) {
		*n++
		return errors.New("failed")
	}
	return err
}

// A class helper on errors chooses how to carry.
// bar:good
func PendingSplit(b desk.Bureau, g desk.Registry, ch chan error) {
	if err := desk.RefreshScore(b, g, "x"); lib.IsPending(err) {
		ch <- err
	} else if err != nil {
		log.Print(err)
	}
}

// Generic hold and fail helpers.
// bar:good
func HoldFail(b desk.Bureau) (abstaintype.Outcome[int], error) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		return lib.Hold[int](abs, "s"), nil
	}
	w, err := desk.LoadScore(b, "y")
	if err != nil {
		return lib.Fail[abstaintype.Outcome[int]](err)
	}
	return abstaintype.Known(v + w), nil
}

// Lift takes both results.
// bar:good
func LiftBoth(b desk.Bureau) abstaintype.Outcome[int] {
	return lib.Lift(desk.LoadScore(b, "x"))
}

// A generic map with error.
// bar:good
func MapErrOK(b desk.Bureau, ids []string) (int, error) {
	vs, err := lib.MapErr(ids, func(id string) (int, error) { return desk.LoadScore(b, id) })
	if err != nil {
		return 0, err
	}
	return slices.Max(vs), nil
}

// The method expression of Get.
// bar:good
func GetExpr(os []abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	get := abstaintype.Outcome[int].Get
	v, abs := get(os[0])
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v)
}

// A variadic first-error helper guards both.
// bar:good
func FirstErrOK(b desk.Bureau) (int, error) {
	x, e1 := desk.LoadScore(b, "a")
	y, e2 := desk.LoadScore(b, "b")
	if err := lib.FirstErr(e1, e2); err != nil {
		return 0, err
	}
	return x + y, nil
}

// A variadic predicate guards both.
// bar:good
func AnyOK(b desk.Bureau) abstaintype.Outcome[int] {
	x, a1 := b.Score("a").Get()
	y, a2 := b.Score("b").Get()
	if lib.Any(a1, a2) {
		return abstaintype.Abstain[int](abstaintype.Join(a1, a2))
	}
	return abstaintype.Known(x + y)
}

// A printf log wrapper and a fatal one.
// bar:good
func Warns(b desk.Bureau, g desk.Registry) {
	x, err := desk.LoadScore(b, "a")
	if err != nil {
		lib.Fatalf("a: %v", err)
	}
	y, abs := b.Score("b").Get()
	if abs != nil {
		lib.Warnf("b: %v", abs)
		return
	}
	g.Note("x", x+y)
}

// An errgroup fills locals.
// bar:good
func GroupLocals(b desk.Bureau) (int, error) {
	var g lib.Group
	var x, y int
	g.Go(func() (err error) { x, err = desk.LoadScore(b, "a"); return })
	g.Go(func() (err error) { y, err = desk.LoadScore(b, "b"); return })
	if err := g.Wait(); err != nil {
		return 0, err
	}
	return x + y, nil
}

// An errgroup fills a slice.
// bar:good
func GroupSlice(b desk.Bureau, ids []string) ([]int, error) {
	var g lib.Group
	out := make([]int, len(ids))
	for i, id := range ids {
		g.Go(func() error {
			v, abs := b.Score(id).Get()
			if abs != nil {
				return abs.Err()
			}
			out[i] = v
			return nil
		})
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	return out, nil
}

// An errgroup sums under a lock.
// bar:good
func GroupSum(b desk.Bureau, ids []string) (int, error) {
	var g lib.Group
	var t atomic.Int64
	for _, id := range ids {
		g.Go(func() error {
			v, err := desk.LoadScore(b, id)
			if err != nil {
				return err
			}
			t.Add(int64(v))
			return nil
		})
	}
	if err := g.Wait(); err != nil {
		return 0, err
	}
	return int(t.Load()), nil
}

// A generic cache and queue store it.
// bar:good
func Stores(b desk.Bureau, g desk.Registry, c *lib.Cache[string, *abstaintype.Abstention], q *lib.Queue[*abstaintype.Abstention]) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		c.Put("x", abs)
		q.Push(abs)
		return
	}
	g.Note("x", v)
}

// A fluent error.
// bar:good
func Fluent(b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return 0, lib.NewAPIError(503).WithCause(err)
	}
	return v, nil
}

// A fluent logger over slog.
// bar:good
func FluentLog(b desk.Bureau, g desk.Registry) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		lib.Log().With("abs", abs).Msg("gap")
		return
	}
	g.Note("x", v)
}

// A transaction helper.
// bar:good
func Tx(ctx context.Context, db *sql.DB, b desk.Bureau) (n int, err error) {
	err = lib.InTx(ctx, db, func(*sql.Tx) error {
		v, err := desk.LoadScore(b, "x")
		if err != nil {
			return err
		}
		n = v
		return nil
	})
	return n, err
}

// A timing helper.
// bar:good
func TimedOK(b desk.Bureau) (int, error) {
	v, err := lib.Timed("x", func() (int, error) { return desk.LoadScore(b, "x") })
	if err != nil {
		return 0, err
	}
	return v + 1, nil
}

// A generic queue is popped anew.
// bar:good
func QueuePop(ctx context.Context, b desk.Bank, q *lib.Queue[desk.Payment]) {
	for p, ok := q.Pop(); ok; p, ok = q.Pop() {
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// A field queue is popped.
// bar:good
func (w *Worker) FieldPop(ctx context.Context) {
	for len(w.queue) > 0 {
		p := w.queue[0]
		w.queue = w.queue[1:]
		if err := w.b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// A CSV reader.
// bar:good
func CSV(ctx context.Context, b desk.Bank, r *csv.Reader) error {
	for {
		rec, err := r.Read()
		if err != nil {
			return err
		}
		if err := b.Send(ctx, desk.Payment{ID: rec[0]}); err != nil {
			log.Print(err)
		}
	}
}

// A pull iterator.
// bar:good
func PullPay(ctx context.Context, b desk.Bank, next func() (desk.Payment, bool)) {
	for {
		p, ok := next()
		if !ok {
			return
		}
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// A cursor with Next and Value.
// bar:good
func CursorPay(ctx context.Context, b desk.Bank, c Cursor) {
	for c.Next() {
		if err := b.Send(ctx, c.Value()); err != nil {
			log.Print(err)
		}
	}
}

// Windows of a slice.
// bar:good
func Windows(ctx context.Context, b desk.Bank, ps []desk.Payment) {
	for i := 0; i < len(ps); i += 10 {
		for _, p := range ps[i:min(i+10, len(ps))] {
			if err := b.Send(ctx, p); err != nil {
				log.Print(err)
			}
		}
	}
}

// A heap of list fronts.
// bar:good
func ListFront(ctx context.Context, b desk.Bank, l *list.List) {
	for l.Len() > 0 {
		p := l.Remove(l.Front()).(desk.Payment)
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// sync.Map.Range over elements.
// bar:good
func MapRange(ctx context.Context, b desk.Bank, m *sync.Map) {
	m.Range(func(_, v any) bool {
		if err := b.Send(ctx, v.(desk.Payment)); err != nil {
			log.Print(err)
		}
		return true
	})
}

// Each element is retried only while unsent.
// bar:good
func Nested(ctx context.Context, b desk.Bank, ps []desk.Payment) {
	for _, p := range ps {
		for range 3 {
			err := b.Send(ctx, p)
			if errors.Is(err, desk.ErrUnsent) {
				continue
			}
			if err != nil {
				log.Print(err)
			}
			break
		}
	}
}

// A handler sends once for each request.
// bar:good
func Handler(b desk.Bank) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := b.Send(r.Context(), desk.Payment{ID: r.PathValue("id")}); err != nil {
			http.Error(w, err.Error(), 502)
		}
	}
}

// A tree is walked.
// bar:good
func (n *Node) Pay(ctx context.Context, b desk.Bank) error {
	errs := []error{b.Send(ctx, n.P)}
	for _, c := range n.Kids {
		errs = append(errs, c.Pay(ctx, b))
	}
	return errors.Join(errs...)
}

// A pointer chain is walked.
// bar:good
func ChainPay(ctx context.Context, b desk.Bank, n *Node) {
	for ; n != nil; n = n.Next {
		if err := b.Send(ctx, n.P); err != nil {
			log.Print(err)
		}
	}
}
