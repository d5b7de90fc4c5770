// Package bureau is the source of inputs for the cases.
package bureau

import (
	"errors"
	"fmt"
	"iter"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

type File struct {
	Name     string
	Defaults int
	Tags     []string
}

var (
	scores    = map[string]int{"a": 710}
	incomes   = map[string]float64{"a": 52000}
	sanctions = map[string]bool{"a": false}
	regions   = map[string]string{"a": "north"}
	files     = map[string]*File{"a": {Name: "a"}}
)

func find[T any](table map[string]T, input, id string) at.Outcome[T] {
	v, ok := table[id]
	if !ok {
		return at.Abstain[T](at.New(at.NotDeterminable, "bureau", input).About(id))
	}
	return at.Known(v)
}

func Score(id string) at.Outcome[int]       { return find(scores, "score", id) }
func Income(id string) at.Outcome[float64]  { return find(incomes, "income", id) }
func Sanctioned(id string) at.Outcome[bool] { return find(sanctions, "sanctions", id) }
func Region(id string) at.Outcome[string]   { return find(regions, "region", id) }
func Report(id string) at.Outcome[*File]    { return find(files, "file", id) }

func Raw(id string) (int, *at.Abstention) { return Score(id).Get() }

func Limit(id string) (int, error) {
	if id == "" {
		return 0, errors.New("empty id")
	}
	v, abs := Raw(id)
	if abs != nil {
		return 0, fmt.Errorf("limit: %w", abs.Err())
	}
	return v * 10, nil
}

func Check(id string) error {
	_, abs := Report(id).Get()
	return abs.Err()
}

func Missing(abs *at.Abstention) bool { return abs != nil }

func Settled[T any](o at.Outcome[T]) bool {
	if _, abs := o.Get(); abs != nil {
		return false
	}
	return true
}

type Result struct {
	ID    string
	Value int
	Abs   *at.Abstention
}

func (r Result) OK() bool { return r.Abs == nil }

func Lookup(id string) Result {
	v, abs := Raw(id)
	if abs != nil {
		return Result{ID: id, Abs: abs}
	}
	return Result{ID: id, Value: v}
}

func Batch(ids []string) ([]int, []*at.Abstention) {
	var got []int
	var gaps []*at.Abstention
	for _, id := range ids {
		v, abs := Raw(id)
		if abs != nil {
			gaps = append(gaps, abs)
			continue
		}
		got = append(got, v)
	}
	return got, gaps
}

func Stream(ids []string) iter.Seq2[int, *at.Abstention] {
	return func(yield func(int, *at.Abstention) bool) {
		for _, id := range ids {
			if !yield(Raw(id)) {
				return
			}
		}
	}
}

func Require(abs *at.Abstention) {
	if abs != nil {
		panic(abs.Err())
	}
}

type Provider interface {
	//abstain:carries
	Rate(id string) (int, error)
	Count(id string) (int, error)
}
