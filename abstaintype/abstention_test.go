package abstaintype_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
)

func missing(input string) *at.Abstention { return at.New(at.NotDeterminable, "fetch", input) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// label is the part of a record that a caller chooses.
func label(a *at.Abstention) string {
	return strings.Join([]string{string(a.Class()), a.Stage(), a.Input(), a.Subject()}, "/")
}

func TestNewRecordsWhatWasMissingAndWhen(t *testing.T) {
	before := time.Now()
	cause := missing("score")
	a := at.New(at.Pending, "underwrite", "rating", nil, cause, nil)
	equal(t, "record", label(a), "pending/underwrite/rating/")
	equal(t, "causes are [cause]", slices.Equal(a.Causes(), []*at.Abstention{cause}), true)
	equal(t, "made just now", !a.Time().Before(before) && !a.Time().After(time.Now()), true)
	equal(t, "shares its ID", a.ID() == cause.ID(), false)
}

func TestARecordCannotBeChangedThroughItsSlices(t *testing.T) {
	causes := []*at.Abstention{missing("score")}
	a := at.New(at.Pending, "underwrite", "rating", causes...)
	causes[0] = missing("other")
	a.Causes()[0] = missing("other")
	a.Origins()[0] = missing("other")
	abstaintest.Missing(t, a, "score")
}

func TestAnAbstentionIsNotAnError(t *testing.T) {
	_, isError := any(missing("score")).(error)
	equal(t, "is an error", isError, false)
}

func TestAboutCopiesWithASubjectAndANewID(t *testing.T) {
	reason := missing("score").Err()
	a := at.Wrap(reason, at.Pending, "underwrite", "rating")
	b := a.About("customer-7")
	equal(t, "original", label(a), "pending/underwrite/rating/")
	equal(t, "copy", label(b), "pending/underwrite/rating/customer-7")
	equal(t, "time", b.Time(), a.Time())
	equal(t, "reason", b.Reason(), reason)
	equal(t, "shares its ID", a.ID() == b.ID(), false)
	abstaintest.Missing(t, b, "score")
}

func TestThroughAddsALink(t *testing.T) {
	a := missing("score").About("customer-7")
	b := a.Through("underwrite")
	equal(t, "link", label(b), "not-determinable/underwrite/score/customer-7")
	equal(t, "causes are [a]", slices.Equal(b.Causes(), []*at.Abstention{a}), true)
}

func TestHasLooksThroughTheWholeChain(t *testing.T) {
	a := at.New(at.Pending, "settle", "receipt", at.New(at.Unknown, "pay", "response").Through("book"))
	equal(t, "Has(Pending)", a.Has(at.Pending), true)
	equal(t, "Has(Unknown)", a.Has(at.Unknown), true)
	equal(t, "Has(Unset)", a.Has(at.Unset), false)
}

func TestJoinOfNoneOrOne(t *testing.T) {
	a := missing("score")
	equal(t, "Join()", at.Join(), nil)
	equal(t, "Join(nil, nil)", at.Join(nil, nil), nil)
	equal(t, "Join(nil, a, a)", at.Join(nil, a, a), a)
	equal(t, "Join(a, decoded a)", at.Join(a, roundTrip(t, a)), a)
}

func TestJoinKeepsWhatAgreesInAnyOrder(t *testing.T) {
	score := at.New(at.Pending, "fetch", "score").About("c1")
	income := at.New(at.Pending, "fetch", "income").About("c1")
	peer := at.New(at.NonExecution, "route", "score").About("c2")
	money := at.New(at.Unknown, "pay", "response")
	for want, members := range map[string][]*at.Abstention{
		"pending/fetch//c1":        {score, income},
		"not-determinable//score/": {score, peer},
		"unknown///":               {score, money, peer},
	} {
		for range members {
			members = append(members[1:], members[0])
			joined := at.Join(members...)
			equal(t, "join", label(joined), want)
			equal(t, "causes are the members", slices.Equal(joined.Causes(), members), true)
		}
	}
}

func TestWrapKeepsTheReasonButErrHidesIt(t *testing.T) {
	equal(t, "Wrap(nil)", at.Wrap(nil, at.Unknown, "pay", "response"), nil)
	a := at.Wrap(context.DeadlineExceeded, at.Unknown, "pay", "response")
	equal(t, "reason", a.Reason(), context.DeadlineExceeded)
	equal(t, "Err is a timeout", errors.Is(a.Err(), context.DeadlineExceeded), false)
	equal(t, "Err is itself", errors.Is(a.Err(), a.Err()), true)
}

// opaqueError shows its contents to errors.As only, as some multi-error packages do.
type opaqueError struct{ inner error }

func (e opaqueError) Error() string      { return "opaque" }
func (e opaqueError) As(target any) bool { return errors.As(e.inner, target) }

func TestEveryAbstentionInAnErrorTreeIsFound(t *testing.T) {
	score, income, age := missing("score"), missing("income"), missing("age")
	plain := errors.New("disk full")
	tree := errors.Join(fmt.Errorf("a: %w", score.Err()), plain,
		fmt.Errorf("%w, %w", income.Err(), score.Err()), opaqueError{age.Err()})

	abstaintest.Missing(t, at.FromError(tree), "score", "income", "age")
	causes := at.Wrap(tree, at.Pending, "batch", "members").Causes()
	equal(t, "causes in order", slices.Equal(causes, []*at.Abstention{score, income, age}), true)
	equal(t, "FromError of one", at.FromError(fmt.Errorf("a: %w", score.Err())), score)
	equal(t, "FromError of a plain error", at.FromError(plain), nil)
	equal(t, "FromError(nil)", at.FromError(nil), nil)
}

func TestNilIsSafe(t *testing.T) {
	var a *at.Abstention
	equal(t, "record", label(a)+a.ID(), "///")
	equal(t, "time", a.Time(), time.Time{})
	equal(t, "Reason", a.Reason(), nil)
	equal(t, "Err", a.Err(), nil)
	equal(t, "links", len(a.Causes())+len(a.Origins()), 0)
	equal(t, "Has", a.Has(""), false)
	equal(t, "About", a.About("x"), nil)
	equal(t, "Through", a.Through("x"), nil)
	equal(t, "String", a.String(), "<nil>")
	equal(t, "log", logged(a), `{}`)
	data, err := a.MarshalJSON()
	equal(t, "JSON", string(data), "null")
	equal(t, "JSON error", err, nil)
}

func TestTheZeroAbstentionIsUnsetForGood(t *testing.T) {
	blank := new(at.Abstention)
	equal(t, "class", blank.Class(), at.Unset)
	next := blank.Through("decide")
	if err := json.Unmarshal(encode(t, missing("score")), blank); err != nil {
		t.Fatal(err)
	}
	equal(t, "class of the earlier cause", next.Causes()[0].Class(), at.Unset)
}

func TestDeepAndSharedChainsCostOneVisitARecord(t *testing.T) {
	deep, shared := missing("score"), missing("score")
	for range 100_000 {
		deep = deep.Through("relay")
	}
	for range 200 { // 2^200 paths: only a linear walk returns
		shared = at.Join(shared.Through("left"), shared.Through("right"))
	}
	for _, a := range []*at.Abstention{deep, shared} {
		abstaintest.Missing(t, a, "score")
		abstaintest.Missing(t, roundTrip(t, a), "score")
		equal(t, "Has(Unknown)", a.Has(at.Unknown), false)
		for _, text := range []string{a.String(), a.Err().Error(), logged(a)} {
			equal(t, "origins named", strings.Count(text, "at fetch without score"), 1)
		}
	}
}

// logged returns what a JSON handler writes for v, without the varying keys.
func logged(v any) string {
	var out strings.Builder
	drop := func(_ []string, a slog.Attr) slog.Attr {
		if slices.Contains([]string{"time", "level", "msg", "id"}, a.Key) {
			return slog.Attr{}
		}
		return a
	}
	slog.New(slog.NewJSONHandler(&out, &slog.HandlerOptions{ReplaceAttr: drop})).Info("", "v", v)
	return strings.TrimSpace(out.String())
}

type secret string

func (secret) LogValue() slog.Value { return slog.StringValue("redacted") }

func TestLogging(t *testing.T) {
	equal(t, "known", logged(at.Known(7)), `{"v":7}`)
	equal(t, "secret", logged(at.Known(secret("hunter2"))), `{"v":"redacted"}`)
	equal(t, "abstention", logged(at.Abstain[int](missing("score").Through("decide").About("c1"))),
		`{"v":{"class":"not-determinable","stage":"decide","input":"score","subject":"c1",`+
			`"origins":["not-determinable at fetch without score"]}}`)
}

func TestTheReasonIsNeverWrittenOut(t *testing.T) {
	a := at.Wrap(errors.New("password hunter2"), at.Unknown, "pay", "response")
	for _, text := range []string{a.String(), a.Err().Error(), logged(a), string(encode(t, a))} {
		equal(t, "leaks in "+text, strings.Contains(text, "hunter2"), false)
	}
}
