// Lineage records an abstention, adds the evidence that came later, and verifies the chain.
package main

import (
	"context"
	"database/sql"
	"fmt"
	"log"

	_ "modernc.org/sqlite"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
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
	missing := abstaintype.New(abstaintype.NotDeterminable, "bureau", "credit-score").Through("underwrite")
	first, err := record.Append(ctx, lineage.Entry{Kind: "decision", Subject: "loan-7", Abstention: missing})
	if err != nil {
		return err
	}
	head, err := record.Append(ctx, lineage.Entry{Kind: "decision", Subject: "loan-7", Data: []byte("approved"), Refers: first.Seq})
	if err != nil {
		return err
	}
	for entry, err := range record.History(ctx, "decision", "loan-7") {
		if err != nil {
			return err
		}
		fmt.Printf("%d: %q, refers to %d, origins %v\n", entry.Seq, entry.Data, entry.Refers, entry.Abstention.Origins())
	}
	_, err = record.Verify(ctx, head)
	return err
}
