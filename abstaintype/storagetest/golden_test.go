package storagetest

import (
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

// golden is a dump of what writeEveryFormat wrote in version 1. It never changes:
// a later version of a format gets a file of its own.
const golden = "testdata/v1.sql"

func writeEveryFormat(t *testing.T, d database) {
	agent, r := bob(t, d), receiver(t, d)
	message := must(agent.Withhold(ctx, holding("settle")))
	ok(t, r.Admit(ctx, message))
	failsAt(t, r.Admit(ctx, message), attest.ElementEpoch)
	abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority)
	abstaintest.Carries(t, errOf(r.Policies.Resolve(ctx, r.Log, policy.Artifact{ID: "claim-1", AssertedAt: year(2015), Data: []byte("late")})), at.Pending)
	must(r.Policies[0].Magnitude(ctx, r.Log, policy.Edge{ID: "e1", From: "alice", To: "bob"}))
	must(r.Log.Append(ctx, lineage.Entry{Kind: "note", Subject: "claim-1", Data: []byte(`"found"`), Refers: 5}))

	overdue := payment("lost")
	overdue.Deadline = year(2020)
	lose(t, d, overdue)
	bank, e := lose(t, d, payment("found"))
	bank.dispatch, bank.lookup = says(effect.Committed, "row-2"), says(effect.Committed, "row-1")
	must(e.Reconcile(ctx, "found"))
	must(e.Do(ctx, payment("paid")))
	bank.dispatch = says(effect.Rejected, "no-funds")
	is(t, errOf(e.Do(ctx, payment("refused"))), effect.ErrRejected)
	ok(t, e.Escalate(ctx, func(context.Context, effect.Record) error { return nil }))
}

func restoreGolden(t *testing.T, d database) {
	d.exec(t, strings.Split(strings.TrimSuffix(string(must(os.ReadFile(golden))), ";\n"), ";\n")...)
}

func TestAVersion1DatabaseOpensWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		restoreGolden(t, d)
		agent, r := bob(t, d), receiver(t, d)
		equal(t, "entries", must(r.Log.Verify(ctx, lineage.Position{})).Seq, 7)
		equal(t, "kinds", kinds(t, r.Log), "attest.emitted attest.received attest.unverified abstention policy.inquiry policy.minimum note")
		abstaintest.Missing(t, must(r.Log.Last(ctx, lineage.KindAbstention, "bob")).Abstention, "peer-execution")
		inquiry := must(policy.ParseInquiry(must(r.Log.Get(ctx, lastRecord(r.Log).Refers)).Data))
		equal(t, "asserted", inquiry.Artifact.AssertedAt, year(2015))

		abstaintest.Carries(t, agent.Execute(ctx, "settle", succeed), at.NonExecution)
		abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority)
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding()))))

		e := d.dispatcher(t, new(scriptedBank))
		equal(t, "found", must(e.Do(ctx, payment("found"))).Reference, "row-1")
		equal(t, "paid", must(e.Do(ctx, payment("paid"))).Reference, "row-2")
		is(t, errOf(e.Do(ctx, payment("refused"))), effect.ErrRejected)
		open := must(e.Open(ctx))
		equal(t, "open", len(open), 1)
		lost := open[0]
		equal(t, "lost", fmt.Sprint([]any{lost.ID, lost.Escalated, lost.Lifetime, lost.Abstention.Class()}), "[lost true 1h0m0s unknown]")
	})
}

func TestThisReleaseWritesTheMembersOfVersion1(t *testing.T) {
	old, fresh := newDatabase(t, sqliteDriver), newDatabase(t, sqliteDriver)
	restoreGolden(t, old)
	writeEveryFormat(t, fresh)
	for _, query := range []string{`SELECT body FROM abstain_lineage ORDER BY seq`, `SELECT body FROM abstain_effect ORDER BY id`} {
		equal(t, query, shapes(t, fresh, query), shapes(t, old, query))
	}
}

func shapes(t *testing.T, d database, query string) string {
	return strings.Join(must(sqlstore.Query(ctx, must(sqlstore.Connect(ctx, d.open(t))), func(rows *sql.Rows) (string, error) {
		var body json.RawMessage
		var v any
		if err := rows.Scan((*[]byte)(&body)); err != nil {
			return "", err
		}
		err := json.Unmarshal(body, &v)
		return shape(v), err
	}, query)), "\n")
}

// shape gives the names and types in a JSON value, and in any JSON object that it holds as base64.
// Of an abstention it gives only the tag: the core package's vectors pin that format.
func shape(v any) string {
	var parts []string
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, key+":"+shape(v[key]))
		}
	case []any:
		if len(v) > 0 && v[0] == "$abstention" {
			return "$abstention"
		}
		for _, member := range v {
			parts = append(parts, shape(member))
		}
	case string:
		var inner map[string]any
		if data, err := base64.StdEncoding.DecodeString(v); err == nil && json.Unmarshal(data, &inner) == nil {
			parts = append(parts, shape(inner))
		}
	}
	return fmt.Sprintf("%T%v", v, parts)
}
