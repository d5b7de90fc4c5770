package effect_test

import (
	"context"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// mapStore shows the contract of a Store. A real one is durable and safe for concurrent use.
type mapStore map[string]effect.Record

func (s mapStore) Load(_ context.Context, id string) (effect.Record, error) {
	r, found := s[id]
	if !found {
		return r, effect.ErrNotFound
	}
	return r, nil
}

func (s mapStore) Save(_ context.Context, r effect.Record) error {
	if s[r.ID].Revision != r.Revision-1 {
		return effect.ErrConflict
	}
	s[r.ID] = r
	return nil
}

func (s mapStore) Open(_ context.Context, task string) (open []effect.Record, _ error) {
	for _, r := range s {
		if r.Open() && (task == "" || r.Task == task) {
			open = append(open, r)
		}
	}
	return open, nil
}

// mailer delivers, and never gets to say so.
type mailer struct{}

func (mailer) Dispatch(context.Context, effect.Request) (effect.Evidence, error) {
	return effect.Evidence{}, context.DeadlineExceeded
}

func (mailer) Lookup(context.Context, effect.Request) (effect.Evidence, error) {
	return effect.Evidence{Verdict: effect.Committed, Reference: "message-1"}, nil
}

// The layer that owns an effect keeps its records, and the host asks whether its task may go on.
func ExampleStore() {
	ctx := context.Background()
	d := effect.Dispatcher{Store: mapStore{}, Providers: map[string]effect.Provider{"mail": mailer{}}}

	_, err := d.Do(ctx, effect.Operation{ID: "welcome-7", Task: "sign-up-7", Provider: "mail", Deadline: time.Now().Add(time.Hour)})
	fmt.Println("sent:", abstaintype.FromError(err).Class())
	fmt.Println("may continue:", d.MayContinue(ctx, "sign-up-7") == nil)

	evidence, err := d.Reconcile(ctx, "welcome-7")
	if err != nil {
		panic(err)
	}
	fmt.Println("reconciled:", evidence.Verdict)
	fmt.Println("may continue:", d.MayContinue(ctx, "sign-up-7") == nil)
	// Output:
	// sent: unknown
	// may continue: false
	// reconciled: committed
	// may continue: true
}
