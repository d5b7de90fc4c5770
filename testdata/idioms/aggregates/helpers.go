// Package aggregates holds cases with sums, votes and filtered collections.
package aggregates

import (
	at "github.com/abstainvet/abstainvet/abstaintype"
)

type Book struct {
	Positions map[string]at.Outcome[float64]
	Total     float64
}

type Summary struct {
	Sum  int
	Gaps []*at.Abstention
}
