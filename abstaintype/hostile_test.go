package abstaintype_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

type tokenError struct{ URL string }

func (e tokenError) Error() string { return "no answer from " + e.URL }

func TestNoVerbPrintsTheReason(t *testing.T) {
	a := at.Wrap(tokenError{"https://bank.example/pay?token=s3cret"}, at.Unknown, "pay", "response")
	type private struct {
		a   *at.Abstention
		err error
	}
	for _, v := range []any{a, a.Through("order"), a.Err(), at.Abstain[int](a), private{a, a.Err()}, []*at.Abstention{a}} {
		for _, verb := range strings.Fields("%v %+v %#v %s %q %d %t %e %c %p") {
			if text := fmt.Sprintf(verb, v); strings.Contains(text, "s3cret") {
				t.Errorf("%s of %T shows the token: %s", verb, v, text)
			}
		}
	}
}

func TestRecordsThatOnlyShareAnIDStayDistinct(t *testing.T) {
	document := func(members string) *at.Abstention {
		return decode[*at.Abstention](t, []byte(`["$abstention", {"version": 1, `+members+`}]`))
	}
	causedBy := func(id, class string) *at.Abstention {
		return document(`"id": "` + id + `", "class": "pending", "causes": ["b"], "chain": [{"id": "b", "class": "` + class + `"}]`)
	}
	inFlight := document(`"id": "a", "class": "unknown"`)
	for name, c := range map[string]struct {
		joined  *at.Abstention
		origins int
	}{
		"in their class":         {at.Join(document(`"id": "a", "class": "pending"`), inFlight), 2},
		"in their subject":       {at.Join(document(`"id": "a", "class": "unknown", "subject": "p2"`), inFlight), 2},
		"in their causes":        {at.Join(causedBy("a", "pending"), causedBy("a", "unknown")), 2},
		"deep in their chains":   {at.Join(causedBy("x", "pending"), causedBy("y", "unknown")), 2},
		"beside the spare name":  {at.Join(document(`"id": "a", "class": "pending"`), inFlight, document(`"id": "a~2", "class": "pending"`)), 3},
		"with a copy among them": {at.Join(causedBy("a", "pending"), causedBy("a", "unknown"), causedBy("a", "pending")), 2},
	} {
		for _, a := range []*at.Abstention{c.joined, roundTrip(t, c.joined)} {
			equal(t, name+": has Unknown", a.Has(at.Unknown), true)
			equal(t, name+": origins", len(a.Origins()), c.origins)
			equal(t, name+": id", a.ID(), c.joined.ID())
		}
	}
}

func TestARecordAndItsDecodedCopyAreOne(t *testing.T) {
	a := at.New(at.Unknown, "pay", "response").About("not UTF-8: \xff\xfe").Through("order")
	equal(t, "join", at.Join(a, roundTrip(t, a), roundTrip(t, a)), a)
	equal(t, "origins", len(at.Join(a.Through("left"), roundTrip(t, a).Through("right")).Origins()), 1)
}

func TestALongListIsRefusedCheaply(t *testing.T) {
	if testing.Short() {
		t.Skip("builds documents of 30 MiB")
	}
	var unconnected strings.Builder
	for i := range 1 << 20 {
		unconnected.WriteString(`{"id":"` + strconv.Itoa(i) + `","class":""},`)
	}
	for name, members := range map[string]string{
		"causes":            `"causes":[` + strings.Repeat(`"",`, 10<<20) + `""]`,
		"causes in a chain": `"chain":[{"id":"b","class":"","causes":[` + strings.Repeat(`"",`, 10<<20) + `""]}]`,
		"one cause, often":  `"chain":[{"id":"b","class":""}],"causes":[` + strings.Repeat(`"b",`, 7<<20) + `"b"]`,
		"records":           `"chain":[` + unconnected.String() + `{"id":"b","class":""}]`,
	} {
		document := []byte(`["$abstention",{"version":1,"id":"a","class":"pending",` + members + `}]`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := json.Unmarshal(document, new(at.Abstention))
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || spent > 512 {
			t.Errorf("%s: allocated %d MiB, with error %v", name, spent, err)
		}
	}
}
