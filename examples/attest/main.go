// Attest has one agent withhold payouts, and its peer stop sending them.
package main

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"fmt"
	"log"
	"time"

	_ "modernc.org/sqlite"

	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

func main() {
	// A real program names a file: "agent.db?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)".
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		log.Fatal(err)
	}
	db.SetMaxOpenConns(1) // each connection would have a memory database of its own
	if err := run(context.Background(), db); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, db *sql.DB) error {
	agent, receiver, err := setUp(ctx, db)
	if err != nil {
		return err
	}
	message, err := agent.Withhold(ctx, attest.Withholding{Actions: []attest.Action{"payout"}, Basis: attest.InputUnavailable, Marker: "hold"})
	if err != nil {
		return err
	}
	if err := receiver.Admit(ctx, message); err != nil {
		return err
	}
	for _, action := range []attest.Action{"payout", "refund"} {
		if err := receiver.CheckDispatch(ctx, "settler", action); err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println("may send", action)
	}
	return nil
}

// setUp shares one key and one lineage for brevity. The authority and each agent would have their own.
func setUp(ctx context.Context, db *sql.DB) (*attest.Agent, *attest.Receiver, error) {
	record, err := lineage.Open(ctx, db)
	if err != nil {
		return nil, nil, err
	}
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, nil, err
	}
	from, until := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	credential, err := attest.Issue(attest.Credential{Agent: "settler", Key: public, From: from, Until: until}, private)
	if err != nil {
		return nil, nil, err
	}
	envelope, err := policy.Sign(policy.Terms{
		ID: "house-rules", From: from, Until: until, AcceptanceWindow: time.Hour, Markers: []string{"hold"}, MinimumMagnitude: 1,
	}, private)
	if err != nil {
		return nil, nil, err
	}
	house, err := policy.Verify(envelope, public)
	if err != nil {
		return nil, nil, err
	}
	return &attest.Agent{Name: "settler", Key: private, Credential: credential, Log: record},
		&attest.Receiver{Log: record, Authorities: []ed25519.PublicKey{public}, Policies: policy.Set{house}}, nil
}
