package policy_test

import (
	"context"
	"crypto/ed25519"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

const payloadType = "application/vnd.abstainvet.policy.v1+json"

var (
	key    = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	public = key.Public().(ed25519.PublicKey)
)

func year(y int) time.Time { return time.Date(y, 1, 1, 0, 0, 0, 0, time.UTC) }

func terms(id string, from, until int) policy.Terms {
	return policy.Terms{
		ID: id, From: year(from), Until: year(until), AcceptanceWindow: time.Hour,
		Markers: []string{"hold"}, ReasonTypes: map[string]float64{"late": 2}, MinimumMagnitude: 0.25,
	}
}

func signed(t *testing.T, terms policy.Terms) *policy.Policy {
	t.Helper()
	envelope, err := policy.Sign(terms, key)
	if err != nil {
		t.Fatal(err)
	}
	p, err := policy.Verify(envelope, public)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestVersion1DeclaresItsWindowMarkersAndMinimum(t *testing.T) {
	golden, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	want := terms("house", 2020, 2030)
	p, err := policy.Verify(golden, public)
	if err != nil {
		t.Fatal(err)
	}
	p.Terms().Markers[0], p.Terms().ReasonTypes["late"] = "a copy", 0
	if !reflect.DeepEqual(p.Terms(), want) {
		t.Errorf("terms = %+v, want %+v", p.Terms(), want)
	}
	if envelope, err := policy.Sign(want, key); err != nil || string(envelope) != strings.TrimSpace(string(golden)) {
		t.Errorf("Sign = %s, %v, want %s", envelope, err, golden)
	}
}

func TestAPolicyNeedsATrustedSignature(t *testing.T) {
	stranger := ed25519.NewKeyFromSeed([]byte(strings.Repeat("x", ed25519.SeedSize)))
	envelope, err := policy.Sign(terms("house", 2020, 2030), stranger)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := policy.Verify(envelope, public); err == nil {
		t.Error("a stranger's policy verifies")
	}
}

func TestThePolicyAtTheAssertionTimeApplies(t *testing.T) {
	set := policy.Set{signed(t, terms("new", 2020, 2999)), signed(t, terms("old", 2000, 2010)), signed(t, terms("interim", 2005, 2006)), nil}
	for y, want := range map[int]string{2000: "old", 2005: "interim", 2006: "old", 2020: "new"} {
		if got := abstaintest.Known(t, set.At(year(y))).Terms().ID; got != want {
			t.Errorf("policy in %d = %s, want %s", y, got, want)
		}
	}
	for _, y := range []int{1, 1999, 2010, 2999} {
		abstaintest.Abstains(t, set.At(year(y)), abstaintype.Pending)
	}
}

func TestTwoPoliciesThatBeginTogetherResolveToNeither(t *testing.T) {
	a, b := terms("a", 2020, 2030), terms("b", 2020, 2030)
	abstaintest.Abstains(t, policy.Set{signed(t, a), signed(t, b)}.At(year(2025)), abstaintype.Pending)
	abstaintest.Known(t, policy.Set{signed(t, a), signed(t, a)}.At(year(2025)))
	abstaintest.Known(t, policy.Set{signed(t, a), signed(t, b), signed(t, terms("c", 2021, 2030))}.At(year(2025)))
}

func TestIncompleteTermsAreNotSigned(t *testing.T) {
	for i, c := range []struct {
		spoil func(*policy.Terms)
		cause string
	}{
		{func(p *policy.Terms) { p.MinimumMagnitude = 0 }, "minimum magnitude"},
		{func(p *policy.Terms) { p.MinimumMagnitude = math.NaN() }, "minimum magnitude"},
		{func(p *policy.Terms) { p.ReasonTypes["late"] = 0 }, "below the minimum"},
		{func(p *policy.Terms) { p.ReasonTypes[""] = 1 }, "reason-type"},
		{func(p *policy.Terms) { p.Until = p.From }, "period of force"},
		{func(p *policy.Terms) { p.AcceptanceWindow = 0 }, "acceptance window"},
		{func(p *policy.Terms) { p.Markers[0] = "free text" }, "marker"},
	} {
		spoilt := terms("house", 2020, 2030)
		c.spoil(&spoilt)
		if _, err := policy.Sign(spoilt, key); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("case %d: error = %v, want %q", i, err, c.cause)
		}
	}
}

const withoutMinimum = `{"id":"a","from":"2020-01-01T00:00:00Z","until":"2030-01-01T00:00:00Z","acceptance_window_ns":1`

// verifyPayload stands for a policy that another program signed.
func verifyPayload(payload string) (*policy.Policy, error) {
	envelope, err := dsse.Sign(payloadType, []byte(payload), key)
	if err != nil {
		return nil, err
	}
	return policy.Verify(envelope, public)
}

func TestThereIsNoDefaultMinimum(t *testing.T) {
	for _, rest := range []string{`}`, `,"minimum_magnitude":0}`, `,"minimum_magnitude":null}`, `,"minimum_magnitude":-1}`} {
		if _, err := verifyPayload(withoutMinimum + rest); err == nil || !strings.Contains(err.Error(), "minimum magnitude") {
			t.Errorf("%s: error = %v", rest, err)
		}
	}
	if got, err := new(policy.Policy).Magnitude(context.Background(), nil, policy.Edge{ID: "e1"}); err == nil {
		t.Errorf("an unverified policy gives the magnitude %v", got)
	}
}

func TestAnInquiryOfALaterVersionIsRefused(t *testing.T) {
	if _, err := policy.ParseInquiry([]byte(`{"version":2}`)); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("error = %v", err)
	}
}

func FuzzTerms(f *testing.F) {
	f.Add(withoutMinimum + `,"minimum_magnitude":1,"markers":["a"],"reason_types":{"b":2}}`)
	f.Fuzz(func(t *testing.T, payload string) {
		p, err := verifyPayload(payload)
		if err != nil {
			return
		}
		if p.Terms().MinimumMagnitude <= 0 {
			t.Errorf("accepted %s", payload)
		}
		abstaintest.Known(t, policy.Set{p}.At(p.Terms().From))
	})
}
