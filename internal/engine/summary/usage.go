package summary

// A Usage is the way in which an instruction uses a value. Where there are several, the least describes them best.
type Usage uint8

// The usages.
const (
	Compared  Usage = iota // n < 600, min(n, 1), m[n]
	Computed               // n + 1, float64(n), list[n]
	Condition              // if ok
	Consumed               // anything else: it is returned, stored, sent or passed on
)
