package storagetest

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

const attestationType = "application/vnd.abstainvet.attestation.v1+json"

func credential(agent, authority string, from, until int) []byte {
	return must(attest.Issue(attest.Credential{Agent: agent, Key: publicKeyOf(agent), From: year(from), Until: year(until)}, keyOf(authority)))
}

// bob is the agent that withholds.
func bob(t testing.TB, d database) *attest.Agent {
	return &attest.Agent{Name: "bob", Key: keyOf("bob"), Credential: credential("bob", "authority", 2020, 2999), Log: d.log(t)}
}

func receiver(t testing.TB, d database) *attest.Receiver {
	return &attest.Receiver{Log: d.log(t), Authorities: []ed25519.PublicKey{publicKeyOf("authority")}, Policies: policy.Set{policyFor(2020, 2999)}}
}

// pair gives the agent a database of its own, as it would have on another machine.
func pair(t *testing.T, d database) (*attest.Agent, *attest.Receiver) {
	return bob(t, newDatabase(t, d.Driver)), receiver(t, d)
}

func holding(actions ...attest.Action) attest.Withholding {
	return attest.Withholding{Actions: actions, Basis: attest.InputUnavailable, Marker: "hold"}
}

func succeed(context.Context) error { return nil }

func payloadOf(message []byte) map[string]any {
	var m struct{ Attestation struct{ Payload []byte } }
	var payload map[string]any
	if err := errors.Join(json.Unmarshal(message, &m), json.Unmarshal(m.Attestation.Payload, &payload)); err != nil {
		panic(err)
	}
	return payload
}

// altered returns the message with one member of its payload changed, and signed anew.
func altered(message []byte, signer, member string, value any) []byte {
	payload := payloadOf(message)
	payload[member] = value
	return replaced(message, "attestation", must(dsse.Sign(attestationType, must(json.Marshal(payload)), keyOf(signer))))
}

func replaced(message []byte, part string, with []byte) []byte {
	var m map[string]json.RawMessage
	if err := json.Unmarshal(message, &m); err != nil {
		panic(err)
	}
	m[part] = with
	return must(json.Marshal(m))
}

func failsAt(t *testing.T, err error, element attest.Element) {
	t.Helper()
	if failure, found := errors.AsType[*attest.UnverifiedError](err); !found || failure.Element != element {
		t.Errorf("error = %v, want the %s to fail", err, element)
	}
	mentions(t, err, "not admitted: "+string(element))
	equal(t, "carries an abstention", at.FromError(err) != nil, true)
}

func TestAnAgentAttestsOnlyOnceItHasStoppedExecuting(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent := bob(t, d)
		withheld := make(chan error)
		ok(t, agent.Execute(ctx, "settle", func(context.Context) error {
			impatient, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
			defer cancel()
			mentions(t, errOf(agent.Withhold(impatient, holding("settle"))), "still executing")

			go func() { withheld <- errOf(agent.Withhold(ctx, holding("settle"))) }()
			for agent.Execute(ctx, "settle", succeed) == nil { // until the gate has closed
				time.Sleep(time.Millisecond)
			}
			is(t, errOf(agent.Log.Last(ctx, attest.KindEmitted, "bob")), lineage.ErrNotFound)
			return nil
		}))
		ok(t, <-withheld)

		restarted := bob(t, d)
		abstaintest.Carries(t, restarted.Execute(ctx, "settle", func(context.Context) error { panic("executed") }), at.NonExecution)
		ok(t, restarted.Execute(ctx, "quote", succeed))
	})
}

func TestThePayloadIsEnumeratedAndItsEpochComesFromTheLineage(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent := bob(t, d)
		head := appendNotes(agent.Log, 3)
		payload := payloadOf(must(agent.Withhold(ctx, holding("settle", "refund", "settle"))))
		delete(payload, "asserted_at")
		equal(t, "payload", fmt.Sprint(payload), fmt.Sprint(map[string]any{
			"agent": "bob", "actions": []string{"refund", "settle"}, "basis": "input-unavailable", "marker": "hold",
			"designation": "non-determination", "epoch": 4, "lineage_head": head.Hash, "previous_epoch": 0, "continuity": "",
		}))

		const gossip = "alice cheats"
		for _, w := range []attest.Withholding{holding(gossip), {Basis: gossip, Marker: "hold"}, {Basis: attest.OperatorOrder, Marker: gossip}} {
			mentions(t, errOf(agent.Withhold(ctx, w)), gossip)
		}
	})
}

func TestEmissionNeedsNoReceiver(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent := bob(t, d)
		message := must(agent.Withhold(ctx, holding("settle")))
		equal(t, "entries", kinds(t, agent.Log), attest.KindEmitted)
		equal(t, "message after a restart", string(must(bob(t, d).Since(ctx, 0))[0]), string(message))
		abstaintest.Carries(t, agent.Execute(ctx, "settle", succeed), at.NonExecution)

		must(agent.Withhold(ctx, holding()))
		ok(t, agent.Execute(ctx, "settle", succeed))
	})
}

func TestAnAdmittedAttestationIsCarriedAsNonExecution(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		message := must(agent.Withhold(ctx, holding("settle")))
		ok(t, r.Admit(ctx, message))

		record := must(r.Log.Last(ctx, attest.KindReceived, "bob"))
		equal(t, "class", record.Abstention.Class(), at.NonExecution)
		var kept struct{ Message []byte }
		ok(t, json.Unmarshal(record.Data, &kept))
		equal(t, "kept as received", bytes.Equal(kept.Message, message), true)
		equal(t, "designation", payloadOf(kept.Message)["designation"], any(attest.NonDetermination))
	})
}

func TestAFailingMessageIsRecordedWithItsElementAndDecidesNothing(t *testing.T) {
	good := must(bob(t, newDatabase(t, sqliteDriver)).Withhold(ctx, holding("settle")))
	cases := map[attest.Element][][]byte{
		attest.ElementMessage: {
			nil, good[:len(good)/2], replaced(good, "version", []byte("2")),
			append(bytes.Repeat([]byte(" "), attest.MaxMessageSize), good...),
		},
		attest.ElementCredential: {
			replaced(good, "credential", credential("bob", "stranger", 2020, 2999)),
			replaced(good, "credential", credential("bob", "authority", 2000, 2001)),
			replaced(good, "credential", credential("bob", "authority", 2998, 2999)),
			altered(good, "bob", "agent", "carol"),
		},
		attest.ElementSignature: {altered(good, "stranger", "actions", []string{"quote"})},
		attest.ElementPayload: {
			altered(good, "bob", "basis", "alice cheats"), altered(good, "bob", "remark", "alice cheats"),
			altered(good, "bob", "lineage_head", "alice cheats"), altered(good, "bob", "designation", "denial"),
		},
		attest.ElementEpoch:      {altered(good, "bob", "epoch", 0), altered(good, "bob", "previous_epoch", 7)},
		attest.ElementContinuity: {altered(good, "bob", "continuity", "00")},
		attest.ElementPolicy:     {altered(good, "bob", "asserted_at", year(2010))},
		attest.ElementMarker:     {altered(good, "bob", "marker", "unlisted")},
	}
	for _, element := range slices.Sorted(maps.Keys(cases)) {
		t.Run(string(element), func(t *testing.T) {
			onBoth(t, func(t *testing.T, d database) {
				r := receiver(t, d)
				for i, message := range cases[element] {
					failsAt(t, r.Admit(ctx, message), element)
					record := lastRecord(r.Log)
					equal(t, "entries", record.Seq, int64(i+1))
					equal(t, "names the element", strings.Contains(string(record.Data), `"failed":"`+string(element)), true)
					ok(t, r.CheckDispatch(ctx, "bob", "settle"))
					ok(t, r.CheckDispatch(ctx, "bob", "quote"))
				}
			})
		})
	}
}

func TestAForgeryIsNotFiledUnderThePeersName(t *testing.T) {
	agent, r := pair(t, newDatabase(t, sqliteDriver))
	failsAt(t, r.Admit(ctx, altered(must(agent.Withhold(ctx, holding("settle"))), "stranger", "epoch", 1)), attest.ElementSignature)
	equal(t, "subject", lastRecord(r.Log).Subject, "")
}

func TestAReplayOrForkFails(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		hold, release := must(agent.Withhold(ctx, holding("settle"))), must(agent.Withhold(ctx, holding()))
		ok(t, r.Admit(ctx, hold))
		ok(t, r.Admit(ctx, release))
		failsAt(t, r.Admit(ctx, hold), attest.ElementEpoch)
		failsAt(t, r.Admit(ctx, release), attest.ElementEpoch)

		twin := bob(t, newDatabase(t, d.Driver))
		for _, element := range []attest.Element{attest.ElementEpoch, attest.ElementEpoch, attest.ElementContinuity} {
			failsAt(t, r.Admit(ctx, must(twin.Withhold(ctx, holding("settle")))), element)
		}
		ok(t, r.CheckDispatch(ctx, "bob", "settle"))
	})
}

func TestAMissedAttestationIsCaughtUpAcrossANewKey(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding("settle")))))
		agent.Credential = credential("bob", "authority", 2000, 2001)
		must(agent.Withhold(ctx, holding("refund")))

		agent.Key = keyOf("new")
		agent.Credential = must(attest.Issue(attest.Credential{Agent: "bob", Key: publicKeyOf("new"), Until: year(2999)}, keyOf("authority")))
		failsAt(t, r.Admit(ctx, must(agent.Withhold(ctx, holding("quote")))), attest.ElementEpoch)
		for _, message := range must(agent.Since(ctx, must(r.Epoch(ctx, "bob")))) {
			ok(t, r.Admit(ctx, message))
		}
		ok(t, r.CheckDispatch(ctx, "bob", "settle"))
		abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "quote"), at.DispatchAuthority)
	})
}

func TestABadMarkerNeitherEndsAWithholdingNorBarsItsSuccessor(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding("settle")))))
		for range 2 {
			failsAt(t, r.Admit(ctx, must(agent.Withhold(ctx, attest.Withholding{Basis: attest.OperatorOrder, Marker: "typo"}))), attest.ElementMarker)
			abstaintest.Missing(t, abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority), "peer-execution")
		}
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding()))))
		ok(t, r.CheckDispatch(ctx, "bob", "settle"))
	})
}

func TestAnAttestationIsPendingUntilItsPolicyArrives(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		message := must(agent.Withhold(ctx, holding("settle")))
		r.Policies = policy.Set{policyFor(2010, 2020)}
		abstaintest.Carries(t, r.Admit(ctx, message), at.Pending)
		equal(t, "epoch", must(r.Epoch(ctx, "bob")), 0)

		ok(t, receiver(t, d).Admit(ctx, message))
		abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority)
	})
}

func TestAWithheldDispatchIsARecordedAbstentionAlsoAfterARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding("settle")))))

		r = receiver(t, d)
		abs := abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority)
		equal(t, "caused by the attestation", abs.Has(at.NonExecution), true)
		equal(t, "recorded", lastRecord(r.Log).Abstention.ID(), abs.ID())
		ok(t, r.CheckDispatch(ctx, "bob", "quote"))
		ok(t, r.CheckDispatch(ctx, "carol", "settle"))
	})
}

// The example program shows the same of a real circuit breaker and of its own counters.
func TestNothingButAbstentionsIsWrittenAboutThePeer(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		message := must(agent.Withhold(ctx, holding("settle")))
		ok(t, r.Admit(ctx, message))
		failsAt(t, r.Admit(ctx, message), attest.ElementEpoch)
		abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority)

		var classes []at.Class
		for record, err := range r.Log.All(ctx) {
			ok(t, err)
			classes = append(classes, record.Abstention.Class())
		}
		equal(t, "classes", fmt.Sprint(classes), "[non-execution not-determinable dispatch-authority]")
	})
}

func TestASuccessorThatLeavesAClassOutEndsItsWithholding(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		agent, r := pair(t, d)
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding("settle", "refund")))))
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding("refund")))))
		ok(t, r.CheckDispatch(ctx, "bob", "settle"))
		ok(t, agent.Execute(ctx, "settle", succeed))
		abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "refund"), at.DispatchAuthority)
	})
}

func TestConcurrentEmittersAndReceiversKeepOneSequence(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		own := newDatabase(t, d.Driver)
		agents := []*attest.Agent{bob(t, own), bob(t, own), bob(t, own)}
		concurrently(len(agents), func(i int) { must(agents[i].Withhold(ctx, holding("settle"))) })

		receivers := []*attest.Receiver{receiver(t, d), receiver(t, d), receiver(t, d)}
		for _, message := range must(agents[0].Since(ctx, 0)) {
			concurrently(len(receivers), func(i int) {
				if err := receivers[i].Admit(ctx, message); err != nil {
					failsAt(t, err, attest.ElementEpoch)
				}
			})
		}
		equal(t, "admissions", strings.Count(kinds(t, receivers[0].Log), attest.KindReceived), len(agents))
	})
}

func TestAnUnreadableLineageNeitherExecutesNorDispatches(t *testing.T) {
	d := newDatabase(t, sqliteDriver)
	agent, r := bob(t, d), receiver(t, d)
	d.exec(t, `DROP TABLE abstain_lineage`)
	for _, err := range []error{agent.Execute(ctx, "settle", succeed), r.CheckDispatch(ctx, "bob", "settle")} {
		abstaintest.Carries(t, err, at.NotDeterminable)
		mentions(t, err, "no such table")
	}
}
