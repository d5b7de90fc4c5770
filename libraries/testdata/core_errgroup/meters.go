// Package core_errgroup reads meters side by side.
package core_errgroup

import (
	"context"
	"fmt"
	"log/slog"
	"sync"

	source "fieldcases/core_source"
	"golang.org/x/sync/errgroup"
)

// bar:good
func Carried(m source.Meter, ids []string) error {
	var g errgroup.Group
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
	return g.Wait()
}

// bar:good
func CarriedWithContext(ctx context.Context, m source.Meter, ids []string) error {
	g, _ := errgroup.WithContext(ctx)
	g.SetLimit(4)
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
	if err := g.Wait(); err != nil {
		return fmt.Errorf("checking meters: %w", err)
	}
	return nil
}

// bar:bad discard
func OneIgnored(m source.Meter, id string) {
	var g errgroup.Group
	g.Go(func() error { return source.Check(m, id) })
	_ = g.Wait()
}

// bar:bad discard
func OneNeverWaited(ctx context.Context, m source.Meter, id string) {
	g, _ := errgroup.WithContext(ctx)
	g.Go(func() error { return source.Check(m, id) })
}

// bar:bad discard
func WaitPrinted(m source.Meter, ids []string) error {
	var g errgroup.Group
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
	if err := g.Wait(); err != nil {
		return fmt.Errorf("checking meters: %v", err)
	}
	return nil
}

// The group is the caller's, who waits for it.
// bar:good
func Enlisted(g *errgroup.Group, m source.Meter, id string) bool {
	return g.TryGo(func() error { return source.Check(m, id) })
}

// bar:bad substitute,discard
func CallerDefaults(m source.Meter, ids []string) int {
	if Carried(m, ids) != nil {
		return 0
	}
	return len(ids)
}

// bar:good
func Total(m source.Meter, ids []string) (int, error) {
	var (
		g     errgroup.Group
		mu    sync.Mutex
		total int
	)
	for _, id := range ids {
		g.Go(func() error {
			n, err := source.Reading(m, id)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			total += n
			return nil
		})
	}
	if err := g.Wait(); err != nil {
		return 0, err
	}
	return total, nil
}

// A meter that abstains is left out of the total.
// bar:bad accumulate
func TotalSkips(m source.Meter, ids []string) (int, error) {
	var (
		g     errgroup.Group
		mu    sync.Mutex
		total int
	)
	for _, id := range ids {
		g.Go(func() error {
			n, err := source.Reading(m, id)
			if err != nil {
				return nil
			}
			mu.Lock()
			defer mu.Unlock()
			total += n
			return nil
		})
	}
	if err := g.Wait(); err != nil {
		return 0, err
	}
	return total, nil
}

// The log has the abstention, and the caller a total that looks whole.
// bar:bad accumulate
func TotalDespiteWait(m source.Meter, ids []string) int {
	var (
		g     errgroup.Group
		mu    sync.Mutex
		total int
	)
	for _, id := range ids {
		g.Go(func() error {
			n, err := source.Reading(m, id)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			total += n
			return nil
		})
	}
	if err := g.Wait(); err != nil {
		slog.Warn("meter", "err", err)
	}
	return total
}

// bar:good
func Pair(m source.Meter) (int, error) {
	var g errgroup.Group
	var day, night int
	g.Go(func() (err error) {
		day, err = source.Reading(m, "day")
		return err
	})
	g.Go(func() (err error) {
		night, err = source.Reading(m, "night")
		return err
	})
	if err := g.Wait(); err != nil {
		return 0, err
	}
	return day + night, nil
}

// bar:bad arithmetic
func Unguarded(m source.Meter) int {
	var g errgroup.Group
	var day int
	g.Go(func() (err error) {
		day, err = source.Reading(m, "day")
		return err
	})
	_ = g.Wait()
	return 2 * day
}

// bar:bad discard
func WaitIgnored(m source.Meter, ids []string) {
	var g errgroup.Group
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
	_ = g.Wait()
}

// bar:bad discard
func WaitIgnoredWithContext(ctx context.Context, m source.Meter, ids []string) {
	g, _ := errgroup.WithContext(ctx)
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
	_ = g.Wait()
}

// bar:bad discard
func NeverWaited(m source.Meter, ids []string) {
	g := new(errgroup.Group)
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
}
