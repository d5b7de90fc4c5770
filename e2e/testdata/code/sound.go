package risk

import "github.com/abstainvet/abstainvet/abstaintype"

func Risky(o abstaintype.Outcome[int]) abstaintype.Outcome[bool] {
	score, abs := o.Get()
	if abs != nil {
		return abstaintype.Abstain[bool](abs)
	}
	return abstaintype.Known(score < 600)
}
