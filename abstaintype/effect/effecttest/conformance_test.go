package effecttest

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

func TestMemoryStore(t *testing.T) {
	TestStore(t, func(*testing.T) effect.Store { return new(MemoryStore) })
}

type dropsNotAfter struct{ MemoryStore }

func (s *dropsNotAfter) Save(ctx context.Context, r effect.Record) error {
	r.NotAfter = time.Time{}
	return s.MemoryStore.Save(ctx, r)
}

type ignoresCase struct{ MemoryStore }

func (s *ignoresCase) Load(ctx context.Context, id string) (effect.Record, error) {
	return s.MemoryStore.Load(ctx, strings.ToLower(id))
}

type hidesConflicts struct{ MemoryStore }

func (s *hidesConflicts) Save(ctx context.Context, r effect.Record) error {
	_ = s.MemoryStore.Save(ctx, r)
	return nil
}

type forgetsWhatIsOwed struct{ MemoryStore }

func (s *forgetsWhatIsOwed) Open(ctx context.Context, task string) ([]effect.Record, error) {
	open, err := s.MemoryStore.Open(ctx, task)
	return slices.DeleteFunc(open, func(r effect.Record) bool { return r.State == effect.Failed }), err
}

type lendsItsRecords struct{ MemoryStore }

func (s *lendsItsRecords) Load(_ context.Context, id string) (effect.Record, error) {
	return s.records[id], nil
}

type ignoresTheTask struct{ MemoryStore }

func (s *ignoresTheTask) SaveExclusive(ctx context.Context, r effect.Record) error {
	return s.Save(ctx, r)
}

func TestEachCheckFindsAFaultyStore(t *testing.T) {
	faulty := map[string]effect.Store{
		"keeps every field":                new(dropsNotAfter),
		"tells IDs apart":                  new(ignoresCase),
		"saves only the next revision":     new(hidesConflicts),
		"lets one of concurrent saves win": new(hidesConflicts),
		"lists what is open":               new(forgetsWhatIsOwed),
		"shares no memory with its caller": new(lendsItsRecords),
		"keeps a task exclusive":           new(ignoresTheTask),
	}
	for _, c := range checks {
		if c.run(context.Background(), faulty[c.name]) == nil {
			t.Errorf("%q passes a %T", c.name, faulty[c.name])
		}
	}
}
