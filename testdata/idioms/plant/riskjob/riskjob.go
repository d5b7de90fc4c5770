package riskjob

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Position struct {
	Account, Symbol, Desk string
	Units                 float64
}

type Amount = abstaintype.Outcome[float64]

type Market interface {
	Price(ctx context.Context, symbol string) (float64, error)
}

type Rating int

const (
	//abstain:sentinel
	Unrated Rating = iota
	Investment
	Junk
)

//abstain:type known=Set
type Limit struct {
	Max float64
	Set bool
}

type Cache[Key comparable, V any] struct {
	mu           sync.RWMutex
	items        map[Key]V
	hits, misses atomic.Int64
}

func (c *Cache[Key, V]) Load(key Key, fill func() abstaintype.Outcome[V]) abstaintype.Outcome[V] {
	c.mu.RLock()
	v, ok := c.items[key]
	c.mu.RUnlock()
	if ok {
		c.hits.Add(1)
		return abstaintype.Known(v)
	}
	c.misses.Add(1)
	result := fill()
	if v, abs := result.Get(); abs == nil {
		c.mu.Lock()
		c.items[key] = v
		c.mu.Unlock()
	}
	return result
}

type Job struct {
	market  Market
	db      *sql.DB
	prices  Cache[string, float64]
	ratings map[string]Rating
	limits  map[string]Limit
	done    atomic.Int64
	calls   chan<- string
}

type Line struct {
	Position Position
	Exposure Amount
}

type Report struct {
	Lines []Line
	Desks map[string]Amount
	Total Amount
	Gaps  []*abstaintype.Abstention
	Took  time.Duration
}

//abstain:adverse
func (j *Job) marginCall(desk string) { j.calls <- desk }

func (j *Job) positions(ctx context.Context) ([]Position, error) {
	rows, err := j.db.QueryContext(ctx, "select * from positions")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []Position
	for rows.Next() {
		var p Position
		if err := rows.Scan(&p.Account, &p.Symbol, &p.Desk, &p.Units); err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, rows.Err()
}

func (j *Job) price(ctx context.Context, symbol string) Amount {
	return j.prices.Load(symbol, func() Amount {
		p, err := j.market.Price(ctx, symbol)
		return abstaintype.Of(p, abstaintype.Wrap(err, abstaintype.NotDeterminable, "value", "price").About(symbol))
	})
}

func (j *Job) haircut(symbol string) Amount {
	switch j.ratings[symbol] {
	case Unrated:
		return abstaintype.Abstain[float64](abstaintype.New(abstaintype.NotDeterminable, "value", "rating"))
	case Junk:
		return abstaintype.Known(0.5)
	default:
		return abstaintype.Known(0.1)
	}
}

func (j *Job) collateral(ctx context.Context, account string) Amount {
	var held float64
	switch err := j.db.QueryRowContext(ctx, "select held", account).Scan(&held); {
	case errors.Is(err, sql.ErrNoRows):
		return abstaintype.Known(0.0)
	case err != nil:
		return abstaintype.Abstain[float64](abstaintype.Wrap(err, abstaintype.NotDeterminable, "value", "collateral"))
	}
	return abstaintype.Known(held)
}

func (j *Job) exposure(ctx context.Context, p Position) Amount {
	defer j.done.Add(1)
	price, a := j.price(ctx, p.Symbol).Get()
	cut, b := j.haircut(p.Symbol).Get()
	held, c := j.collateral(ctx, p.Account).Get()
	if abs := abstaintype.Join(a, b, c); abs != nil {
		return abstaintype.Abstain[float64](abs.Through("exposure").About(p.Account))
	}
	return abstaintype.Known(max(0, price*p.Units*(1+cut)-held))
}

func pool[In, Out any](ctx context.Context, n int, items []In, work func(In) Out) []Out {
	results := make([]Out, len(items))
	next := make(chan int)
	var wg sync.WaitGroup
	for range n {
		wg.Go(func() {
			for i := range next {
				results[i] = work(items[i])
			}
		})
	}
	for i := range items {
		next <- i
	}
	close(next)
	wg.Wait()
	return results
}

func byDesk(lines []Line) map[string]Amount {
	groups := map[string][]Amount{}
	for _, l := range lines {
		groups[l.Position.Desk] = append(groups[l.Position.Desk], l.Exposure)
	}
	totals := make(map[string]Amount, len(groups))
	for desk, group := range groups {
		totals[desk] = abstaintype.Sum(group...)
	}
	return totals
}

func gapsOf(lines []Line) []*abstaintype.Abstention {
	var gaps []*abstaintype.Abstention
	for _, l := range lines {
		if _, abs := l.Exposure.Get(); abs != nil {
			gaps = append(gaps, abs)
		}
	}
	slices.SortFunc(gaps, func(a, b *abstaintype.Abstention) int { return a.Time().Compare(b.Time()) })
	return gaps
}

func percentile(all []Amount, q float64) Amount {
	return abstaintype.Then(abstaintype.All(all...), func(xs []float64) Amount {
		if len(xs) == 0 {
			return abstaintype.Abstain[float64](abstaintype.New(abstaintype.NotDeterminable, "report", "positions"))
		}
		slices.Sort(xs)
		return abstaintype.Known(xs[int(q*float64(len(xs)-1))])
	})
}

func largest(lines []Line) (Position, error) {
	var top Position
	most := math.Inf(-1)
	for _, l := range lines {
		v, abs := l.Exposure.Get()
		if abs != nil {
			return Position{}, fmt.Errorf("rank %s: %w", l.Position.Account, abs.Err())
		}
		if v > most {
			top, most = l.Position, v
		}
	}
	return top, nil
}

func (j *Job) breached(desk string, total Amount) abstaintype.Outcome[bool] {
	limit := j.limits[desk]
	if !limit.Set {
		_, cause := total.Get()
		return abstaintype.Abstain[bool](abstaintype.New(abstaintype.Pending, "limits", "limit", cause).About(desk))
	}
	return abstaintype.Above(total, limit.Max)
}

func (j *Job) enforce(r *Report) error {
	var errs []error
	for _, desk := range slices.Sorted(maps.Keys(r.Desks)) {
		over, abs := j.breached(desk, r.Desks[desk]).Get()
		switch {
		case abs != nil:
			errs = append(errs, fmt.Errorf("desk %s: %w", desk, abs.Err()))
		case over:
			j.marginCall(desk)
		}
	}
	if len(errs) > 0 {
		slog.Warn("desks not checked", "count", len(errs))
	}
	return errors.Join(errs...)
}

func (j *Job) Build(ctx context.Context) (*Report, error) {
	start := time.Now()
	all, err := j.positions(ctx)
	if err != nil {
		return nil, fmt.Errorf("positions: %w", err)
	}
	lines := pool(ctx, 8, all, func(p Position) Line { return Line{p, j.exposure(ctx, p)} })
	r := &Report{Lines: lines, Desks: byDesk(lines), Gaps: gapsOf(lines)}
	r.Total = abstaintype.Sum(slices.Collect(maps.Values(r.Desks))...)
	r.Took = time.Since(start)
	return r, nil
}

func money(a Amount) string {
	v, abs := a.Get()
	if abs != nil {
		return "n/a (" + abs.String() + ")"
	}
	return strconv.FormatFloat(v, 'f', 2, 64)
}

func (r *Report) Print(w io.Writer) {
	var all []Amount
	for _, l := range r.Lines {
		fmt.Fprintf(w, "%-12s %s\n", l.Position.Account, money(l.Exposure))
		all = append(all, l.Exposure)
	}
	fmt.Fprintf(w, "total %s, p99 %s, %d gaps\n", money(r.Total), money(percentile(all, 0.99)), len(r.Gaps))
	if top, err := largest(r.Lines); err != nil {
		fmt.Fprintln(w, "largest:", err)
	} else {
		fmt.Fprintln(w, "largest:", top.Account)
	}
	for _, gap := range r.Gaps {
		for _, origin := range gap.Origins() {
			fmt.Fprintln(w, "missing:", origin)
		}
	}
}

func (j *Job) save(ctx context.Context, r *Report) error {
	tx, err := j.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	for desk, total := range r.Desks {
		v, abs := total.Get()
		if abs != nil {
			raw, err := json.Marshal(abs)
			if err != nil {
				return errors.Join(err, abs.Err())
			}
			if _, err := tx.ExecContext(ctx, "insert into gaps", desk, raw); err != nil {
				return errors.Join(err, abs.Err())
			}
			continue
		}
		if _, err := tx.ExecContext(ctx, "insert into totals", desk, v); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func (j *Job) Run(ctx context.Context, w io.Writer) error {
	r, err := j.Build(ctx)
	if err != nil {
		return err
	}
	r.Print(w)
	if err := j.save(ctx, r); err != nil {
		return fmt.Errorf("save: %w", err)
	}
	return j.enforce(r)
}

func (j *Job) Schedule(ctx context.Context, every time.Duration) {
	tick := time.NewTicker(every)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			if err := j.Run(ctx, os.Stdout); err != nil {
				slog.Error("risk run", "error", err)
			}
		}
	}
}
