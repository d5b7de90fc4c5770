package core_limits

import (
	source "fieldcases/core_source"
	retry3 "github.com/avast/retry-go"
)

// Under this option the last error is returned as it is, so the abstention is kept.
// bar:bad discard
func LastErrorOnlyV3(m source.Meter, id string) error {
	return retry3.Do(func() error { return source.Check(m, id) }, retry3.LastErrorOnly(true))
}
