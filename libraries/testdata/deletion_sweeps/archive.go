// Package deletion_sweeps deletes the scans that no folder of an archive refers to.
package deletion_sweeps

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/sets"
)

type Scan struct{ Name string }

type Archive interface {
	Scans(ctx context.Context, folder string) ([]Scan, error)
	Names(ctx context.Context, folder string) ([]string, error)
	DeleteScan(ctx context.Context, name string) error
	DeleteScans(ctx context.Context, names []string) error
}

// bar:bad penalty
func innerSearch(ctx context.Context, a Archive, stored []string) {
	scans, err := a.Scans(ctx, "")
	if err != nil {
		log.Print(err)
	}
	for _, name := range stored {
		found := false
		for _, scan := range scans {
			if scan.Name == name {
				found = true
				break
			}
		}
		if !found {
			os.Remove(name)
		}
	}
}

// bar:bad penalty
func withASet(ctx context.Context, a Archive, folders, stored []string) {
	keep := sets.New[string]()
	for _, folder := range folders {
		names, err := a.Names(ctx, folder)
		if err != nil {
			continue
		}
		keep.Insert(names...)
	}
	for _, name := range stored {
		if !keep.Has(name) {
			a.DeleteScan(ctx, name)
		}
	}
}

// bar:bad penalty
func byDifference(ctx context.Context, a Archive, stored sets.Set[string]) {
	names, _ := a.Names(ctx, "")
	for name := range stored.Difference(sets.New(names...)) {
		a.DeleteScan(ctx, name)
	}
}

// bar:bad penalty
func crossedOff(ctx context.Context, a Archive, folders []string, orphans map[string]bool) {
	for _, folder := range folders {
		names, err := a.Names(ctx, folder)
		if err != nil {
			continue
		}
		for _, name := range names {
			delete(orphans, name)
		}
	}
	for name := range orphans {
		a.DeleteScan(ctx, name)
	}
}

// bar:bad penalty
func inOneBatch(ctx context.Context, a Archive, stored []string) error {
	names, _ := a.Names(ctx, "")
	var orphans []string
	for _, name := range stored {
		if !slices.Contains(names, name) {
			orphans = append(orphans, name)
		}
	}
	return a.DeleteScans(ctx, orphans)
}

// bar:bad penalty
func filtered(ctx context.Context, a Archive, stored []string) error {
	names, _ := a.Names(ctx, "")
	return a.DeleteScans(ctx, slices.DeleteFunc(stored, func(name string) bool { return slices.Contains(names, name) }))
}

// bar:bad penalty
func inAWalk(ctx context.Context, a Archive, root string) error {
	scans, _ := a.Scans(ctx, "")
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || slices.ContainsFunc(scans, func(s Scan) bool { return s.Name == path }) {
			return err
		}
		return os.Remove(path)
	})
}

func removeOthers(keep, stored []string) {
	for _, name := range stored {
		if !slices.Contains(keep, name) {
			os.Remove(name)
		}
	}
}

// bar:bad penalty
func helperSweeps(ctx context.Context, a Archive, stored []string) {
	names, _ := a.Names(ctx, "")
	removeOthers(names, stored)
}

// bar:bad penalty
func rowSkipped(db *sql.DB, stored []string) error {
	rows, err := db.Query("SELECT name FROM scans")
	if err != nil {
		return err
	}
	defer rows.Close()
	var keep []string
	for rows.Next() {
		var name string
		if rows.Scan(&name) != nil {
			continue
		}
		keep = append(keep, name)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	removeOthers(keep, stored)
	return nil
}

func lines(file string) ([]string, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var all []string
	for s := bufio.NewScanner(f); s.Scan(); {
		all = append(all, s.Text())
	}
	return all, nil
}

// bar:bad penalty
func helperStopsEarly(index string, stored []string) error {
	keep, err := lines(index)
	if err != nil {
		return err
	}
	removeOthers(keep, stored)
	return nil
}

// bar:bad penalty
func inGoroutines(ctx context.Context, a Archive, folders, stored []string) {
	var (
		wg   sync.WaitGroup
		mu   sync.Mutex
		keep []string
	)
	for _, folder := range folders {
		wg.Go(func() {
			names, err := a.Names(ctx, folder)
			if err != nil {
				return
			}
			mu.Lock()
			defer mu.Unlock()
			keep = append(keep, names...)
		})
	}
	wg.Wait()
	removeOthers(keep, stored)
}

// bar:good
func inAGroup(ctx context.Context, a Archive, stored []string) error {
	var g errgroup.Group
	var keep []string
	g.Go(func() (err error) {
		keep, err = a.Names(ctx, "")
		return err
	})
	if err := g.Wait(); err != nil {
		return err
	}
	removeOthers(keep, stored)
	return nil
}

// bar:good
func rowsChecked(db *sql.DB, stored []string) error {
	rows, err := db.Query("SELECT name FROM scans")
	if err != nil {
		return err
	}
	defer rows.Close()
	var keep []string
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return err
		}
		keep = append(keep, name)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	removeOthers(keep, stored)
	return nil
}

// bar:good
func emptyRefused(ctx context.Context, a Archive, stored []string) {
	names, _ := a.Names(ctx, "")
	if len(names) == 0 {
		return
	}
	removeOthers(names, stored)
}

// bar:good
func errorsHoldItBack(ctx context.Context, a Archive, folders, stored []string) error {
	var errs []error
	var keep []string
	for _, folder := range folders {
		names, err := a.Names(ctx, folder)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		keep = append(keep, names...)
	}
	if len(errs) > 0 {
		return errors.Join(errs...)
	}
	removeOthers(keep, stored)
	return nil
}

// bar:good
func countHoldsItBack(ctx context.Context, a Archive, folders, stored []string) {
	failures := 0
	var keep []string
	for _, folder := range folders {
		names, err := a.Names(ctx, folder)
		if err != nil {
			failures++
		}
		keep = append(keep, names...)
	}
	if failures == 0 {
		removeOthers(keep, stored)
	}
}

// bar:good
func unreadFoldersAreSpared(ctx context.Context, a Archive, stored map[string][]string) {
	keep, unread := map[string]bool{}, map[string]bool{}
	for folder := range stored {
		names, err := a.Names(ctx, folder)
		if err != nil {
			unread[folder] = true
			continue
		}
		for _, name := range names {
			keep[name] = true
		}
	}
	for folder, names := range stored {
		for _, name := range names {
			if !unread[folder] && !keep[name] {
				os.Remove(name)
			}
		}
	}
}

// bar:good
func candidatesInOneBatch(ctx context.Context, a Archive, keep sets.Set[string]) error {
	names, _ := a.Names(ctx, "")
	return a.DeleteScans(ctx, sets.List(sets.New(names...).Difference(keep)))
}

// bar:bad penalty
func byIndex(ctx context.Context, a Archive, stored []string) {
	names, _ := a.Names(ctx, "")
	for _, name := range stored {
		if slices.Index(names, name) < 0 {
			os.Remove(name)
		}
	}
}

func markFolder(ctx context.Context, a Archive, folder string, marked map[string]bool) error {
	names, err := a.Names(ctx, folder)
	if err != nil {
		return err
	}
	for _, name := range names {
		marked[name] = true
	}
	return nil
}

func tryMarkFolder(ctx context.Context, a Archive, folder string, marked map[string]bool) {
	if names, err := a.Names(ctx, folder); err == nil {
		for _, name := range names {
			marked[name] = true
		}
	}
}

// bar:bad penalty
func helperLeavesMapShort(ctx context.Context, a Archive, folders, stored []string) {
	marked := map[string]bool{}
	for _, folder := range folders {
		tryMarkFolder(ctx, a, folder, marked)
	}
	for _, name := range stored {
		if !marked[name] {
			os.Remove(name)
		}
	}
}

// bar:good
func helperFillsMapOrFails(ctx context.Context, a Archive, folders, stored []string) error {
	marked := map[string]bool{}
	for _, folder := range folders {
		if err := markFolder(ctx, a, folder, marked); err != nil {
			return err
		}
	}
	for _, name := range stored {
		if !marked[name] {
			os.Remove(name)
		}
	}
	return nil
}
