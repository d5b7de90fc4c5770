package risk

import "github.com/abstainvet/abstainvet/abstaintype"

func Risky(o abstaintype.Outcome[int]) string {
	score, _ := o.Get()
	if score < 600 {
		return "deny"
	}
	return "approve"
}
