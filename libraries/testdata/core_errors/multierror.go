package core_errors

import (
	source "fieldcases/core_source"
	"github.com/hashicorp/go-multierror"
)

// bar:good
func Gathered(m source.Meter, ids []string) error {
	var all *multierror.Error
	for _, id := range ids {
		if err := source.Check(m, id); err != nil {
			all = multierror.Append(all, err)
		}
	}
	return all.ErrorOrNil()
}

// bar:bad discard
func GatheredAndLost(m source.Meter, ids []string) error {
	var all *multierror.Error
	for _, id := range ids {
		all = multierror.Append(all, source.Check(m, id))
	}
	return nil
}

// bar:bad discard
func Prefixed(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return multierror.Prefix(err, id)
	}
	return nil
}

// bar:good
func Grouped(m source.Meter, ids []string) error {
	var g multierror.Group
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
	return g.Wait().ErrorOrNil()
}

// bar:bad discard
func OneGroupedAndLost(m source.Meter, id string) {
	var g multierror.Group
	g.Go(func() error { return source.Check(m, id) })
	g.Wait()
}

// bar:bad discard
func GroupedAndLost(m source.Meter, ids []string) {
	var g multierror.Group
	for _, id := range ids {
		g.Go(func() error { return source.Check(m, id) })
	}
	g.Wait()
}
