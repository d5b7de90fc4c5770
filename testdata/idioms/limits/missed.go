package limits

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"reflect"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
	"idioms/support/letters"
)

// The adverse method is called by name.
// bar:good
func AdverseByReflection(b desk.Bureau, r desk.Registry, id string) error {
	if _, abs := b.Score(id).Get(); abs != nil {
		reflect.ValueOf(r).MethodByName("Suspend").Call([]reflect.Value{reflect.ValueOf(id)})
		return abs.Err()
	}
	return nil
}

// The deferred closure counts any error as a failure.
// bar:good
func DeferredResultOfHelper(b desk.Bureau, r desk.Registry, a *Account) (err error) {
	defer a.track(&err)()
	return desk.RefreshScore(b, r, "id")
}

// Close calls Reject, but in another package.
// bar:good
//
//abstain:forecloses letters.Reject
func ForeclosedInAnotherPackage(b desk.Bureau, id string) error {
	if _, abs := b.Score(id).Get(); abs != nil {
		letters.Close(id)
		return abs.Err()
	}
	return nil
}

// The elements of the second loop are the operations that the first left unknown.
// bar:good
func SecondPass(ctx context.Context, b desk.Bank, payments []desk.Payment) {
	var failed []desk.Payment
	for _, p := range payments {
		if b.Send(ctx, p) != nil {
			failed = append(failed, p)
		}
	}
	for _, p := range failed {
		log.Print(b.Send(ctx, p))
	}
}

// The caller may have built both payments for one invoice.
// bar:good
func SameOperationInTwoParameters(ctx context.Context, b desk.Bank, byCard, byTransfer desk.Payment) error {
	if b.Send(ctx, byCard) != nil {
		return b.Send(ctx, byTransfer)
	}
	return nil
}

// It sends again when the reconciler says that the payment did settle.
// bar:good
func ReconcilerMisread(ctx context.Context, b desk.Bank, p desk.Payment) error {
	if b.Send(ctx, p) == nil {
		return nil
	}
	settled, abs := b.Settled(ctx, p.ID).Get()
	if abs != nil {
		return abs.Err()
	}
	if settled {
		return b.Send(ctx, p)
	}
	return nil
}

// The queue will deliver the payment again.
// bar:good
func Requeued(ctx context.Context, b desk.Bank, q Queue, p desk.Payment) error {
	err := b.Send(ctx, p)
	if err != nil {
		q.Push(p)
	}
	return err
}

// The outcome comes back from the file as a plain number.
// bar:good
func ThroughFile(b desk.Bureau, path string) (int, error) {
	data, err := json.Marshal(b.Score("id"))
	if err != nil {
		return 0, err
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return 0, err
	}
	stored, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var score int
	_ = json.Unmarshal(stored, &score)
	return score, nil
}

// An account whose score is missing loses its bonus.
// bar:good
func CreditOnlyWhenKnown(b desk.Bureau, a *Account) error {
	if _, abs := b.Score("id").Get(); abs != nil {
		return abs.Err()
	}
	a.Bonus++
	return nil
}

// The limit stays 0 when the score is missing.
// bar:good
func DefaultStoredFirst(b desk.Bureau, a *Account) error {
	a.Limit = 0
	score, abs := b.Score("id").Get()
	if abs != nil {
		return abs.Err()
	}
	a.Limit = 10 * score
	return nil
}

// A missing flag lets the request pass.
// bar:good
func EnforcerFailsOpen(b desk.Bureau, id string) {
	flagged, abs := b.Flag(id).Get()
	if abs != nil {
		log.Print(abs)
		return
	}
	if flagged {
		panic("refused")
	}
}

// An id that is not in the map scores 0.
// bar:good
func LookupMiss(scores map[string]int, id string) abstaintype.Outcome[int] {
	return abstaintype.Known(scores[id])
}

// A missing account has the limit 0.
// bar:good
func NilPointer(a *Account) abstaintype.Outcome[int] {
	if a == nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(a.Limit)
}

// The callee panics with the abstention, and this returns 0.
// bar:good
func RecoveredByCaller(b desk.Bureau, id string) int {
	defer func() { _ = recover() }()
	return mustScore(b, id)
}

// If alias is the account's own rating, Gap is nil although the score is missing.
// bar:good
func WriteThroughAlias(b desk.Bureau, a *Account, alias *Rating) error {
	a.Rating.Points, a.Rating.Gap = b.Score("id").Get()
	alias.Gap = nil
	if a.Rating.Gap != nil {
		return a.Rating.Gap.Err()
	}
	fmt.Println(a.Rating.Points)
	return nil
}

// The abstention is only logged, and the return after the test does not carry it.
// bar:good
func SameResultOnBothPaths(b desk.Bureau, limit int) abstaintype.Outcome[int] {
	if _, abs := b.Score("id").Get(); abs != nil {
		log.Print(abs)
		return abstaintype.Known(limit)
	}
	return abstaintype.Known(limit)
}
