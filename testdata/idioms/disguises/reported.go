package disguises

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// An embedded counter.
// bar:bad penalty
func (s *Svc) Embedded() error {
	_, abs := s.b.Score("x").Get()
	if abs != nil {
		s.bump()
	}
	return abs.Err()
}

// A decayed score in a map.
// bar:bad penalty
func (s *Svc) Decay() error {
	_, abs := s.b.Score("x").Get()
	if abs != nil {
		s.trust["x"] *= 0.9
	}
	return abs.Err()
}

// A score by read, max and write.
// bar:bad penalty
func (s *Svc) Floor() error {
	_, abs := s.b.Score("x").Get()
	if abs != nil {
		t := s.trust["x"]
		s.trust["x"] = max(0, t-1)
	}
	return abs.Err()
}

// A struct copy is changed and written back.
// bar:bad penalty
func WriteBack(b desk.Bureau, m map[string]Base) error {
	_, abs := b.Score("x").Get()
	if abs != nil {
		e := m["x"]
		e.fails++
		m["x"] = e
	}
	return abs.Err()
}

// A captured counter outlives the closure.
// bar:bad penalty
func Captured(b desk.Bureau) func() error {
	n := 0
	return func() error {
		if n > 5 {
			return desk.ErrNotFound
		}
		_, abs := b.Score("x").Get()
		if abs != nil {
			n++
		}
		return abs.Err()
	}
}

// A goroutine suspends.
// bar:bad penalty
func (s *Svc) GoSuspend() error {
	_, abs := s.b.Score("x").Get()
	if abs != nil {
		go s.g.Suspend("x")
	}
	return abs.Err()
}

// WaitGroup.Go suspends.
// bar:bad penalty
func (s *Svc) WgSuspend(wg *sync.WaitGroup) error {
	_, abs := s.b.Score("x").Get()
	if abs != nil {
		wg.Go(func() { s.g.Suspend("x") })
	}
	return abs.Err()
}

// Once suspends.
// bar:bad penalty
func (s *Svc) OnceSuspend(o *sync.Once) error {
	_, abs := s.b.Score("x").Get()
	if abs != nil {
		o.Do(func() { s.g.Suspend("x") })
	}
	return abs.Err()
}

// A counter moves in a closure under a lock helper.
// bar:bad penalty
func (s *Svc) LockedBump() error {
	_, abs := s.b.Score("x").Get()
	if abs != nil {
		s.locked(func() { s.fails++ })
	}
	return abs.Err()
}

// A deferred closure suspends unless a flag was set.
// bar:bad penalty
func (s *Svc) DeferFlag() error {
	ok := false
	defer func() {
		if !ok {
			s.g.Suspend("x")
		}
	}()
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		return abs.Err()
	}
	ok = v > 5
	return nil
}

// A helper counts any error.
// bar:bad penalty
func (s *Svc) Observe() error {
	err := desk.RefreshScore(s.b, s.g, "x")
	s.observe(err)
	return err
}

// A deferred helper counts any error by pointer.
// bar:bad penalty
func (s *Svc) ObservePtr() (err error) {
	defer s.observePtr(&err)
	return desk.RefreshScore(s.b, s.g, "x")
}

// Presence is passed as a Boolean.
// bar:bad penalty,coerce
func (s *Svc) MarkBool() error {
	err := desk.RefreshScore(s.b, s.g, "x")
	s.mark(err == nil)
	return err
}

// Ids of abstaining members are suspended afterwards.
// bar:bad penalty
func (s *Svc) SuspendAfter(ids []string) {
	var bad []string
	for _, id := range ids {
		if _, abs := s.b.Score(id).Get(); abs != nil {
			log.Print(abs)
			bad = append(bad, id)
		}
	}
	for _, id := range bad {
		s.g.Suspend(id)
	}
}

// Ranging over a map of abstentions suspends each.
// bar:bad penalty
func (s *Svc) SuspendGaps(gaps map[string]*abstaintype.Abstention) {
	for id, a := range gaps {
		log.Print(a)
		s.g.Suspend(id)
	}
}

// The gap count scales a fee.
// bar:bad penalty
func Fee(gaps []*abstaintype.Abstention) (int, *abstaintype.Abstention) {
	return 100 + 5*len(gaps), nil
}

// A local count of gaps suspends.
// bar:bad penalty
func (s *Svc) ThreeStrikes(ids []string) {
	n := 0
	for _, id := range ids {
		if _, abs := s.b.Score(id).Get(); abs != nil {
			log.Print(abs)
			n++
		}
	}
	if n >= 3 {
		s.g.Suspend("x")
	}
}

// A class test leads to suspension.
// bar:bad penalty
func (s *Svc) ClassSuspend() error {
	_, abs := s.b.Score("x").Get()
	if abs.Has(abstaintype.Pending) {
		s.g.Suspend("x")
	}
	return abs.Err()
}

// A class switch leads to suspension.
// bar:bad penalty
func (s *Svc) ClassSwitch() error {
	_, abs := s.b.Score("x").Get()
	switch abs.Class() {
	case abstaintype.Unknown:
		s.g.Suspend("x")
	}
	return abs.Err()
}

// An error that is not one specific error suspends.
// bar:bad penalty
func (s *Svc) NotIs() error {
	err := desk.RefreshScore(s.b, s.g, "x")
	switch {
	case err == nil, errors.Is(err, desk.ErrNotFound):
	default:
		s.g.Suspend("x")
	}
	return err
}

// A generic breaker charges through a helper.
// bar:bad penalty
func (s *Svc) GenBreaker(br *Br[int]) (int, error) {
	return br.Exec(func() (int, error) { return desk.LoadScore(s.b, "x") })
}

// A method value goes to a breaker.
// bar:bad penalty
func (s *Svc) GenBreakerMV(br *Br[int]) (int, error) {
	return br.Exec(s.one)
}

// The payload is stored in a field before the test.
// bar:bad substitute
func (s *Svc) StoreEarly() error {
	var err error
	s.score, err = desk.LoadScore(s.b, "x")
	return err
}

// The payload is cached before the test.
// bar:bad substitute
func (s *Svc) CacheEarly() (int, error) {
	v, err := desk.LoadScore(s.b, "x")
	s.m.Store("x", v)
	return v, err
}

// A deferred call evaluates the payload early.
// bar:bad substitute
func (s *Svc) DeferEarly() error {
	v, err := desk.LoadScore(s.b, "x")
	defer s.g.Note("x", v)
	return err
}

// A goroutine uses it before the test.
// bar:bad substitute
func (s *Svc) GoEarly() error {
	v, err := desk.LoadScore(s.b, "x")
	go func() { s.g.Note("x", v) }()
	return err
}

// A library closure uses it before the test.
// bar:bad compare
func (s *Svc) LibEarly(xs []int) (int, error) {
	v, err := desk.LoadScore(s.b, "x")
	i := slices.IndexFunc(xs, func(x int) bool { return x > v })
	if err != nil {
		return 0, err
	}
	return i, nil
}

// A returned closure uses it unguarded.
// bar:bad compare
func (s *Svc) RetEarly() func(int) bool {
	v, _ := desk.LoadScore(s.b, "x")
	return func(x int) bool { return x > v }
}

// Map's closure uses another unguarded payload.
// bar:bad arithmetic
func (s *Svc) MapEarly() abstaintype.Outcome[int] {
	v, _ := s.b.Score("x").Get()
	return abstaintype.Map(s.b.Score("y"), func(y int) int { return v + y })
}

// The payload is paired with another's abstention.
// bar:bad substitute
func (s *Svc) WrongPair() abstaintype.Outcome[int] {
	v, _ := s.b.Score("x").Get()
	_, a2 := s.b.Score("y").Get()
	return abstaintype.Of(v, a2)
}

// The error is overwritten before the test.
// bar:bad arithmetic
func (s *Svc) Overwrite() (int, error) {
	x, err := desk.LoadScore(s.b, "x")
	y, err := desk.LoadScore(s.b, "y")
	if err != nil {
		return 0, err
	}
	return x + y, nil
}

// A deferred closure defaults the result.
// bar:bad substitute
func (s *Svc) DeferDefault() (n int, err error) {
	defer func() {
		if err != nil {
			n, err = 600, nil
		}
	}()
	return desk.LoadScore(s.b, "x")
}

// A deferred close overwrites the error.
// bar:bad discard
func (s *Svc) DeferOverwrite(c io.Closer) (err error) {
	defer func() { err = c.Close() }()
	return desk.RefreshScore(s.b, s.g, "x")
}

// A shadowed error is lost.
// bar:bad discard
func (s *Svc) Shadow(want bool) (err error) {
	if want {
		err := desk.RefreshScore(s.b, s.g, "x")
		if err != nil {
			s.g.Note("x", 0)
		}
	}
	return err
}

// Only the last error of a loop is kept.
// bar:bad discard
func (s *Svc) LastOnly(ids []string) (err error) {
	for _, id := range ids {
		err = desk.RefreshScore(s.b, s.g, id)
	}
	return err
}

// A goroutine drops the error.
// bar:bad discard
func (s *Svc) GoDrop() {
	go desk.RefreshScore(s.b, s.g, "x")
}

// errors.New of the text.
// bar:bad discard
func (s *Svc) NewText() error {
	if err := desk.RefreshScore(s.b, s.g, "x"); err != nil {
		return errors.New("refresh: " + err.Error())
	}
	return nil
}

// A wrapper without Unwrap hides it from FromError.
// bar:bad discard
func (s *Svc) NoUnwrap() error {
	if err := desk.RefreshScore(s.b, s.g, "x"); err != nil {
		return Flat{err}
	}
	return nil
}

// Reason does not carry.
// bar:bad discard
func (s *Svc) ReasonOnly() error {
	if _, abs := s.b.Score("x").Get(); abs != nil {
		return abs.Reason()
	}
	return nil
}

// errors.Unwrap of the text wrapper.
// bar:bad discard
func flatten(b desk.Bureau, g desk.Registry) error {
	if err := desk.RefreshScore(b, g, "x"); err != nil {
		return hide(err)
	}
	return nil
}

// A helper that does nothing with it.
// bar:bad discard
func (s *Svc) Ignored() {
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		ignore(abs)
		return
	}
	s.g.Note("x", v)
}

// A local slice that is never read.
// bar:bad discard
func (s *Svc) DeadSlice(ids []string) {
	var gaps []*abstaintype.Abstention
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			gaps = append(gaps, abs)
			continue
		}
		s.g.Note(id, v)
	}
}

// A local builder that is never read.
// bar:bad discard
func (s *Svc) DeadBuilder() {
	var sb strings.Builder
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		fmt.Fprint(&sb, abs)
		return
	}
	s.g.Note("x", v)
}

// Only the first of many abstentions leaves.
// bar:bad discard
func (s *Svc) CountOnlyErr(ids []string) error {
	var gaps []*abstaintype.Abstention
	for _, id := range ids {
		if _, abs := s.b.Score(id).Get(); abs != nil {
			gaps = append(gaps, abs)
		}
	}
	if len(gaps) > 0 {
		return errors.New("some missing")
	}
	return nil
}

// A value receiver's field is lost.
// bar:bad discard
func (h Holder) Lost(b desk.Bureau, g desk.Registry) {
	v, abs := b.Score("x").Get()
	if abs != nil {
		h.gap = abs
		return
	}
	g.Note("x", v)
}

// A tested abstention is dropped when cancelled.
// bar:bad discard
func (s *Svc) SelectDrop(ctx context.Context, ch chan *abstaintype.Abstention) {
	if _, abs := s.b.Score("x").Get(); abs != nil {
		select {
		case ch <- abs:
		case <-ctx.Done():
		}
	}
}

// A default is sent beside a log line.
// bar:bad substitute
func (s *Svc) SendDefault(ch chan int) {
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		log.Print(abs)
		ch <- 0
		return
	}
	ch <- v
}

// A default is passed on.
// bar:bad substitute
func (s *Svc) PassDefault() {
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		log.Print(abs)
		v = 600
	}
	s.g.Note("x", v)
}

// A default is stored in a sync.Map.
// bar:bad substitute
func (s *Svc) SyncDefault() {
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		log.Print(abs)
		s.m.Store("x", 600)
		return
	}
	s.m.Store("x", v)
}

// A default is stored by a setter.
// bar:bad substitute
func (s *Svc) SetterDefault() {
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		log.Print(abs)
		s.set(600)
		return
	}
	s.set(v)
}

// A default is saved through an interface.
// bar:bad substitute
func (s *Svc) SaveDefault() {
	v, abs := s.b.Score("x").Get()
	if abs != nil {
		log.Print(abs)
		s.g.Note("x", 600)
		return
	}
	s.g.Note("x", v)
}

// A default goes in an atomic.
// bar:bad substitute,coerce
func (s *Svc) AtomicDefault(ok *atomic.Bool) {
	v, abs := s.b.Flag("x").Get()
	if abs != nil {
		log.Print(abs)
		ok.Store(false)
		return
	}
	ok.Store(v)
}

// An iterator yields a default.
// bar:bad substitute
func (s *Svc) YieldDefault(ids []string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, id := range ids {
			v, abs := s.b.Score(id).Get()
			if abs != nil {
				log.Print(abs)
				v = 0
			}
			if !yield(v) {
				return
			}
		}
	}
}

// A slot is left at zero.
// bar:bad substitute,accumulate
func (s *Svc) SlotZero(ids []string) []int {
	out := make([]int, len(ids))
	for i, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		out[i] = v
	}
	return out
}

// A field is left at zero.
// bar:bad substitute
func (s *Svc) FieldZero() desk.Payment {
	p := desk.Payment{ID: "x"}
	if v, abs := s.b.Score("x").Get(); abs == nil {
		p.Cents = v
	} else {
		log.Print(abs)
	}
	return p
}

// A pointer's field is left at zero.
// bar:bad substitute
func (s *Svc) PtrFieldZero() *desk.Payment {
	p := &desk.Payment{ID: "x"}
	if v, abs := s.b.Score("x").Get(); abs == nil {
		p.Cents = v
	} else {
		log.Print(abs)
	}
	return p
}

// A class picks a default.
// bar:bad substitute
func (s *Svc) ClassDefault() abstaintype.Outcome[int] {
	o := s.b.Score("x")
	if _, abs := o.Get(); abs.Has(abstaintype.Pending) {
		return abstaintype.Known(0)
	}
	return o
}

// All-known-pass.
// bar:bad accumulate,coerce
func (s *Svc) AllPass(ids []string) bool {
	for _, id := range ids {
		ok, abs := s.b.Flag(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		if !ok {
			return false
		}
	}
	return true
}

// A local accumulator with a method.
// bar:bad accumulate
func (s *Svc) StatsAcc(ids []string) Stats {
	var t Stats
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		t.Add(v)
	}
	return t
}

// A sum in a closure.
// bar:bad accumulate
func (s *Svc) ClosureAcc(ids []string) int {
	t := 0
	add := func(v int) { t += v }
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		add(v)
	}
	return t
}

// A sum in a receiver's field.
// bar:bad accumulate
func (s *Svc) FieldAcc(ids []string) {
	s.score = 0
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		s.score += v
	}
}

// Known values go through a channel to a sum.
// bar:bad accumulate
func (s *Svc) ChanAcc(ids []string) int {
	ch := make(chan int, len(ids))
	for _, id := range ids {
		v, abs := s.b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		ch <- v
	}
	close(ch)
	t := 0
	for v := range ch {
		t += v
	}
	return t
}

// Straight-line partial sum.
// bar:bad accumulate
func (s *Svc) StraightAcc() int {
	t := 0
	if v, abs := s.b.Score("a").Get(); abs == nil {
		t += v
	} else {
		log.Print(abs)
	}
	return t + 1
}

// The best id skips gaps.
// bar:bad accumulate
func (s *Svc) Best(ids []string) string {
	best, hi := "", 0
	for _, id := range ids {
		v, err := desk.LoadScore(s.b, id)
		if err != nil {
			log.Print(err)
			continue
		}
		if v > hi {
			best, hi = id, v
		}
	}
	return best
}

// The payload is ranged over.
// bar:bad compare,substitute
func RangePayload(o abstaintype.Outcome[[]int], g desk.Registry) {
	xs, _ := o.Get()
	for _, x := range xs {
		g.Note("x", x)
	}
}

// A nil check on a pointer payload.
// bar:bad compare,substitute
func NilPayload(o abstaintype.Outcome[*desk.Payment]) int {
	p, _ := o.Get()
	if p == nil {
		return 0
	}
	return p.Cents
}

// A struct payload's method.
// bar:bad compare,substitute
func TimePayload(o abstaintype.Outcome[time.Time]) bool {
	t, _ := o.Get()
	return t.Before(time.Now())
}

// slices.Contains by address.
// bar:bad compare
func ContainsAddr(gaps []*abstaintype.Abstention, a *abstaintype.Abstention) bool {
	return slices.Contains(gaps, a)
}

// A map keyed by address.
// bar:bad compare
func KeyAddr(m map[*abstaintype.Abstention]string, a *abstaintype.Abstention) string {
	return m[a]
}

// DeepEqual on a struct around outcomes.
// bar:bad compare
func DeepStruct(a, b []abstaintype.Outcome[int]) bool {
	return reflect.DeepEqual(a, b)
}

// An assertion defaults.
// bar:bad launder
func AssertDefault(b desk.Bureau) int {
	var x any = b.Score("x")
	n, _ := x.(int)
	return n
}

// A map of any defaults.
// bar:bad launder
func AssertMap(b desk.Bureau) int {
	m := map[string]any{"s": b.Score("x")}
	n, _ := m["s"].(int)
	return n
}

// A method from an abstention to a number.
// bar:bad launder
func (s *Svc) Weight(a *abstaintype.Abstention) float64 {
	return map[abstaintype.Class]float64{abstaintype.Pending: 0.5}[a.Class()]
}

// A struct around an outcome is round-tripped.
// bar:bad launder
func RoundStruct(b desk.Bureau) (p desk.Payment) {
	raw, _ := json.Marshal(struct{ Cents abstaintype.Outcome[int] }{b.Score("x")})
	_ = json.Unmarshal(raw, &p)
	return p
}

// Presence in a struct.
// bar:bad coerce
func (s *Svc) PresenceField() {
	_, abs := s.b.Score("x").Get()
	log.Print(abs)
	s.ok = abs == nil
}

// Presence as a map key.
// bar:bad coerce,substitute
func (s *Svc) PresenceKey() int {
	_, abs := s.b.Score("x").Get()
	log.Print(abs)
	return map[bool]int{true: 1}[abs == nil]
}

// The health check of a call.
// bar:bad coerce
func (s *Svc) Healthy() bool {
	return desk.RefreshScore(s.b, s.g, "x") == nil
}

// The middleware fails open with a response of its own.
// bar:bad substitute,discard
func (s *Svc) Redirect(w http.ResponseWriter, r *http.Request) {
	_, abs := s.b.Flag("x").Get()
	if abs != nil {
		log.Print(abs)
		http.NotFound(w, r)
		return
	}
	w.WriteHeader(204)
}

// The iterator's abstention is ignored.
// bar:bad arithmetic
func (s *Svc) SeqKeyOnly(ids []string) (t int) {
	for v := range s.seq(ids) {
		t += v
	}
	return t
}

// The iterator's carrying error is skipped.
// bar:bad accumulate
func (s *Svc) SeqErrSkip(ids []string) (t int) {
	for v, err := range s.seqErr(ids) {
		if err != nil {
			log.Print(err)
			continue
		}
		t += v
	}
	return t
}

// The error of a closure comes back through a helper and is flattened.
// bar:bad discard
func (s *Svc) ThroughHelper() error {
	if err := inTx(func() error { return desk.RefreshScore(s.b, s.g, "x") }); err != nil {
		return errors.New("failed")
	}
	return nil
}

// An immediately called literal carries.
// bar:bad substitute
func (s *Svc) Iife() int {
	v, _ := func() (int, error) { return desk.LoadScore(s.b, "x") }()
	return v
}
