// Package desk holds a bureau, a registry and a bank that several packages of cases share.
package desk

import (
	"context"
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Bureau interface {
	Score(id string) abstaintype.Outcome[int]
	Flag(id string) abstaintype.Outcome[bool]
	Name(id string) abstaintype.Outcome[string]
}

type Registry interface {
	//abstain:adverse
	Suspend(id string)
	Note(id string, n int)
	Save(id string, n int) error
}

type Payment struct {
	ID    string
	Cents int
}

type Bank interface {
	//abstain:effect
	Send(ctx context.Context, p Payment) error
	//abstain:effect
	Charge(ctx context.Context, p Payment) abstaintype.Outcome[string]
	//abstain:reconciles
	Settled(ctx context.Context, id string) abstaintype.Outcome[bool]
	Fetch(ctx context.Context, id string) (int, error)
}

//abstain:unsent
var ErrUnsent = errors.New("unsent")

var ErrNotFound = errors.New("not found")

func LoadScore(b Bureau, id string) (int, error) {
	v, abs := b.Score(id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

func RefreshScore(b Bureau, g Registry, id string) error {
	v, err := LoadScore(b, id)
	if err != nil {
		return err
	}
	return g.Save(id, v)
}
