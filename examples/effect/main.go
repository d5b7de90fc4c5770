// Effect retries a payment whose response was lost, under its own ID and under a new one, and pays once.
package main

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"time"

	_ "modernc.org/sqlite"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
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
	store, err := effect.OpenSQL(ctx, db)
	if err != nil {
		return err
	}
	bank := &lossyBank{payments: map[string]int{}}
	effects := effect.Dispatcher{Store: store, Providers: map[string]effect.Provider{"bank": bank}}
	op := effect.Operation{Task: "order-7", Exclusive: true, Provider: "bank", Terms: []byte("25 EUR"), Deadline: time.Now().Add(time.Hour)}

	for _, op.ID = range []string{"charge", "charge", "charge-again"} { // only the first call sends anything
		if _, err := effects.Do(ctx, op); err != nil {
			fmt.Println(err)
		}
	}
	evidence, err := effects.Reconcile(ctx, "charge")
	if err != nil {
		return err
	}
	fmt.Println(evidence.Verdict, "- payments made:", bank.payments)
	return nil
}

// lossyBank commits every payment and loses every response.
type lossyBank struct{ payments map[string]int }

func (b *lossyBank) Dispatch(_ context.Context, r effect.Request) (effect.Evidence, error) {
	b.payments[r.ID]++
	return effect.Evidence{}, context.DeadlineExceeded
}

func (b *lossyBank) Lookup(_ context.Context, r effect.Request) (effect.Evidence, error) {
	if b.payments[r.ID] == 0 {
		return effect.Evidence{Verdict: effect.Absent, AsOf: time.Now()}, nil
	}
	return effect.Evidence{Verdict: effect.Committed}, nil
}
