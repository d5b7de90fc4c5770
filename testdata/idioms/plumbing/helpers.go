// Package plumbing holds cases that move abstentions through result types, lists, reports and writers.
package plumbing

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"os"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

type Risk int

const (
	//abstain:sentinel
	Unrated Risk = iota
	Low
	High
)

//abstain:type known=Valid
type Opt struct {
	V     int
	Valid bool
}

type M struct {
	ID   string
	Risk Risk
	Lim  Opt
}

func rate(id string) Risk {
	if id == "" {
		return Unrated
	}
	return Low
}

func lim(id string) Opt {
	if id == "" {
		return Opt{}
	}
	return Opt{len(id), true}
}

func find(id string) (*M, error) {
	if id == "" {
		return nil, desk.ErrNotFound
	}
	return &M{ID: id}, nil
}

func needRated(r Risk) error {
	if r == Unrated {
		return desk.ErrNotFound
	}
	return nil
}

func mustRated(r Risk) {
	if r == Unrated {
		panic(r)
	}
}

type Decision struct {
	Approved bool
	Limit    int
	Gap      *abstaintype.Abstention
	Notes    []string
}

type App struct {
	b     desk.Bureau
	g     desk.Registry
	log   *slog.Logger
	mu    sync.RWMutex
	gaps  map[string]*abstaintype.Abstention
	subs  []chan *abstaintype.Abstention
	hooks []func(*abstaintype.Abstention)
	cur   abstaintype.Outcome[int]
	pool  sync.Pool
	cond  *sync.Cond
}

func known[T any](o abstaintype.Outcome[T]) bool {
	_, abs := o.Get()
	return abs == nil
}

func gapOf[T any](o abstaintype.Outcome[T]) *abstaintype.Abstention {
	_, abs := o.Get()
	return abs
}

type DTO struct {
	OK  bool
	Gap *abstaintype.Abstention
}

func three(b desk.Bureau) (abstaintype.Outcome[int], error) {
	if b == nil {
		return abstaintype.Outcome[int]{}, desk.ErrNotFound
	}
	return b.Score("x"), nil
}

func triple(b desk.Bureau) (int, *abstaintype.Abstention, error) {
	if b == nil {
		return 0, nil, desk.ErrNotFound
	}
	v, abs := b.Score("x").Get()
	return v, abs, nil
}

func open(b desk.Bureau) (*os.File, func(), error) {
	if _, err := desk.LoadScore(b, "x"); err != nil {
		return nil, nil, err
	}
	return os.Stdin, func() {}, nil
}

type Rec struct {
	http.ResponseWriter
	code int
}

func (r *Rec) JSON(code int, v any) error {
	r.code = code
	r.WriteHeader(code)
	return json.NewEncoder(r).Encode(v)
}
