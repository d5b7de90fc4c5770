// Package effecttest has a store in memory for tests of code that uses package effect,
// and a conformance test for a store of your own.
package effecttest

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// A MemoryStore is an [effect.ExclusiveStore] that forgets everything with its process,
// and so is for tests only. The zero value is ready, and is safe for concurrent use.
type MemoryStore struct {
	mu      sync.Mutex
	records map[string]effect.Record
}

// Load implements [effect.Store].
func (s *MemoryStore) Load(ctx context.Context, id string) (effect.Record, error) {
	if err := ctx.Err(); err != nil {
		return effect.Record{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r, found := s.records[id]
	if !found {
		return effect.Record{}, effect.ErrNotFound
	}
	return clone(r), nil
}

// Save implements [effect.Store].
func (s *MemoryStore) Save(ctx context.Context, r effect.Record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.save(ctx, r)
}

// SaveExclusive implements [effect.ExclusiveStore].
func (s *MemoryStore) SaveExclusive(ctx context.Context, r effect.Record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.open(r.Task)) > 0 {
		return effect.ErrConflict
	}
	return s.save(ctx, r)
}

// Open implements [effect.Store]. The records are sorted by ID.
func (s *MemoryStore) Open(ctx context.Context, task string) ([]effect.Record, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open(task), nil
}

func (s *MemoryStore) save(ctx context.Context, r effect.Record) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.records[r.ID].Revision != r.Revision-1 {
		return effect.ErrConflict
	}
	if s.records == nil {
		s.records = map[string]effect.Record{}
	}
	s.records[r.ID] = clone(r)
	return nil
}

func (s *MemoryStore) open(task string) (open []effect.Record) {
	for _, r := range s.records {
		if r.Open() && (task == "" || r.Task == task) {
			open = append(open, clone(r))
		}
	}
	slices.SortFunc(open, func(a, b effect.Record) int { return cmp.Compare(a.ID, b.ID) })
	return open
}

func clone(r effect.Record) effect.Record {
	r.Terms, r.OtherReferences, r.Decisions = slices.Clone(r.Terms), slices.Clone(r.OtherReferences), slices.Clone(r.Decisions)
	return r
}
