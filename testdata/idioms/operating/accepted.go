package operating

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/acceptance"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/effect/operator"
)

// bar:good
func (s *Service) Place(ctx context.Context, db *sql.DB, op effect.Operation) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := s.effects.IntendTx(ctx, tx, op); err != nil {
		return fmt.Errorf("place: %w", err)
	}
	return tx.Commit()
}

// Each of these is safe to repeat.
// bar:good
func (s *Service) Insist(ctx context.Context, op effect.Operation) (err error) {
	for range 3 {
		if err = s.effects.Intend(ctx, op); err == nil {
			return nil
		}
	}
	return err
}

// bar:good
func (s *Service) Poll(ctx context.Context, id string) (e effect.Evidence, err error) {
	for range 3 {
		if e, err = s.effects.Reconcile(ctx, id); err == nil {
			return e, nil
		}
	}
	return effect.Evidence{}, err
}

// bar:good
func (s *Service) Serve(ctx context.Context, page func(context.Context, effect.Record) error) {
	for ctx.Err() == nil {
		if err := s.effects.Run(ctx, effect.Loop{Escalate: page, OnError: func(err error) { slog.Warn("step", "error", err) }}); err != nil {
			slog.Error("loop", "error", err)
		}
	}
}

// bar:good
func (s *Service) PayAnotherWay(ctx context.Context, first, second effect.Operation) (effect.Evidence, error) {
	evidence, err := s.effects.Do(ctx, first)
	if !errors.Is(err, effect.ErrUnsent) {
		return evidence, err
	}
	if err := s.effects.Withdraw(ctx, first.ID); err != nil {
		return effect.Evidence{}, err
	}
	return s.effects.Do(ctx, second)
}

// bar:good
func (s *Service) Cancelled(ctx context.Context, op effect.Operation) (string, error) {
	evidence, err := s.effects.Do(ctx, op)
	if errors.Is(err, effect.ErrWithdrawn) {
		return "cancelled", nil
	}
	if err != nil {
		return "", err
	}
	return evidence.Reference, nil
}

// The figures of the readable records are real ones.
// bar:good
func (s *Service) Figures(ctx context.Context, gauge func(string, int)) error {
	stats, err := s.effects.Stats(ctx)
	for _, stat := range stats {
		gauge(stat.Provider, stat.Count)
	}
	return err
}

// bar:good
func (s *Service) List(ctx context.Context) error {
	open, err := s.effects.Open(ctx)
	for _, r := range open {
		fmt.Println(r.ID, r.Status(), r.Age())
	}
	return err
}

// bar:good
func (s *Service) Decide(ctx context.Context, seen effect.Record, d effect.Decision) error {
	if _, err := operator.Decide(ctx, s.effects.Store, seen, d); err != nil {
		return errors.New("not recorded")
	}
	return nil
}

// bar:good
func (s *Service) Rule(ctx context.Context, a acceptance.Assertion) error {
	status, err := s.claims.Assert(ctx, a)
	if err != nil {
		return err
	}
	answer, abs := status.Answer.Get()
	if abs != nil {
		return abs.Err()
	}
	if answer == acceptance.Accepted {
		s.suspend(status.Party)
	}
	return nil
}

// bar:good
func (s *Service) Gate(ctx context.Context, id string) (acceptance.Gate, error) {
	status, err := s.claims.Status(ctx, id)
	if err != nil {
		return "", err
	}
	return status.Gate, nil
}

// bar:good
func (s *Service) Explain(ctx context.Context) error {
	err := s.peers.CheckDispatch(ctx, "settler", "payout")
	for _, a := range attest.Carried(abstaintype.FromError(err)) {
		slog.Info("withheld", "by", a.Agent, "basis", a.Basis)
	}
	return err
}

// The errors of a reset are ordinary ones.
// bar:good
func (s *Service) Reset(ctx context.Context, key, old ed25519.PublicKey, authority ed25519.PrivateKey) bool {
	envelope, err := attest.IssueReset(attest.Reset{Agent: "settler", Key: key, Retired: []ed25519.PublicKey{old}, IssuedAt: time.Now()}, authority)
	return err == nil && s.peers.Reset(ctx, envelope) == nil
}
