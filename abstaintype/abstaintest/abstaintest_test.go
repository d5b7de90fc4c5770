package abstaintest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
)

type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func TestAssertionsFailOnlyWhenTheyShould(t *testing.T) {
	abs := abstaintype.New(abstaintype.Pending, "fetch", "score")
	known, pending := abstaintype.Known(7), abstaintype.Abstain[int](abs)
	for i, c := range []struct {
		assert  func(testing.TB)
		failure string
	}{
		{func(t testing.TB) { abstaintest.Known(t, known) }, ""},
		{func(t testing.TB) { abstaintest.Known(t, pending) }, "got abstained: pending"},
		{func(t testing.TB) { abstaintest.Abstains(t, pending, abstaintype.Pending) }, ""},
		{func(t testing.TB) { abstaintest.Abstains(t, pending, abstaintype.Unknown) }, "class unknown"},
		{func(t testing.TB) { abstaintest.Abstains(t, known, "") }, "got 7"},
		{func(t testing.TB) { abstaintest.Carries(t, abs.Err(), abstaintype.Pending) }, ""},
		{func(t testing.TB) { abstaintest.Carries(t, errors.New("plain"), abstaintype.Pending) }, "got plain"},
		{func(t testing.TB) { abstaintest.Missing(t, abs.Through("decide"), "score") }, ""},
		{func(t testing.TB) { abstaintest.Missing(t, abs, "score", "income") }, `got ["score"]`},
	} {
		r := &recorder{TB: t}
		c.assert(r)
		if (r.failure == "") != (c.failure == "") || !strings.Contains(r.failure, c.failure) {
			t.Errorf("case %d: failure = %q, want %q", i, r.failure, c.failure)
		}
	}
}
