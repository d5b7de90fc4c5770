// This file imports nothing, so go vet has no standard library to go through.

package risk

//abstain:type known=Valid
type Score struct {
	Points int
	Valid  bool
}

func Decide(s Score) string {
	if s.Points < 600 {
		return "deny"
	}
	return "approve"
}
