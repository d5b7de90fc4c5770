package risk

import (
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func Limit(o abstaintype.Outcome[int]) (int, error) {
	score, abs := o.Get()
	if abs != nil {
		return 0, fmt.Errorf("limit: %v", abs.Err())
	}
	//abstain:allow arithmetic the score was once unguarded here
	return score * 10, nil
}
