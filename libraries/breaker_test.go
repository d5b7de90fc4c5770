package libraries

import (
	"errors"
	"testing"

	"github.com/sony/gobreaker/v2"

	"github.com/abstainvet/abstainvet/abstaintype"
)

var errAbstained = abstaintype.New(abstaintype.NotDeterminable, "fare", "tariff").Err()

func carries(err error) bool { return abstaintype.FromError(err) != nil }

func TestBreakerCountsAnAbstentionAfterAFailure(t *testing.T) {
	for _, test := range []struct {
		name              string
		settings          gobreaker.Settings
		streak, successes uint32
	}{
		{"by default it is a failure", gobreaker.Settings{}, 2, 0},
		{"IsExcluded leaves the counts alone", gobreaker.Settings{IsExcluded: carries}, 1, 0},
		{"IsSuccessful ends the streak", gobreaker.Settings{IsSuccessful: carries}, 0, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			breaker := gobreaker.NewCircuitBreaker[int](test.settings)
			_, _ = breaker.Execute(func() (int, error) { return 0, errors.New("down") })
			if _, err := breaker.Execute(func() (int, error) { return 0, errAbstained }); !carries(err) {
				t.Errorf("Execute lost the abstention: %v", err)
			}
			if got := breaker.Counts(); got.ConsecutiveFailures != test.streak || got.TotalSuccesses != test.successes {
				t.Errorf("counts are %+v, want a streak of %d failures and %d successes", got, test.streak, test.successes)
			}
		})
	}
}
