// Package paths holds cases about what an abstaining path yields, stores or drops.
package paths

import (
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Pricer struct {
	mu   sync.Mutex
	last map[string]int
	held map[string]*abstaintype.Abstention
}

type Offer struct {
	ID    string
	Limit int
	Gap   *abstaintype.Abstention
}

func modelScore(id string) abstaintype.Outcome[int] { return abstaintype.Known(len(id) * 100) }
