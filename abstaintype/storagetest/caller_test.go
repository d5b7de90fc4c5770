package storagetest

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"syscall"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// callerEnv turns the test binary into one of the crash test's processes.
const callerEnv = "ABSTAIN_TEST_CALLER"

type callerConfig struct {
	Database database
	Bank     string
	Naive    bool
	Loop     bool // records each payment with its order, and leaves the rest to the loop
}

// A step is a place at which a caller is killed.
type step string

const (
	beforeIntent  step = "before the intent is saved"
	afterIntent   step = "after the intent is saved"
	beforeCommit  step = "in the order's transaction"
	afterCommit   step = "after the order's transaction"
	beforeSend    step = "after the claim, before the request"
	inFlight      step = "after the commit, before the response"
	afterResponse step = "after the response"
	afterLookup   step = "after a lookup"
	afterSettle   step = "after the result is saved"
	afterAppend   step = "after the lineage append"
	atRandom      step = "at random"
)

// steps returns the places that such a caller passes.
func (c callerConfig) steps() []step {
	recording := []step{beforeIntent, afterIntent}
	if c.Loop {
		recording = []step{beforeCommit, afterCommit}
	}
	return append(recording, beforeSend, inFlight, afterResponse, afterLookup, afterSettle, afterAppend, atRandom)
}

// An order goes to a caller's standard input. The answer is the position of its "paid" entry.
type order struct {
	ID    string
	DieAt step
}

// A caller is its own store and provider, so that it can die between any two of their steps.
type caller struct {
	effect.Store
	callerConfig
	db    *sql.DB
	log   *lineage.Log
	dieAt step
}

func runCaller(config string) {
	c := new(caller)
	if err := json.Unmarshal([]byte(config), &c.callerConfig); err != nil {
		panic(err)
	}
	c.db = must(sql.Open(c.Database.Driver, c.Database.DSN))
	c.Store, c.log = must(effect.OpenSQL(ctx, c.db)), must(lineage.Open(ctx, c.db))
	pay := c.pay
	switch {
	case c.Naive:
		pay = c.payNaively
	case c.Loop:
		c.Store, pay = must(effect.OpenSQLWithLineage(ctx, c.db)), c.payByLoop
	}
	fmt.Println("{}") // ready
	for orders := json.NewDecoder(os.Stdin); ; {
		var o order
		if orders.Decode(&o) != nil {
			return
		}
		c.dieAt = o.DieAt
		pay(o.ID)
		position := must(c.log.Append(ctx, lineage.Entry{Kind: "paid", Subject: o.ID}))
		c.reach(afterAppend)
		fmt.Println(string(must(json.Marshal(position))))
	}
}

func (c *caller) reach(s step) {
	if s == c.dieAt {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		time.Sleep(time.Minute)
	}
}

func (c *caller) pay(id string) {
	d := &effect.Dispatcher{Store: c, Providers: map[string]effect.Provider{"bank": c}}
	for {
		_, err := d.Do(ctx, shortLived(id))
		if err == nil {
			return
		}
		time.Sleep(20 * time.Millisecond)
		if _, err := d.Reconcile(ctx, id); err != nil && !at.FromError(err).Has(at.Unknown) {
			panic(err)
		}
	}
}

func shortLived(id string) effect.Operation {
	op := payment(id)
	op.Lifetime = 250 * time.Millisecond
	return op
}

// rolledBack is the ID of a payment that is intended only in transactions that never commit.
const rolledBack = "rolled back"

// placeOrder intends the payment only if the order is new. An order that was committed
// without its payment would therefore never be paid.
func (c *caller) placeOrder(id string) {
	d, tx := effect.Dispatcher{Store: c.Store}, must(c.db.Begin())
	var err error
	if must(must(tx.Exec(`INSERT INTO orders VALUES ($1) ON CONFLICT DO NOTHING`, id)).RowsAffected()) > 0 {
		err = d.IntendTx(ctx, tx, shortLived(id))
	}
	if c.dieAt == beforeCommit {
		err = errors.Join(err, d.IntendTx(ctx, tx, shortLived(rolledBack)))
	}
	if err != nil {
		panic(err)
	}
	c.reach(beforeCommit)
	if err := tx.Commit(); err != nil {
		panic(err)
	}
	c.reach(afterCommit)
}

func (c *caller) payByLoop(id string) {
	c.placeOrder(id)
	d := &effect.Dispatcher{Store: c, Providers: map[string]effect.Provider{"bank": c}}
	stop := runLoop(d, effect.Loop{Interval: 20 * time.Millisecond, MaxBackoff: 80 * time.Millisecond})
	defer stop()
	for must(c.Load(ctx, id)).Open() {
		time.Sleep(10 * time.Millisecond)
	}
}

// payNaively takes "no record of success" to mean "not paid".
func (c *caller) payNaively(id string) {
	_, err := c.log.Last(ctx, "paid", id)
	if !errors.Is(err, lineage.ErrNotFound) {
		return
	}
	for err != nil {
		_, err = c.Dispatch(ctx, effect.Request{ID: id, Expires: year(2200)})
	}
}

func (c *caller) Save(ctx context.Context, r effect.Record) error {
	if r.State == effect.Intended {
		c.reach(beforeIntent)
	}
	if err := c.Store.Save(ctx, r); err != nil {
		return err
	}
	if r.State == effect.Intended {
		c.reach(afterIntent)
	}
	if !r.Open() {
		c.reach(afterSettle)
	}
	return nil
}

func (c *caller) Dispatch(ctx context.Context, r effect.Request) (effect.Evidence, error) {
	c.reach(beforeSend)
	defer c.reach(afterResponse)
	return c.ask(ctx, http.MethodPost, url.Values{
		"id": {r.ID}, "expires": {r.Expires.Format(time.RFC3339Nano)}, "die": {string(c.dieAt)}, "pid": {strconv.Itoa(os.Getpid())},
	})
}

func (c *caller) Lookup(ctx context.Context, r effect.Request) (effect.Evidence, error) {
	defer c.reach(afterLookup)
	return c.ask(ctx, http.MethodGet, url.Values{"id": {r.ID}})
}

func (c *caller) ask(ctx context.Context, method string, query url.Values) (e effect.Evidence, err error) {
	resp, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, method, c.Bank+"?"+query.Encode(), nil)))
	if err != nil {
		return e, err
	}
	err = json.NewDecoder(resp.Body).Decode(&e)
	return e, errors.Join(err, resp.Body.Close())
}
