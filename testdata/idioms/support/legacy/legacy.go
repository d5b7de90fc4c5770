// Package legacy has its own ways of saying "no value".
package legacy

type Grade int

const (
	//abstain:sentinel
	Ungraded Grade = iota
	Poor
	Fair
	Prime
)

type Match string

const (
	Hit   Match = "hit"
	Clear Match = "clear"
	//abstain:sentinel
	Unchecked Match = "unchecked"
)

//abstain:type known=Valid
type Reading struct {
	Celsius float64
	Alarm   bool
	Valid   bool
}

//abstain:type unknown=IsMissing
type Price struct {
	cents int64
	set   bool
}

func Cents(n int64) Price { return Price{cents: n, set: true} }

func (p Price) IsMissing() bool { return !p.set }
func (p Price) Amount() int64   { return p.cents }

var (
	readings = map[string]float64{"a": 4}
	grades   = map[string]int{"a": 700}
)

func Read(id string) Reading {
	c, ok := readings[id]
	if !ok {
		return Reading{}
	}
	return Reading{Celsius: c, Alarm: c > 8, Valid: true}
}

func GradeOf(id string) Grade {
	n, ok := grades[id]
	switch {
	case !ok:
		return Ungraded
	case n > 720:
		return Prime
	case n > 600:
		return Fair
	}
	return Poor
}
