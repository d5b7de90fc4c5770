package operating

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype/acceptance"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// The task may be busy with a payment in flight.
// bar:bad discard
func (s *Service) IntendFlattened(ctx context.Context, op effect.Operation) error {
	if err := s.effects.Intend(ctx, op); err != nil {
		return errors.New("could not queue the payment")
	}
	return nil
}

// bar:bad discard
func (s *Service) IntendTxIgnored(ctx context.Context, tx *sql.Tx, op effect.Operation) error {
	_ = s.effects.IntendTx(ctx, tx, op)
	return tx.Commit()
}

// The payment may have happened, so it cannot be withdrawn.
// bar:bad discard
func (s *Service) WithdrawIgnored(ctx context.Context, id string) {
	_ = s.effects.Withdraw(ctx, id)
}

// bar:bad coerce
func (s *Service) Withdrawn(ctx context.Context, id string) bool {
	return s.effects.Withdraw(ctx, id) == nil
}

// bar:bad discard
func (s *Service) ContinueFlattened(ctx context.Context, task string) error {
	if err := s.effects.MayContinue(ctx, task); err != nil {
		return errors.New("blocked")
	}
	return nil
}

// bar:bad compare
func (s *Service) Paid(ctx context.Context, id string) bool {
	evidence, _ := s.effects.Reconcile(ctx, id)
	return evidence.Verdict == effect.Committed
}

// bar:bad penalty
func (s *Service) BlameForUnknown(ctx context.Context, op effect.Operation) error {
	_, err := s.effects.Do(ctx, op)
	if err != nil {
		s.suspend(op.Provider)
	}
	return err
}

// The provider forgets its keys in time, which only the dispatcher keeps track of.
// bar:bad redispatch
func (s *Service) RepeatByHand(ctx context.Context, r effect.Request) (e effect.Evidence, err error) {
	for range 3 {
		if e, err = s.provider.Dispatch(ctx, r); err == nil {
			break
		}
	}
	return e, err
}

// There may be no policy yet.
// bar:bad discard
func (s *Service) AssertFlattened(ctx context.Context, a acceptance.Assertion) error {
	if _, err := s.claims.Assert(ctx, a); err != nil {
		return errors.New("invalid claim")
	}
	return nil
}

// bar:bad discard
func (s *Service) AnswerIgnored(ctx context.Context, id, party string) {
	_, _ = s.claims.Answer(ctx, id, party, acceptance.Accepted)
}

// bar:bad discard
func (s *Service) CloseIgnored(ctx context.Context) {
	_ = s.claims.CloseDue(ctx)
}

// bar:bad penalty
func (s *Service) BlameForSilence(ctx context.Context, id string) error {
	status, err := s.claims.Status(ctx, id)
	if err != nil {
		return err
	}
	if _, abs := status.Answer.Get(); abs != nil {
		s.suspend(status.Party)
		return abs.Err()
	}
	return nil
}

// Silence would count as consent.
// bar:bad compare
func (s *Service) Uncontested(ctx context.Context, id string) (bool, error) {
	status, err := s.claims.Status(ctx, id)
	if err != nil {
		return false, err
	}
	answer, _ := status.Answer.Get()
	return answer != acceptance.Contested, nil
}

// bar:bad discard
func (s *Service) CheckFlattened(ctx context.Context) error {
	if err := s.peers.CheckDispatch(ctx, "settler", "payout"); err != nil {
		return fmt.Errorf("peer is down: %v", err)
	}
	return nil
}
