package main

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"errors"
	"io"
	"path/filepath"
	"sync/atomic"
	"time"

	_ "modernc.org/sqlite"

	"github.com/abstainvet/abstainvet/abstaintype/acceptance"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
	"github.com/abstainvet/abstainvet/examples/internal/bank"
)

const marker = "settlement-hold"

// The world is everything that the story needs. Each agent has a database of its own.
type world struct {
	dir string
	out io.Writer

	authority, settlerKey   ed25519.PrivateKey
	bank                    *bank.Bank
	routerHost, settlerHost *host
	routerDB, settlerDB     *sql.DB

	router      *router
	settler     *settler
	settlerPeer *peer // the settler as the router sees it

	skipped atomic.Int64 // nanoseconds, so that the story need not wait for a window to close
}

func (w *world) now() time.Time { return time.Now().Add(time.Duration(w.skipped.Load())) }

func newWorld(dir string, out io.Writer) *world {
	return &world{dir: dir, out: out, bank: bank.Start(), routerHost: newHost(), settlerHost: newHost()}
}

func (w *world) start(ctx context.Context) (err error) {
	if _, w.authority, err = ed25519.GenerateKey(nil); err != nil {
		return err
	}
	if _, w.settlerKey, err = ed25519.GenerateKey(nil); err != nil {
		return err
	}
	if err := w.startRouter(ctx); err != nil {
		return err
	}
	return w.startSettler(ctx)
}

func (w *world) openDB(name string) (*sql.DB, error) {
	return sql.Open("sqlite", filepath.Join(w.dir, name)+"?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)")
}

func public(key ed25519.PrivateKey) ed25519.PublicKey { return key.Public().(ed25519.PublicKey) }

func (w *world) housePolicy() (*policy.Policy, error) {
	envelope, err := policy.Sign(policy.Terms{
		ID: "house-rules", From: time.Now().AddDate(0, -1, 0), Until: time.Now().AddDate(0, 1, 0),
		AcceptanceWindow: time.Hour, Markers: []string{marker},
		ReasonTypes: map[string]float64{"lateness": 2}, MinimumMagnitude: 0.5,
	}, w.authority)
	if err != nil {
		return nil, err
	}
	return policy.Verify(envelope, public(w.authority))
}

func (w *world) startRouter(ctx context.Context) error {
	house, err := w.housePolicy()
	if err != nil {
		return err
	}
	if w.routerDB, err = w.openDB("router.db"); err != nil {
		return err
	}
	log, err := lineage.Open(ctx, w.routerDB)
	if err != nil {
		return err
	}
	w.settlerPeer = newPeer("settler", w.settlerHost.URL)
	w.router = &router{
		attestations:   &attest.Receiver{Log: log, Authorities: []ed25519.PublicKey{public(w.authority)}, Policies: policy.Set{house}},
		counterparties: map[attest.Action]*peer{payout: w.settlerPeer, refund: w.settlerPeer},
		reviewer: &reviewer{
			log: log, policies: policy.Set{house}, suspended: map[string]bool{},
			claims:     &acceptance.Register{Log: log, Policies: policy.Set{house}, Now: w.now},
			origins:    map[string]string{"shop": "retail-group", "courier": "freight-group", "settler": "finance-group"},
			allowances: map[string]float64{"settler": 10},
		},
	}
	w.routerHost.agent.Store(w.router.routes())
	return nil
}

// startSettler begins with nothing but its key and its database file.
func (w *world) startSettler(ctx context.Context) error {
	credential, err := attest.Issue(attest.Credential{
		Agent: "settler", Key: public(w.settlerKey), From: time.Now().Add(-time.Hour), Until: time.Now().Add(time.Hour),
	}, w.authority)
	if err != nil {
		return err
	}
	if w.settlerDB, err = w.openDB("settler.db"); err != nil {
		return err
	}
	log, err := lineage.Open(ctx, w.settlerDB)
	if err != nil {
		return err
	}
	store, err := effect.OpenSQLWithLineage(ctx, w.settlerDB)
	if err != nil {
		return err
	}
	w.settler = &settler{
		agent:   &attest.Agent{Name: "settler", Key: w.settlerKey, Credential: credential, Log: log},
		effects: &effect.Dispatcher{Store: store, Providers: map[string]effect.Provider{"bank": bankProvider{bank.Client{URL: w.bank.URL}}}},
	}
	w.settlerHost.agent.Store(w.settler.routes())
	return nil
}

func (w *world) stopSettler() error {
	w.settlerHost.agent.Store(nil)
	w.settler = nil
	return w.settlerDB.Close()
}

func (w *world) close() (err error) {
	w.routerHost.Close()
	w.settlerHost.Close()
	w.bank.Close()
	for _, db := range []*sql.DB{w.routerDB, w.settlerDB} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}
