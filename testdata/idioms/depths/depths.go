// Package depths has abstentions that lie deep in structs, and functions with more endings or writes than a summary lists.
package depths

import (
	"database/sql"
	"errors"
	"log"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type (
	Bureau struct {
		Score, Limit abstaintype.Outcome[int]
		Debt         sql.NullInt64
		Gap          *abstaintype.Abstention
	}
	Credit  struct{ Bureau Bureau }
	Person  struct{ Credit *Credit }
	Buyer   struct{ Person Person }
	Basket  struct{ Buyer Buyer }
	Order   struct{ Basket *Basket }
	Request struct{ Order Order }
)

var score func(id string) abstaintype.Outcome[int]

// bar:bad compare
func Unguarded(r Request) bool {
	n, _ := r.Order.Basket.Buyer.Person.Credit.Bureau.Score.Get()
	return n < 600
}

// bar:good
func Guarded(r Request) (bool, error) {
	n, abs := r.Order.Basket.Buyer.Person.Credit.Bureau.Score.Get()
	if abs != nil {
		return false, abs.Err()
	}
	return n < 600, nil
}

// bar:bad compare
func SiblingGuarded(r Request) (bool, error) {
	if _, abs := r.Order.Basket.Buyer.Person.Credit.Bureau.Limit.Get(); abs != nil {
		return false, abs.Err()
	}
	n, _ := r.Order.Basket.Buyer.Person.Credit.Bureau.Score.Get()
	return n < 600, nil
}

// bar:bad compare
func Column(r Request) bool { return r.Order.Basket.Buyer.Person.Credit.Bureau.Debt.Int64 < 600 }

// bar:bad compare
func InALoop(all []Request) (low int) {
	for _, r := range all {
		if n, _ := r.Order.Basket.Buyer.Person.Credit.Bureau.Score.Get(); n < 600 {
			low++
		}
	}
	return low
}

func around(abs *abstaintype.Abstention) Request {
	return Request{Order{&Basket{Buyer{Person{&Credit{Bureau{Gap: abs}}}}}}}
}

// bar:good
func ReturnedDeep(id string) Request {
	if _, abs := score(id).Get(); abs != nil {
		return around(abs)
	}
	return Request{}
}

func ignore(Request) { log.Print("a request") }

func record(r Request) { log.Print(r) }

// bar:bad discard
func GivenToWhatIgnoresIt(id string) {
	if _, abs := score(id).Get(); abs != nil {
		ignore(around(abs))
	}
}

// bar:good
func GivenToWhatLogsIt(id string) {
	if _, abs := score(id).Get(); abs != nil {
		record(around(abs))
	}
}

func refresh(b *Basket) { b.Buyer.Person.Credit.Bureau.Score = score("again") }

// bar:bad compare
func OverwrittenAfterTheGuard(b *Basket) (bool, error) {
	if _, abs := b.Buyer.Person.Credit.Bureau.Score.Get(); abs != nil {
		return false, abs.Err()
	}
	refresh(b)
	n, _ := b.Buyer.Person.Credit.Bureau.Score.Get()
	return n < 600, nil
}

type link struct {
	gap  *abstaintype.Abstention
	next *link
}

// A list that grows on every turn must not keep the analysis going.
// bar:good
func Listed(id string, n int) *link {
	_, abs := score(id).Get()
	list := &link{gap: abs}
	for range n {
		list = &link{next: list}
	}
	return list
}

// Nor must one that grows on every call.
// bar:good
func Nested(abs *abstaintype.Abstention, n int) *link {
	if n == 0 {
		return &link{gap: abs}
	}
	return &link{next: Nested(abs, n-1)}
}

func flags(n int, err error, a, b, c, d, e bool) (p, q, r, s, t bool, _ error) {
	if n < 600 {
		log.Print("low")
	}
	if a && err != nil {
		p = true
	}
	if b && err != nil {
		q = true
	}
	if c && err != nil {
		r = true
	}
	if d && err != nil {
		s = true
	}
	if e && err != nil {
		t = true
	}
	return p, q, r, s, t, err
}

// The helper has more endings than a summary keeps apart, and still compares the payload first.
// bar:bad compare
func ManyEndings(id string, a, b, c, d, e bool) error {
	n, abs := score(id).Get()
	_, _, _, _, _, err := flags(n, abs.Err(), a, b, c, d, e)
	return err
}

type (
	Score abstaintype.Outcome[int]
	Gap   abstaintype.Abstention

	//abstain:type known=OK
	Reading struct {
		Value int
		OK    bool
	}
	stored Reading
)

// bar:bad compare
func ThroughDefinedType(s Score) bool {
	n, _ := abstaintype.Outcome[int](s).Get()
	return n < 600
}

// bar:good
func DefinedTypeGuarded(s Score) (bool, error) {
	if _, abs := abstaintype.Outcome[int](s).Get(); abs != nil {
		return false, abs.Err()
	}
	n, _ := abstaintype.Outcome[int](s).Get()
	return n < 600, nil
}

func defined(id string) Score { return Score(score(id)) }

// bar:bad arithmetic
func DefinedTypeFromCall(id string) int {
	n, _ := abstaintype.Outcome[int](defined(id)).Get()
	return n + 1
}

// bar:bad substitute
func DefinedAbstention(id string) int {
	n, abs := score(id).Get()
	if gap := (*Gap)(abs); gap != nil {
		return 650
	}
	return n
}

// bar:bad compare
func DeclaredThroughDefinedType(s stored) bool { return Reading(s).Value < 5 }

// bar:good
func DeclaredThroughDefinedTypeGuarded(s stored) (bool, error) {
	r := Reading(s)
	if !r.OK {
		return false, errors.New("no reading")
	}
	return r.Value < 5, nil
}
