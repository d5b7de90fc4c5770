package core_limits

import (
	"testing"

	source "fieldcases/core_source"
	retry3 "github.com/avast/retry-go"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"
)

// Under this option the last error is returned as it is, so the abstention is kept.
// bar:bad discard
func LastErrorOnlyV3(m source.Meter, id string) error {
	return retry3.Do(func() error { return source.Check(m, id) }, retry3.LastErrorOnly(true))
}

// Must0 panics with the error unless the condition holds.
// bar:bad compare
func MustOfCondition(m source.Meter, id string) bool {
	n, err := source.Reading(m, id)
	lo.Must0(err == nil, "%v", err)
	return n > 3
}

// Equal stops the test on an error, as NoError would.
// bar:bad arithmetic
func EqualToNil(t *testing.T, m source.Meter, id string) {
	n, err := source.Reading(m, id)
	require.Equal(t, nil, err)
	t.Log(n + 1)
}
