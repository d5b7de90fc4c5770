package limits

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

var (
	transient = []error{context.DeadlineExceeded, context.Canceled}
	errLate   = errors.New("late")
)

func unfetched(err error) abstaintype.Outcome[int] {
	return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "fetch", "balance"))
}

// A lost connection ends the loop as the last row does.
// bar:good
func RowsCutShort(rows *sql.Rows) abstaintype.Outcome[int] {
	n := 0
	for rows.Next() {
		n++
	}
	return abstaintype.Known(n)
}

// Each error in the list says that no answer came.
// bar:good
func OutageInList(ctx context.Context, b desk.Bank, id string) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, id)
	if slices.ContainsFunc(transient, func(e error) bool { return errors.Is(err, e) }) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return unfetched(err)
	}
	return abstaintype.Known(n)
}

// The cause stands for the deadline.
// bar:good
func OutageAsCause(ctx context.Context, b desk.Bank, id string) abstaintype.Outcome[int] {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Second, errLate)
	defer cancel()
	n, err := b.Fetch(ctx, id)
	if errors.Is(err, errLate) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return unfetched(err)
	}
	return abstaintype.Known(n)
}

// A Default answers when the bank does not.
type Default interface {
	Balance() abstaintype.Outcome[int]
}

type emptyAccount struct{}

func (emptyAccount) Balance() abstaintype.Outcome[int] { return abstaintype.Known(0) }

var defaults Default = emptyAccount{}

// The only target of the call makes a Known of nothing.
// bar:good
func KnownBehindInterface(ctx context.Context, b desk.Bank, id string) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, id)
	if err != nil {
		return defaults.Balance()
	}
	return abstaintype.Known(n)
}

// A Status says whether an applicant has been scored.
type Status int

const (
	Held Status = iota //abstain:sentinel
	Scored
)

// A Result has a Score whatever its Status is.
type Result struct {
	Status Status
	Score  int
}

// The 650 is made up.
// bar:good
func DefaultBesideSentinel(b desk.Bureau, id string) Result {
	score, abs := b.Score(id).Get()
	if abs != nil {
		log.Print(abs)
		return Result{Status: Held, Score: 650}
	}
	return Result{Status: Scored, Score: score}
}
