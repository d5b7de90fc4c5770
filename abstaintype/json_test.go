package abstaintype_test

import (
	"bytes"
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
)

func encode(t testing.TB, v any) []byte {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode[T any](t testing.TB, data []byte) T {
	t.Helper()
	var v T
	if err := json.Unmarshal(data, &v); err != nil {
		t.Fatalf("decode %.200s: %v", data, err)
	}
	return v
}

func roundTrip[T any](t testing.TB, v T) T {
	t.Helper()
	return decode[T](t, encode(t, v))
}

func checkKnown[T any](t *testing.T, v T, want string) {
	t.Helper()
	equal(t, "encoding", string(encode(t, at.Known(v))), want)
	if got := abstaintest.Known(t, roundTrip(t, at.Known(v))); !reflect.DeepEqual(got, v) {
		t.Errorf("%s came back as %#v", want, got)
	}
}

func TestAKnownValueEncodesAsItself(t *testing.T) {
	checkKnown(t, 0, `0`)
	checkKnown(t, false, `false`)
	checkKnown(t, "$abstention", `"$abstention"`)
	checkKnown(t, []int{}, `[]`)
	checkKnown(t, []string{"a", "$known"}, `["a","$known"]`)
	checkKnown(t, struct{ N int64 }{1<<53 + 1}, `{"N":9007199254740993}`)
	checkKnown(t, *big.NewInt(12), `12`)
}

func TestAKnownValueThatLooksLikeSomethingElseStaysKnown(t *testing.T) {
	checkKnown(t, []int(nil), `["$known",null]`)
	checkKnown(t, (*int)(nil), `["$known",null]`)
	checkKnown(t, []string{"$abstention"}, `["$known",["$abstention"]]`)
	checkKnown(t, []any{"$known", nil}, `["$known",["$known",null]]`)
	checkKnown(t, json.RawMessage(`["\u0024abstention",{}]`), `["$known",["\u0024abstention",{}]]`)
	inner := abstaintest.Known(t, roundTrip(t, at.Known(at.Abstain[int](missing("score")))))
	abstaintest.Abstains(t, inner, at.NotDeterminable)
}

func TestTheRoundTripKeepsTheWholeChain(t *testing.T) {
	origin := at.New("sanctions-hold", "screen", "list").About("<Zoë>\n\"7\"")
	a := at.Join(origin.Through("left"), origin.Through("right"), missing("score"))
	bare := roundTrip(t, a)
	held := abstaintest.Abstains(t, roundTrip(t, at.Abstain[int](a)), a.Class())
	equal(t, "bare record survives", reflect.DeepEqual(bare, a), true)
	equal(t, "record in an outcome survives", reflect.DeepEqual(held, a), true)
}

func TestAClientOfThePlainTypeFailsLoudly(t *testing.T) {
	data := encode(t, at.Abstain[int](missing("score")))
	type account struct{ Balance int }
	for _, client := range []any{
		new(int), new(float64), new(string), new(bool), new(account), new(*account),
		new(map[string]int), new([]int), new([]string), new([]account), new([]byte),
	} {
		if json.Unmarshal(data, client) == nil {
			t.Errorf("an abstention decodes into %T", client)
		}
	}
}

func TestNullAndAMissingFieldAreUnset(t *testing.T) {
	type application struct{ Score at.Outcome[int] }
	shared := abstaintest.Abstains(t, decode[application](t, []byte(`{}`)).Score, at.Unset)
	equal(t, "decoded Unset", abstaintest.Abstains(t, roundTrip(t, application{}).Score, at.Unset), shared)

	reused := application{at.Known(700)}
	equal(t, "error", json.Unmarshal([]byte(`{"Score": null}`), &reused), nil)
	abstaintest.Abstains(t, reused.Score, at.Unset)
}

func TestOmitzeroDropsOnlyUnset(t *testing.T) {
	// encoding/json asks reflect, and knows the option from Go 1.24 on.
	equal(t, "zero outcome", reflect.ValueOf(at.Outcome[int]{}).IsZero(), true)
	equal(t, "known zero", reflect.ValueOf(at.Known(0)).IsZero(), false)
	equal(t, "abstention", reflect.ValueOf(at.Abstain[int](missing("score"))).IsZero(), false)
}

func TestDecodingNeverOverwritesARecord(t *testing.T) {
	_, shared := at.Outcome[int]{}.Get()
	for _, a := range []*at.Abstention{missing("score"), shared, nil} {
		before := a.String()
		equal(t, "refused", a.UnmarshalJSON(encode(t, missing("other"))) != nil, true)
		equal(t, "record", a.String(), before)
	}
}

func TestAPlainValueIsNoAbstention(t *testing.T) {
	for _, data := range []string{`7`, `{}`, `["$known",null]`} {
		equal(t, data+" refused", json.Unmarshal([]byte(data), new(at.Abstention)) != nil, true)
	}
}

// A vector is one test case of the documented format, as an Outcome[any].
type vector struct {
	Name    string
	JSON    json.RawMessage
	Reads   string          // what String gives after decoding
	Refused string          // part of the error
	Encodes json.RawMessage // if it differs from JSON
}

func vectors(t testing.TB) []vector {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "vectors", "v1.json"))
	if err != nil {
		t.Fatal(err)
	}
	return decode[[]vector](t, data)
}

func TestVectors(t *testing.T) {
	for _, v := range vectors(t) {
		t.Run(v.Name, func(t *testing.T) {
			o := at.Known[any]("untouched")
			err := json.Unmarshal(v.JSON, &o)
			if v.Refused != "" {
				if err == nil || !strings.Contains(err.Error(), v.Refused) {
					t.Errorf("error = %v, want %q", err, v.Refused)
				}
				equal(t, "receiver", o.String(), "untouched")
				return
			}
			equal(t, "error", err, nil)
			equal(t, "outcome", o.String(), v.Reads)
			if v.Encodes == nil {
				v.Encodes = v.JSON
			}
			equal(t, "encoding", string(encode(t, o)), string(encode(t, v.Encodes)))
		})
	}
}

// chainOf encodes a chain of n records.
func chainOf(n int) []byte {
	data := []byte(`["$abstention",{"version":1,"chain":[{"id":"1","class":""}`)
	for i := 2; i < n; i++ {
		data = append(data, `,{"id":"`+strconv.Itoa(i)+`","class":"","causes":["`+strconv.Itoa(i-1)+`"]}`...)
	}
	return append(data, `],"id":"last","class":"pending","causes":["`+strconv.Itoa(n-1)+`"]}]`...)
}

func TestTheRecordLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a million records")
	}
	const limit = 1 << 20
	full := new(at.Abstention)
	if err := full.UnmarshalJSON(chainOf(limit)); err != nil {
		t.Fatalf("at the limit: %v", err)
	}
	_, encodeErr := full.Through("one-more").MarshalJSON()
	for _, err := range []error{encodeErr, new(at.Abstention).UnmarshalJSON(chainOf(limit + 1))} {
		if err == nil || !strings.Contains(err.Error(), "more than 1048576 records") {
			t.Errorf("past the limit: %v", err)
		}
	}
}

func TestTheSizeLimit(t *testing.T) {
	data := make([]byte, 512<<20+1) // untouched pages cost nothing
	copy(data, `["$abstention",`)
	if err := new(at.Abstention).UnmarshalJSON(data); err == nil || !strings.Contains(err.Error(), "512 MiB") {
		t.Errorf("error = %v", err)
	}
}

// Whatever decodes must encode, and from then on be a fixed point.
func FuzzDecode(f *testing.F) {
	for _, v := range vectors(f) {
		f.Add([]byte(v.JSON))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var o at.Outcome[any]
		if o.UnmarshalJSON(data) != nil {
			return
		}
		again := roundTrip(t, o)
		_, before := o.Get()
		_, after := again.Get()
		if before.ID() != after.ID() || !bytes.Equal(encode(t, o), encode(t, again)) {
			t.Errorf("%v came back as %v", o, again)
		}
	})
}
