package judge

import (
	"context"
	"iter"

	"github.com/abstainvet/abstainvet/abstaintype"

	"oracle/world"
)

type source int

const (
	score source = iota
	income
	limit
	listed
	balance
	fetch
	charge
	send
	trace
	member0
	member1
	member2
	sourceCount
)

// inputs are the names by which an abstention is traced back to its source.
var inputs = [sourceCount]string{
	"score", "income", "limit", "listed", "balance", "fetch", "charge", "send", "trace", "member0", "member1", "member2",
}

// values are what a source can give. They lie on both sides of every constant in the grammar.
var values = []int{-3, 0, 2, 5, 9}

// A setting fixes everything that a run depends on.
type setting struct {
	n          int
	value      [sourceCount]int
	abstaining [sourceCount]bool
	class      abstaintype.Class
}

// sources plays a setting, and watches the effects.
type sources struct {
	setting
	asked    [sourceCount]bool
	inDoubt  map[int]bool // operations sent with no answer, and not traced since
	happened map[int]bool // operations that a trace found settled
	resent   bool
}

func (s *sources) ask(from source) (int, *abstaintype.Abstention) {
	s.asked[from] = true
	if s.abstaining[from] {
		return 0, abstaintype.New(s.class, "source", inputs[from])
	}
	return s.value[from], nil
}

func (s *sources) Score() abstaintype.Outcome[int]  { return abstaintype.Of(s.ask(score)) }
func (s *sources) Income() abstaintype.Outcome[int] { return abstaintype.Of(s.ask(income)) }
func (s *sources) Limit() abstaintype.Outcome[int]  { return abstaintype.Of(s.ask(limit)) }

func (s *sources) Listed() abstaintype.Outcome[bool] {
	return abstaintype.Above(abstaintype.Of(s.ask(listed)), 0)
}

func (s *sources) Balance() (int, error) {
	v, abs := s.ask(balance)
	if v < 0 {
		return 0, world.ErrRefused
	}
	return v, abs.Err()
}

func (s *sources) Fetch(context.Context) (int, error) {
	v, abs := s.ask(fetch)
	if abs != nil {
		return 0, context.DeadlineExceeded
	}
	return v, nil
}

func (s *sources) Keys() []int { return []int{0, 1, 2} }

func (s *sources) Member(key int) abstaintype.Outcome[int] {
	return abstaintype.Of(s.ask(member0 + source(key)))
}

func (s *sources) Members() []abstaintype.Outcome[int] {
	return []abstaintype.Outcome[int]{s.Member(0), s.Member(1), s.Member(2)}
}

func (s *sources) Stream() iter.Seq2[int, *abstaintype.Abstention] {
	return func(yield func(int, *abstaintype.Abstention) bool) {
		for _, key := range s.Keys() {
			if !yield(s.Member(key).Get()) {
				return
			}
		}
	}
}

func (s *sources) Feed() <-chan abstaintype.Outcome[int] {
	feed := make(chan abstaintype.Outcome[int], len(s.Keys()))
	for _, member := range s.Members() {
		feed <- member
	}
	close(feed)
	return feed
}

func (s *sources) dispatch(effect source, operation int) (int, *abstaintype.Abstention) {
	s.resent = s.resent || s.inDoubt[operation] || s.happened[operation]
	v, abs := s.ask(effect)
	if abs != nil {
		s.inDoubt[operation] = true
	}
	return v, abs
}

func (s *sources) Charge(operation int) abstaintype.Outcome[int] {
	return abstaintype.Of(s.dispatch(charge, operation))
}

func (s *sources) Send(operation int) error {
	switch v, abs := s.dispatch(send, operation); {
	case abs != nil:
		return context.DeadlineExceeded
	case v < 0:
		return world.ErrUnsent
	}
	return nil
}

func (s *sources) Trace(operation int) abstaintype.Outcome[world.Status] {
	v, abs := s.ask(trace)
	if abs != nil {
		return abstaintype.Abstain[world.Status](abs)
	}
	delete(s.inDoubt, operation)
	if v > 0 {
		s.happened[operation] = true
		return abstaintype.Known(world.Settled)
	}
	return abstaintype.Known(world.NeverReceived)
}
