package storagetest

import (
	"crypto/ed25519"
	"crypto/sha256"
	"strings"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

// keyOf derives a key from a name, so that the golden files stay verifiable.
func keyOf(name string) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(name))
	return ed25519.NewKeyFromSeed(seed[:])
}

func publicKeyOf(name string) ed25519.PublicKey { return keyOf(name).Public().(ed25519.PublicKey) }

func year(y int) time.Time { return time.Date(y, 1, 1, 0, 0, 0, 0, time.UTC) }

func policyFor(from, until int) *policy.Policy {
	return must(policy.Verify(must(policy.Sign(policy.Terms{
		ID: "house", From: year(from), Until: year(until), AcceptanceWindow: time.Hour, Markers: []string{"hold"},
		ReasonTypes: map[string]float64{"late": 2}, MinimumMagnitude: 0.25,
	}, keyOf("authority"))), publicKeyOf("authority")))
}

func TestWithoutAPolicyTheArtifactIsPendingWithAnInquiry(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		log, current := d.log(t), policy.Set{policyFor(2020, 2999)}
		_, err := current.Resolve(ctx, log, policy.Artifact{ID: "claim-1", AssertedAt: year(2015), Data: []byte("late")})
		pending := abstaintest.Carries(t, err, at.Pending)

		record := must(d.log(t).Last(ctx, policy.KindInquiry, "claim-1"))
		equal(t, "recorded abstention", record.Abstention.ID(), pending.ID())
		inquiry := must(policy.ParseInquiry(record.Data))
		equal(t, "wants", inquiry.Wants, "policy-in-force")
		equal(t, "artifact", string(inquiry.Artifact.Data), "late")

		expired := policyFor(2010, 2020)
		equal(t, "policy once supplied", must(append(current, expired).Resolve(ctx, log, inquiry.Artifact)), expired)
		equal(t, "entries", kinds(t, log), policy.KindInquiry)
	})
}

func TestAnUnresolvedReasonTypeGetsTheRecordedMinimum(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		log, p := d.log(t), policyFor(2020, 2999)
		equal(t, "declared magnitude", must(p.Magnitude(ctx, log, policy.Edge{ID: "e1", ReasonType: "late"})), 2)
		equal(t, "entries", kinds(t, log), "")

		for _, reason := range []string{"", "unheard-of"} {
			edge := policy.Edge{ID: "edge-" + reason, From: "a", To: "b", ReasonType: reason}
			equal(t, "magnitude", must(p.Magnitude(ctx, log, edge)), 0.25)
			use := must(log.Last(ctx, policy.KindMinimum, edge.ID))
			abstaintest.Missing(t, use.Abstention, "reason-type")
			equal(t, "records the magnitude", strings.Contains(string(use.Data), `"magnitude":0.25`), true)
		}
	})
}

func TestThereIsNoMinimumWithoutItsRecord(t *testing.T) {
	db := newDatabase(t, sqliteDriver).open(t)
	log := must(lineage.Open(ctx, db))
	ok(t, db.Close())
	_, err := policyFor(2020, 2999).Magnitude(ctx, log, policy.Edge{ID: "e1"})
	abstaintest.Carries(t, err, at.NotDeterminable)
	mentions(t, err, "database is closed")
}
