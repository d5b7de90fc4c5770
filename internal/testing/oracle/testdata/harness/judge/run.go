package judge

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"

	"oracle/world"
)

// A run is one execution of a program, with its output.
type run struct {
	sources
	results []any
	store   world.Store
	sent    []int
	text    string // what it panicked with, and its log if it has no results
	log     string
}

// The runs take turns, so they share the log, and channels too large to fill.
var (
	journal strings.Builder
	out     = make(chan int, 1<<16)
	review  = make(chan *abstaintype.Abstention, 1<<16)
)

func execute(program reflect.Value, s setting) *run {
	r := &run{
		sources: sources{setting: s, inDoubt: map[int]bool{}, happened: map[int]bool{}},
		store:   world.Store{ByKey: map[int]int{}, Out: out, Review: review},
	}
	journal.Reset()
	r.call(program)
	if r.log = journal.String(); program.Type().NumOut() == 0 {
		r.text += r.log
	}
	for len(out) > 0 {
		r.sent = append(r.sent, <-out)
	}
	for len(review) > 0 {
		r.store.Hold(<-review)
	}
	return r
}

func (r *run) call(program reflect.Value) {
	defer func() {
		if p := recover(); p != nil {
			r.text = fmt.Sprintln("panic:", p)
		}
	}()
	for _, result := range program.Call([]reflect.Value{reflect.ValueOf(&r.sources), reflect.ValueOf(&r.store), reflect.ValueOf(r.n)}) {
		r.results = append(r.results, result.Interface())
	}
}

func (r *run) returned() string { return fmt.Sprintf("%v %q", r.results, r.text) }

func (r *run) output() string {
	s := &r.store
	return fmt.Sprintf("results %v, stores %v, text %q", r.results,
		[]any{s.Last, s.ByKey, r.sent, s.Requests, s.Visits.Load(), s.Failures, s.Gaps, s.Errs}, r.text)
}

func (r *run) carries(from source) bool {
	found := slices.Clone(r.store.Gaps)
	for _, err := range r.store.Errs {
		found = append(found, abstaintype.FromError(err))
	}
	for _, result := range r.results {
		found = append(found, abstentionIn(result))
	}
	return strings.Contains(r.text, "without "+inputs[from]) ||
		slices.ContainsFunc(abstaintype.Join(found...).Origins(), func(origin *abstaintype.Abstention) bool {
			return origin.Input() == inputs[from]
		})
}

func abstentionIn(result any) (abs *abstaintype.Abstention) {
	switch result := result.(type) {
	case abstaintype.Outcome[int]:
		_, abs = result.Get()
	case abstaintype.Outcome[bool]:
		_, abs = result.Get()
	case *abstaintype.Abstention:
		abs = result
	case []*abstaintype.Abstention:
		abs = abstaintype.Join(result...)
	case world.Report:
		abs = result.Gap
	case error:
		abs = abstaintype.FromError(result)
	}
	return abs
}

// journalHandler leaves out times and ids, which differ from run to run.
type journalHandler struct{ slog.Handler }

func (journalHandler) Enabled(context.Context, slog.Level) bool { return true }

func (journalHandler) Handle(_ context.Context, record slog.Record) error {
	if record.Level == slog.LevelInfo && record.Message == "held" {
		return nil // a remark that a path was taken is no output
	}
	fmt.Fprintln(&journal, record.Message)
	for attr := range record.Attrs {
		fmt.Fprintln(&journal, attr.Value.Any())
	}
	return nil
}
