// Package filledguarded tests the error that a worker sends with its total.
//
// bar:good
package filledguarded

import (
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type tally struct {
	total int
	err   error
}

func count(shelves []abstaintype.Outcome[int], out chan<- tally) {
	total := 0
	var errs []error
	for _, shelf := range shelves {
		n, abs := shelf.Get()
		if abs != nil {
			errs = append(errs, abs.Err())
			continue
		}
		total += n
	}
	out <- tally{total, errors.Join(errs...)}
}

func Scarce(shelves []abstaintype.Outcome[int]) (bool, error) {
	out := make(chan tally)
	go count(shelves, out)
	got := <-out
	if got.err != nil {
		return false, got.err
	}
	return got.total < 10, nil
}
