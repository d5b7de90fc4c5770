package abstaintype_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
)

func TestTheZeroOutcomeIsOneSharedUnsetRecord(t *testing.T) {
	a := abstaintest.Abstains(t, at.Outcome[int]{}, at.Unset)
	equal(t, "time", a.Time(), time.Time{})
	equal(t, "record of another type", abstaintest.Abstains(t, at.Outcome[string]{}, at.Unset), a)
	equal(t, "record of Abstain(nil)", abstaintest.Abstains(t, at.Abstain[int](nil), at.Unset), a)
}

func TestOfIsTheInverseOfGet(t *testing.T) {
	equal(t, "known", abstaintest.Known(t, at.Of(at.Known(7).Get())), 7)
	a := missing("score")
	v, abs := at.Of(7, a).Get()
	equal(t, "value beside an abstention", v, 0)
	equal(t, "abstention", abs, a)
}

var thresholds = map[string]func(at.Outcome[float64], float64) at.Outcome[bool]{
	">": at.Above[float64], "<": at.Below[float64], ">=": at.AtLeast[float64], "<=": at.AtMost[float64],
}

func TestThresholdsOverKnownValues(t *testing.T) {
	want := map[string][3]bool{
		">": {false, false, true}, "<": {true, false, false}, ">=": {false, true, true}, "<=": {true, true, false},
	}
	for op, compare := range thresholds {
		for v := range 3 {
			equal(t, fmt.Sprint(v, " ", op, " 1"), abstaintest.Known(t, compare(at.Known(float64(v)), 1)), want[op][v])
		}
	}
}

func TestAThresholdOverAnAbstentionOrNaNIsNoBoolean(t *testing.T) {
	pending := at.Abstain[float64](at.New(at.Pending, "fetch", "score"))
	for _, compare := range thresholds {
		abstaintest.Missing(t, abstaintest.Abstains(t, compare(pending, 1), at.Pending), "score")
		abstaintest.Abstains(t, compare(pending, math.NaN()), at.Pending)
		abstaintest.Abstains(t, compare(at.Known(math.NaN()), 1), at.NotDeterminable)
		abstaintest.Abstains(t, compare(at.Known(1.0), math.NaN()), at.NotDeterminable)
	}
}

func TestCombinatorsKeepEveryOriginAndDoNotCall(t *testing.T) {
	score, income, one := at.Abstain[int](missing("score")), at.Abstain[int](missing("income")), at.Known(1)
	never := func(int) int { panic("called") }
	never2 := func(int, int) int { panic("called") }
	check := func(o at.Outcome[int], inputs ...string) {
		t.Helper()
		abstaintest.Missing(t, abstaintest.Abstains(t, o, at.NotDeterminable), inputs...)
	}
	check(at.Map(score, never), "score")
	check(at.Then(score, func(int) at.Outcome[int] { panic("called") }), "score")
	check(at.Then(one, func(int) at.Outcome[int] { return income }), "income")
	check(at.Map2(score, one, never2), "score")
	check(at.Map2(one, income, never2), "income")
	check(at.Map2(score, income, never2), "score", "income")
	check(at.Sum(one, score, one, income, score), "score", "income")
	check(at.Map(at.All(one, score, income), func([]int) int { panic("called") }), "score", "income")
}

func TestCombinatorsOverKnownValues(t *testing.T) {
	two, three := at.Known(2), at.Known(3)
	equal(t, "Map", abstaintest.Known(t, at.Map(two, func(n int) int { return -n })), -2)
	equal(t, "Map2", abstaintest.Known(t, at.Map2(two, three, func(a, b int) int { return a - b })), -1)
	equal(t, "Then", abstaintest.Known(t, at.Then(two, at.Known[int])), 2)
	equal(t, "All", at.All(two, three).String(), "[2 3]")
	equal(t, "Sum", abstaintest.Known(t, at.Sum(two, three)), 5)
	equal(t, "empty Sum", abstaintest.Known(t, at.Sum[int]()), 0)
	equal(t, "empty All", len(abstaintest.Known(t, at.All[int]())), 0)
}

func TestASumAbstainsExactlyWhenItOverflows(t *testing.T) {
	type cents int8
	checkEveryPair[cents](t, math.MinInt8, math.MaxInt8)
	checkEveryPair[uint8](t, 0, math.MaxUint8)
}

func checkEveryPair[T at.Number](t *testing.T, low, high int) {
	t.Helper()
	for a := low; a <= high; a++ {
		for b := low; b <= high; b++ {
			got, abs := at.Sum(at.Known(T(a)), at.Known(T(b))).Get()
			fits := low <= a+b && a+b <= high
			if fits && (abs != nil || int(got) != a+b) || !fits && abs.Class() != at.NotDeterminable {
				t.Fatalf("%d + %d = %v, %v", a, b, got, abs)
			}
		}
	}
}

func TestANaNSumAbstains(t *testing.T) {
	abstaintest.Abstains(t, at.Sum(at.Known(math.NaN())), at.NotDeterminable)
	abstaintest.Abstains(t, at.Sum(at.Known(math.Inf(1)), at.Known(math.Inf(-1))), at.NotDeterminable)
	equal(t, "infinite sum", abstaintest.Known(t, at.Sum(at.Known(math.Inf(1)), at.Known(1.0))), math.Inf(1))
}

var sink bool

func TestTheKnownPathDoesNotAllocate(t *testing.T) {
	factor := 2.0
	equal(t, "allocations", testing.AllocsPerRun(100, func() {
		o := at.Map(at.Known(700.0), func(v float64) float64 { return v * factor })
		sink, _ = at.Above(o, 1).Get()
		sink, _ = at.Below(o, 1).Get()
		sink, _ = at.AtLeast(o, 1).Get()
		sink, _ = at.AtMost(o, 1).Get()
	}), 0)
}
