// Policy signs a policy, applies it to a recent claim, and leaves an older one pending.
package main

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"fmt"
	"log"
	"time"

	_ "modernc.org/sqlite"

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
	record, err := lineage.Open(ctx, db)
	if err != nil {
		return err
	}
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	now := time.Now()
	envelope, err := policy.Sign(policy.Terms{
		ID: "house-rules", From: now, Until: now.AddDate(1, 0, 0), AcceptanceWindow: time.Hour, MinimumMagnitude: 0.5,
	}, private)
	if err != nil {
		return err
	}
	house, err := policy.Verify(envelope, public)
	if err != nil {
		return err
	}
	for _, claim := range []policy.Artifact{{ID: "old", AssertedAt: now.AddDate(-1, 0, 0)}, {ID: "new", AssertedAt: now}} {
		p, err := policy.Set{house}.Resolve(ctx, record, claim)
		if err != nil {
			fmt.Println(err)
			continue
		}
		magnitude, err := p.Magnitude(ctx, record, policy.Edge{ID: claim.ID, From: "shop", To: "courier"})
		if err != nil {
			return err
		}
		fmt.Println("magnitude without a reason-type:", magnitude)
	}
	return nil
}
