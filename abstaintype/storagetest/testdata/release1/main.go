// This program is built against abstaintype.zip, the runtime of the first release, and stands
// for a process that has not been upgraded yet. It answers each command with its error's text.
package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

type command struct {
	Name      string
	Operation effect.Operation
	Entry     lineage.Entry
	Dispatch  string // what the bank does: "pay", "refuse", "lose" (the request) or "accept" (a job)
}

type reply struct {
	Error string
	Paid  bool
}

// The bank finds nothing, ever.
type bank struct {
	does string
	paid bool
}

func (b *bank) Dispatch(context.Context, effect.Request) (effect.Evidence, error) {
	switch b.does {
	case "refuse":
		return effect.Evidence{}, effect.ErrUnsent
	case "lose":
		return effect.Evidence{}, context.DeadlineExceeded
	case "accept":
		return effect.Evidence{Reference: "job-9"}, nil
	}
	b.paid = true
	return effect.Evidence{Verdict: effect.Committed}, nil
}

func (b *bank) Lookup(context.Context, effect.Request) (effect.Evidence, error) {
	return effect.Evidence{Verdict: effect.Absent, AsOf: time.Now()}, nil
}

func main() {
	ctx := context.Background()
	db, err := sql.Open(os.Args[1], os.Args[2])
	if err != nil {
		panic(err)
	}
	store, storeErr := effect.OpenSQL(ctx, db)
	log, logErr := lineage.Open(ctx, db)
	if err := errors.Join(storeErr, logErr); err != nil {
		panic(err)
	}
	for in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout); ; {
		var c command
		if in.Decode(&c) != nil {
			return
		}
		b := &bank{does: c.Dispatch}
		d := effect.Dispatcher{Store: store, Providers: map[string]effect.Provider{"bank": b}}
		switch c.Name {
		case "do":
			_, err = d.Do(ctx, c.Operation)
		case "reconcile":
			_, err = d.Reconcile(ctx, c.Operation.ID)
		case "open":
			_, err = d.Open(ctx)
		case "append":
			_, err = log.Append(ctx, c.Entry)
		case "verify":
			_, err = log.Verify(ctx, lineage.Position{})
		case "check":
			err = (&attest.Receiver{Log: log}).CheckDispatch(ctx, "bob", "settle")
		default:
			panic(c.Name)
		}
		r := reply{Paid: b.paid}
		if err != nil {
			r.Error = fmt.Sprint(err)
		}
		if err := out.Encode(r); err != nil {
			panic(err)
		}
	}
}
