// Package worker holds cases in methods of a service that keeps state.
package worker

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"net/http"
	"sync"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

type B interface {
	Score(id string) at.Outcome[int]
	Offer(id string, n int)
	Save(id string) error
	//abstain:effect
	Pay(ctx context.Context, id string, n int) error
	//abstain:reconciles
	Paid(ctx context.Context, id string) (bool, error)
}

type S struct {
	b     B
	mu    sync.Mutex
	n     int
	cache map[string]int
	gaps  map[string]*at.Abstention
	busy  bool
	last  time.Time
}

type Risk int

const (
	//abstain:sentinel
	None Risk = iota
	Low
	High
)

//abstain:type known=OK
type Opt[T any] struct {
	V  T
	OK bool
}

func load(b B, id string) (int, error) {
	v, abs := b.Score(id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

func (s *S) refresh(id string) error {
	v, err := load(s.b, id)
	if err != nil {
		return err
	}
	s.cache[id] = v
	return nil
}

// bar:good
func (s *S) SkipWhenDry(id string, dry bool) error {
	err := s.refresh(id)
	if dry {
		return nil
	}
	return err
}

// bar:good
func (s *S) JoinUntilCancelled(ctx context.Context, ids []string) error {
	var errs []error
	for _, id := range ids {
		if ctx.Err() != nil {
			break
		}
		errs = append(errs, s.refresh(id))
	}
	return errors.Join(errs...)
}

// bar:good
func (s *S) ParkAndEvict(id string) {
	v, abs := s.b.Score(id).Get()
	s.mu.Lock()
	defer s.mu.Unlock()
	if abs != nil {
		s.gaps[id] = abs
		delete(s.cache, id)
		return
	}
	delete(s.gaps, id)
	s.cache[id] = v
}

// bar:good
func (s *S) ParkEachAndCountTheBatch(ids []string) error {
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			s.gaps[id] = abs
			continue
		}
		s.b.Offer(id, v)
		if err := s.b.Save(id); err != nil {
			return err
		}
	}
	s.n++
	return nil
}

// bar:good
func (s *S) SaveEitherWay(id string) error {
	if v, abs := s.b.Score(id).Get(); abs != nil {
		slog.Warn("x", "a", abs)
	} else {
		s.b.Offer(id, v)
	}
	return s.b.Save(id)
}

// bar:good
func (s *S) LeaveByMode(id string, mode int) (int, error) {
	v, abs := s.b.Score(id).Get()
	switch mode {
	case 0:
		return 0, errors.New("off")
	case 1:
		return 7, nil
	}
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

// bar:good
func CombineOptionals(o Opt[int], p Opt[string]) (Opt[string], error) {
	if !o.OK {
		return Opt[string]{}, nil
	}
	if !p.OK {
		return p, nil
	}
	return Opt[string]{V: fmt.Sprint(o.V, p.V), OK: true}, nil
}

// bar:good
func RouteByRisk(rs map[string]Risk, out chan<- string) {
	for id, r := range rs {
		switch r {
		case High:
			out <- id
		case None:
			slog.Warn("unrated", "id", id, "risk", r)
		}
	}
}

// bar:good
func CompareThenTellApart(r Risk) (bool, error) {
	high := r == High
	if r == None {
		return false, errors.New("unrated")
	}
	return high, nil
}

// bar:good
func (s *S) PayWhileUnpaid(ctx context.Context, id string) error {
	err := s.b.Pay(ctx, id, 1)
	for i := 0; err != nil && i < 3; i++ {
		paid, perr := s.b.Paid(ctx, id)
		if perr != nil {
			continue
		}
		if paid {
			return nil
		}
		err = s.b.Pay(ctx, id, 1)
	}
	return err
}

// bar:good
func (s *S) ServeByKindOfError(w http.ResponseWriter, r *http.Request) {
	v, err := load(s.b, r.URL.Path)
	switch abs := at.FromError(err); {
	case abs != nil:
		w.WriteHeader(503)
		fmt.Fprintf(w, "%v", abs)
	case err != nil:
		s.n++
		http.Error(w, "oops", 500)
	default:
		fmt.Fprint(w, v)
	}
}

// bar:good
func (s *S) LogOnTheWayOut(id string) (o at.Outcome[int]) {
	start := time.Now()
	defer func() {
		_, abs := o.Get()
		slog.Info("scored", "took", time.Since(start), "gap", abs)
	}()
	return s.b.Score(id)
}

// bar:good
func (s *S) PartitionIntoMaps(ids []string) (map[string]int, map[string]*at.Abstention) {
	vals, gaps := map[string]int{}, map[string]*at.Abstention{}
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			gaps[id] = abs
			continue
		}
		vals[id] = v
	}
	return vals, gaps
}

// bar:good
func (s *S) RaceTheContext(ctx context.Context, id string) at.Outcome[int] {
	ch := make(chan at.Outcome[int], 1)
	go func() { ch <- s.b.Score(id) }()
	select {
	case o := <-ch:
		return o
	case <-ctx.Done():
		return at.Abstain[int](at.Wrap(ctx.Err(), at.Pending, "s", "i"))
	}
}

// bar:good
func (s *S) PollOnceIfPending(id string) at.Outcome[int] {
	o := s.b.Score(id)
	if _, abs := o.Get(); abs.Has(at.Pending) {
		time.Sleep(time.Second)
		o = s.b.Score(id)
	}
	return o
}

// bar:good
func (s *S) ClearBusyOnBothPaths(id string) error {
	s.busy = true
	v, err := load(s.b, id)
	if err != nil {
		s.busy = false
		return err
	}
	s.b.Offer(id, v)
	s.busy = false
	return nil
}

// bar:good
func (s *S) WrapBothErrors(a, b string) (int, error) {
	x, e1 := load(s.b, a)
	y, e2 := load(s.b, b)
	if e1 != nil || e2 != nil {
		return 0, fmt.Errorf("a: %w, b: %w", e1, e2)
	}
	return x + y, nil
}

// bar:good
func OptionalOutcome(o *at.Outcome[int]) (int, error) {
	if o == nil {
		return 0, errors.New("nil")
	}
	v, abs := o.Get()
	return v, abs.Err()
}

// bar:good
func (s *S) FoldWithSum(ids []string) at.Outcome[int] {
	total := at.Known(0)
	for _, id := range ids {
		total = at.Sum(total, s.b.Score(id))
	}
	return total
}

// bar:good
func (s *S) OverrideFirst(id string, override *int) at.Outcome[int] {
	o := s.b.Score(id)
	if override != nil {
		return at.Known(*override)
	}
	return o
}

// bar:good
func (s *S) CountUpToTheError(ids []string) (done int, err error) {
	for _, id := range ids {
		if err = s.refresh(id); err != nil {
			break
		}
		done++
	}
	return
}

// bar:good
func (s *S) RefreshThreeTimes(id string) error {
	var last error
	for i := range 3 {
		if last = s.refresh(id); last == nil {
			return nil
		}
		time.Sleep(time.Duration(i) * time.Second)
	}
	return fmt.Errorf("gave up: %w", last)
}

// bar:good
func WorstByIndex(ms []struct{ R Risk }) (Risk, error) {
	worst := Low
	for i := range ms {
		if ms[i].R == None {
			return None, nil
		}
		if ms[i].R > worst {
			worst = ms[i].R
		}
	}
	return worst, nil
}

// bar:good
func (s *S) NoteTheTime(id string) error {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		s.last = time.Now()
		return abs.Err()
	}
	s.b.Offer(id, v)
	return nil
}

// bar:bad discard
func (s *S) RefreshInTheBackground(id string) {
	go s.refresh(id)
}

// bar:bad penalty
func (s *S) CountTheStreak(id string) error {
	err := s.refresh(id)
	switch {
	case err == nil:
		s.n = 0
	default:
		s.n++
	}
	return err
}

// bar:bad substitute
func (s *S) OnlyCancellationStops(id string) (int, error) {
	v, err := load(s.b, id)
	if errors.Is(err, context.Canceled) {
		return 0, err
	}
	return v, nil
}

// bar:bad redispatch
func (s *S) PayDespiteAFailedLookup(ctx context.Context, id string) error {
	if err := s.b.Pay(ctx, id, 1); err != nil {
		if paid, _ := s.b.Paid(ctx, id); !paid {
			return s.b.Pay(ctx, id, 1)
		}
	}
	return nil
}

// bar:bad coerce
func NegateUnguarded(o Opt[bool], out chan<- int) {
	if !o.V {
		out <- 1
	}
}

// bar:bad discard
func DropUnrated(r Risk, out chan<- Risk) {
	if r == None {
		return
	}
	out <- r
}

// bar:bad substitute
func FillInADefault(p *Opt[int]) {
	if !p.OK {
		p.V, p.OK = 5, true
	}
}

// bar:bad discard
func (s *S) LogOnlyIfVerbose(id string, verbose bool) {
	_, abs := s.b.Score(id).Get()
	if verbose {
		slog.Info("x", "a", abs)
	}
}

// bar:bad redispatch
func (s *S) PayHalfInstead(ctx context.Context, id string, a, b int) error {
	if err := s.b.Pay(ctx, id, a); err != nil {
		return s.b.Pay(ctx, id, a/2)
	}
	return nil
}

// bar:bad accumulate
func (s *S) OfferAPartialTotal(ids []string) {
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			slog.Warn("x", "a", abs)
			continue
		}
		s.n += v
	}
	s.b.Offer("all", s.n)
}

// bar:bad compare
func CompareTwoRisks(a, b Risk) bool {
	return a == b
}

// bar:bad substitute
func (s *S) RecoverToMinusOne(id string) (n int, err error) {
	defer func() {
		if r := recover(); r != nil {
			n = -1
		}
	}()
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		panic(abs)
	}
	return v, nil
}

var source func() at.Outcome[int]

var kept int

var keptGap *at.Abstention

// A global is no local, even beside its abstention.
// bar:bad substitute
func KeepInGlobals() {
	kept, keptGap = source().Get()
}

// bar:bad discard
func (s *S) ForgivenInALoop(ids iter.Seq[string], lenient bool) error {
	var errs []error
	for range ids {
		err := s.refresh("all")
		if lenient {
			err = nil
		}
		if err != nil {
			errs = append(errs, err)
		}
	}
	if len(errs) == 0 {
		return nil
	}
	return errors.Join(errs...)
}
