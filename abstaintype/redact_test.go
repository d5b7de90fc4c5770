package abstaintype_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

// privateChain has a subject and a reason at each end of a diamond.
func privateChain() *at.Abstention {
	origin := at.Wrap(errors.New("password s3cret"), at.NotDeterminable, "bureau", "score").About("ada")
	joined := at.Join(origin.Through("limit"), origin.Through("price"))
	return at.Wrap(fmt.Errorf("token t0ken: %w", joined.Err()), at.Pending, "offer", "terms").About("ada")
}

func TestRedactKeepsTheChainAndItsIDs(t *testing.T) {
	whole := privateChain()
	public := whole.Redact()
	wholeJSON, _ := json.Marshal(whole)
	publicJSON, _ := json.Marshal(public)
	equal(t, "JSON", string(publicJSON), strings.ReplaceAll(string(wholeJSON), `"subject":"ada",`, ""))
	equal(t, "reason", public.Reason(), nil)
	equal(t, "the origin's reason", public.Origins()[0].Reason(), nil)
	equal(t, "the original's subject", whole.Origins()[0].Subject(), "ada")
}

func TestRedactOptions(t *testing.T) {
	whole := privateChain()
	trusted := whole.Redact(at.KeepSubjects)
	equal(t, "origin", label(trusted.Origins()[0]), "not-determinable/bureau/score/ada")
	equal(t, "reason", trusted.Reason(), nil)

	bare := whole.Redact(at.OmitCauses)
	equal(t, "record", label(bare), "pending/offer/terms/")
	equal(t, "id", bare.ID(), whole.ID())
	equal(t, "causes", len(bare.Causes()), 0)
	equal(t, "both", label(whole.Redact(at.OmitCauses, at.KeepSubjects)), "pending/offer/terms/ada")
}

func TestOmittingCausesDoesNotHideAnUnknown(t *testing.T) {
	a := at.New(at.Pending, "order", "payment", at.New(at.Unknown, "pay", "response"))
	equal(t, "class", a.Redact(at.OmitCauses).Class(), at.Unknown)
}

func TestRedactKeepsRecordsThatShareAnIDApart(t *testing.T) {
	withClass := func(class string) *at.Abstention {
		return decode[*at.Abstention](t, []byte(`["$abstention", {"version": 1, "id": "a", "class": "`+class+`"}]`))
	}
	public := at.Join(withClass("unknown"), withClass("pending")).Redact()
	equal(t, "origins", len(public.Origins()), 2)
}

func TestRedactingNilAndZero(t *testing.T) {
	var none *at.Abstention
	equal(t, "nil", none.Redact(), nil)
	equal(t, "zero", new(at.Abstention).Redact().Class(), at.Unset)
	equal(t, "nil's log", len(none.LogValueWithReasons().Group()), 0)
}

func ExampleAbstention_LogValueWithReasons() {
	varying := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == "time" || a.Key == "id" {
			return slog.Attr{}
		}
		return a
	}
	log := slog.New(slog.NewJSONHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: varying}))

	abs := at.Wrap(errors.New("connection refused"), at.NotDeterminable, "bureau", "score").Through("offer")
	log.Warn("held", "abstention", abs)
	log.Warn("held", "abstention", abs.LogValueWithReasons())
	// Output:
	// {"level":"WARN","msg":"held","abstention":{"class":"not-determinable","stage":"offer","input":"score","origins":["not-determinable at bureau without score"]}}
	// {"level":"WARN","msg":"held","abstention":{"class":"not-determinable","stage":"offer","input":"score","origins":["not-determinable at bureau without score"],"reasons":["bureau: connection refused"]}}
}
