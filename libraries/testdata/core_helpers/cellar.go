// Package core_helpers passes carrying errors through general helpers and test assertions.
package core_helpers

import (
	"sync"
	"testing"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/samber/lo"
	"github.com/samber/mo"
	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/pool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/singleflight"
	"k8s.io/klog/v2"
)

var count func(rack string) abstaintype.Outcome[int]

func bottles(rack string) (int, error) {
	n, abs := count(rack).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return n, nil
}

var total = sync.OnceValues(func() (int, error) { return bottles("all") })

// bar:bad arithmetic
func OnceInVariable() int {
	n, _ := total()
	return n / 6
}

// bar:good
func SharedIsNoPayload(g *singleflight.Group, rack string) (any, error) {
	n, err, shared := g.Do(rack, func() (any, error) { return bottles(rack) })
	if shared {
		klog.V(2).Info("count shared")
	}
	return n, err
}

// bar:good
func Must(rack string) int { return lo.Must(bottles(rack)) / 6 }

// bar:bad coerce
func Ternary(rack string) int {
	n, abs := count(rack).Get()
	return lo.Ternary(abs != nil, 12, n)
}

// bar:good
func TernaryAllowed(rack string) int {
	n, abs := count(rack).Get()
	//abstain:allow coerce a rack that cannot be counted is taken to be full
	bottles := lo.Ternary(abs != nil, 12, n)
	return bottles / 6
}

// bar:bad discard
func Try(rack string) bool {
	return lo.Try(func() error {
		_, err := bottles(rack)
		return err
	})
}

// bar:good
func MapErr(racks []string) ([]int, error) {
	return lo.MapErr(racks, func(rack string, _ int) (int, error) { return bottles(rack) })
}

// bar:bad substitute,discard
func MapErrIgnored(racks []string) []int {
	all, _ := iter.MapErr(racks, func(rack *string) (int, error) { return bottles(*rack) })
	return all
}

// bar:bad substitute
func OrElse(rack string) int { return mo.TupleToResult(bottles(rack)).OrElse(12) }

// bar:good
func ResultTested(rack string) (int, error) {
	result := mo.Try(func() (int, error) { return bottles(rack) })
	if result.IsError() {
		return 0, result.Error()
	}
	return result.MustGet() / 6, nil
}

// bar:bad arithmetic
func ResultUnguarded(rack string) int {
	n, _ := mo.TupleToResult(bottles(rack)).Get()
	return n / 6
}

// bar:bad discard
func PoolIgnored(racks []string) {
	p := pool.New().WithErrors().WithMaxGoroutines(4)
	for _, rack := range racks {
		p.Go(func() error {
			_, err := bottles(rack)
			return err
		})
	}
	_ = p.Wait()
}

// bar:good
func PoolOfOutcomes(racks []string) abstaintype.Outcome[int] {
	p := pool.NewWithResults[abstaintype.Outcome[int]]()
	for _, rack := range racks {
		p.Go(func() abstaintype.Outcome[int] { return count(rack) })
	}
	return abstaintype.Sum(p.Wait()...)
}

// bar:good
func AssertGuards(t *testing.T) {
	n, err := bottles("red")
	if assert.NoError(t, err) {
		assert.Greater(t, n, 6)
	}
}

// bar:good
func AssertReturns(t *testing.T) {
	n, abs := count("red").Get()
	if !assert.Nil(t, abs) {
		return
	}
	assert.Equal(t, 6, n)
}

// bar:bad compare
func AssertGoesOn(t *testing.T) {
	n, abs := count("red").Get()
	assert.Nil(t, abs)
	assert.Equal(t, 0, n)
}

// bar:good
func RequireByMethod(t *testing.T) {
	n, abs := count("red").Get()
	require.New(t).True(abs == nil, "no count")
	assert.Equal(t, 6, n)
}

// bar:good
func RequireAbstention(t *testing.T) {
	_, abs := count("flooded").Get()
	require.NotNil(t, abs)
	assert.Equal(t, abstaintype.NotDeterminable, abs.Class())
}

// bar:good
func KlogRecords(rack string, shelf chan<- int) {
	n, err := bottles(rack)
	if err != nil {
		klog.Background().Error(err, "no count", "rack", rack)
		return
	}
	shelf <- n
}

// bar:good
func Either(rack string) mo.Either[error, int] {
	n, err := bottles(rack)
	if err != nil {
		return mo.Left[error, int](err)
	}
	return mo.Right[error](n)
}
