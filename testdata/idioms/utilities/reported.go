package utilities

import (
	"idioms/support/desk"
	"idioms/support/lib"
)

// A generic result unguarded.
// bar:bad arithmetic
func ResultBad(b desk.Bureau) int {
	return lib.From(b.Score("x")).Value + 1
}

// The local collector is never read.
// bar:bad accumulate,discard
func CollectorUnread(b desk.Bureau, ids []string) int {
	var gs lib.Gaps
	t := 0
	for _, id := range ids {
		v, abs := b.Score(id).Get()
		if abs != nil {
			gs.Add(abs)
			continue
		}
		t += v
	}
	return t
}

// A printf wrapper with %v.
// bar:bad discard
func ErrorfV(b desk.Bureau) (int, error) {
	v, err := desk.LoadScore(b, "x")
	if err != nil {
		return 0, lib.Errorf("load: %v", err)
	}
	return v, nil
}
