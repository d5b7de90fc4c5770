package storagetest

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

func rekey(agent *attest.Agent, key string) {
	agent.Key = keyOf(key)
	agent.Credential = must(attest.Issue(attest.Credential{Agent: "bob", Key: publicKeyOf(key), Until: year(2999)}, keyOf("authority")))
}

func reset(from, to string, issued int, signer string) []byte {
	return must(attest.IssueReset(attest.Reset{
		Agent: "bob", Key: publicKeyOf(to), Retired: []ed25519.PublicKey{publicKeyOf(from)}, IssuedAt: year(issued),
	}, keyOf(signer)))
}

func TestAResetLetsAForkedChainStartAnew(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		lost, r := pair(t, d)
		ok(t, r.Admit(ctx, must(lost.Withhold(ctx, holding("settle")))))
		restored := bob(t, newDatabase(t, d.Driver))
		rekey(restored, "new")
		release := must(restored.Withhold(ctx, holding()))
		failsAt(t, r.Admit(ctx, release), attest.ElementEpoch)

		mentions(t, r.Reset(ctx, reset("bob", "new", 2025, "bob")), "no trusted key")
		ok(t, r.Reset(ctx, reset("bob", "new", 2025, "authority")))
		equal(t, "recorded", lastRecord(r.Log).Kind, attest.KindReset)
		equal(t, "epoch", must(r.Epoch(ctx, "bob")), 0)
		abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority)

		failsAt(t, r.Admit(ctx, must(lost.Withhold(ctx, holding()))), attest.ElementCredential)
		rekey(lost, "unnamed")
		failsAt(t, r.Admit(ctx, must(lost.Withhold(ctx, holding()))), attest.ElementCredential)
		ok(t, receiver(t, d).Admit(ctx, release))
		ok(t, r.CheckDispatch(ctx, "bob", "settle"))

		ok(t, r.Admit(ctx, must(restored.Withhold(ctx, holding("refund")))))
		ok(t, r.Reset(ctx, reset("bob", "new", 2025, "authority"))) // a replay
		failsAt(t, r.Admit(ctx, release), attest.ElementEpoch)
		mentions(t, r.Reset(ctx, reset("new", "newer", 2024, "authority")), "no later than")
		mentions(t, r.Reset(ctx, reset("new", "bob", 2026, "authority")), "was retired")

		rekey(restored, "bob") // in sequence, and with a fresh credential
		failsAt(t, r.Admit(ctx, must(restored.Withhold(ctx, holding()))), attest.ElementCredential)
		equal(t, "peers", fmt.Sprint(must(r.Peers(ctx))), "[{bob non-determination {[refund] input-unavailable hold}}]")
	})
}

func TestTheAbstentionCarriesTheAttestation(t *testing.T) {
	fresh, old := newDatabase(t, sqliteDriver), newDatabase(t, sqliteDriver)
	ok(t, receiver(t, fresh).Admit(ctx, must(bob(t, fresh).Withhold(ctx, holding("settle", "refund")))))
	restoreGolden(t, old)
	for actions, d := range map[string]database{"[refund settle]": fresh, "[settle]": old} {
		abs := at.FromError(receiver(t, d).CheckDispatch(ctx, "bob", "settle"))
		relayed := new(at.Abstention)
		ok(t, json.Unmarshal(must(json.Marshal(abs.Through("route"))), relayed))
		equal(t, "carried", fmt.Sprint(attest.Carried(at.Join(abs, relayed))), "[{bob non-determination {"+actions+" input-unavailable hold}}]")
	}
	equal(t, "in no abstention", len(attest.Carried(nil)), 0)
}

func TestNothingUnsignedIsKeptUnderThePeersName(t *testing.T) {
	const gossip = "alice cheats her customers"
	agent, r := pair(t, newDatabase(t, sqliteDriver))
	var sent [][]byte
	for _, add := range [][2]string{
		{`{"version"`, `{"remark":"` + gossip + `","version"`},
		{`{"version"`, `{"credential":"` + gossip + `","version"`},
		{`{"payloadType"`, `{"remark":"` + gossip + `","payloadType"`},
		{`{"sig"`, `{"keyid":"` + gossip + `","sig"`},
		{`"signatures":[`, `"signatures":[{"sig":"` + base64.StdEncoding.EncodeToString([]byte(gossip)) + `"},`},
	} {
		message := must(agent.Withhold(ctx, holding("settle")))
		sent = append(sent, message, message)
		tampered := bytes.ReplaceAll(message, []byte(add[0]), []byte(add[1]))
		ok(t, r.Admit(ctx, tampered))
		failsAt(t, r.Admit(ctx, tampered), attest.ElementEpoch)
	}
	for entry, err := range r.Log.All(ctx) {
		ok(t, err)
		var kept struct{ Message []byte }
		ok(t, json.Unmarshal(entry.Data, &kept))
		equal(t, "message", string(kept.Message), string(sent[entry.Seq-1]))
	}

	next := must(agent.Withhold(ctx, holding()))
	for _, member := range []string{"basis", "BASIS", "baſis"} {
		payload := strings.Replace(string(must(json.Marshal(payloadOf(next)))), "{", `{"`+member+`":"`+gossip+`",`, 1)
		failsAt(t, r.Admit(ctx, replaced(next, "attestation", must(dsse.Sign(attestationType, []byte(payload), keyOf("bob"))))), attest.ElementPayload)
	}
	failsAt(t, r.Admit(ctx, altered(next, "bob", "continuity", gossip)), attest.ElementPayload)
}

func TestTheRuntimesKindsAreRefused(t *testing.T) {
	log := newDatabase(t, sqliteDriver).log(t)
	for _, kind := range []string{attest.KindReceived, attest.KindEmitted, "policy.acceptance", "effect.change"} {
		mentions(t, errOf(log.Append(ctx, lineage.Entry{Kind: kind})), "belongs to the runtime")
		mentions(t, errOf(log.AppendAfter(ctx, 0, lineage.Entry{Kind: kind})), "belongs to the runtime")
	}
	must(log.Append(ctx, lineage.Entry{Kind: "effect.note"}))
}
