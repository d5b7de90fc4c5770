// Package knownmemory answers for a store whose only error is that it has no such entry.
//
// bar:good
package knownmemory

import (
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Store interface {
	Claims(id string) (int, error)
}

func claims(s Store, id string) abstaintype.Outcome[int] {
	n, err := s.Claims(id)
	if err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(n)
}

type store map[string]int

func (s store) Claims(id string) (int, error) {
	n, ok := s[id]
	if !ok {
		return 0, errors.New("no claims")
	}
	return n, nil
}

func Wire() abstaintype.Outcome[int] { return claims(store{}, "7") }
