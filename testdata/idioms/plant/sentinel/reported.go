// Package sentinel holds cases of its theme, set in a plant with sensors and carriers.
package sentinel

import (
	"cmp"
	"idioms/plant/kit"
	"log"
	"os"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Behind a map and a method.
// bar:bad compare
func BehindAMapAndAMethod(d *kit.Device, id string) bool {
	return d.LevelOf(id) != kit.High
}

// Switch without the sentinel.
// bar:bad compare
func SwitchWithoutTheSentinel(lv kit.Level) int {
	switch lv {
	case kit.High:
		return 2
	default:
		return 1
	}
}

// Map key.
// bar:bad compare
func MapKey(lv kit.Level, m map[kit.Level]int) int {
	return m[lv]
}

// Slices Max over levels.
// bar:bad compare
func SlicesMaxOverLevels(lvs []kit.Level) bool {
	return slices.Max(lvs) > kit.Low
}

// Two values are compared.
// bar:bad compare
func TwoValuesAreCompared(d *kit.Device, lv kit.Level) bool {
	return lv == d.Level
}

// Max of two.
// bar:bad compare
func MaxOfTwo(d *kit.Device, lv kit.Level) kit.Level {
	return max(lv, d.Level)
}

// Increment in a field.
// bar:bad arithmetic
func IncrementInAField(d *kit.Device) {
	d.Level++
}

// Received level is converted.
// bar:bad arithmetic
func ReceivedLevelIsConverted(ch <-chan kit.Level) int {
	return int(<-ch)
}

// Field is rewritten after its guard.
// bar:bad compare
func FieldIsRewrittenAfterItsGuard(d *kit.Device, id string) (bool, error) {
	if d.Level == kit.Unread {
		return false, kit.ErrOther
	}
	d.Level = d.LevelOf(id)
	return d.Level > kit.Low, nil
}

// Another key was guarded.
// bar:bad compare
func AnotherKeyWasGuarded(id string) (bool, error) {
	if kit.Levels[id] == kit.Unread {
		return false, kit.ErrOther
	}
	return kit.Levels["x"] > kit.Low, nil
}

// Field is defaulted.
// bar:bad substitute
func FieldIsDefaulted(d *kit.Device) {
	if d.Level == kit.Unread {
		d.Level = kit.Low
	}
}

// Nil error for a sentinel.
// bar:bad discard
func NilErrorForASentinel(id string, out chan<- int, lv kit.Level) error {
	if lv == kit.Unread {
		return nil
	}
	out <- int(lv)
	return os.Remove(id)
}

// Presence of a lookup is stored.
// bar:bad coerce
func PresenceOfALookupIsStored(d *kit.Device, id string) {
	d.Up = d.LevelOf(id) != kit.Unread
}

// Sentinel gives a Known.
// bar:bad substitute
func SentinelGivesAKnown(lv kit.Level) abstaintype.Outcome[int] {
	if lv == kit.Unread {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(int(lv))
}

// Sentinel replaces a carrying error.
// bar:bad substitute,discard
func SentinelReplacesACarryingError(s kit.Sensors, id string) kit.Level {
	v, err := kit.Temp(s, id)
	if err != nil {
		log.Print("no reading")
		return kit.Unread
	}
	if v > 3 {
		return kit.High
	}
	return kit.Low
}

// Slices Contains of another constant.
// bar:bad compare
func SlicesContainsOfAnotherConstant(lvs []kit.Level) bool {
	return lvs[0] == kit.Low || len(lvs) > 3
}

// Cmp Compare on levels.
// bar:bad compare
func CmpCompareOnLevels(lv kit.Level) int {
	return cmp.Compare(lv, kit.High)
}

// Slices Max picks an extreme.
// bar:bad compare
func SlicesMaxPicksAnExtreme(lvs []kit.Level) kit.Level {
	return slices.Max(lvs)
}

// Equality then else acts.
// bar:bad compare
func EqualityThenElseActs(lv kit.Level) string {
	if lv == kit.High {
		return "stop"
	} else if lv == kit.Low {
		return "go"
	}
	return "go"
}

// Closure compares after a rewrite.
// bar:bad compare
func ClosureComparesAfterARewrite(d *kit.Device, lv kit.Level) (func() bool, error) {
	if lv == kit.Unread {
		return nil, kit.ErrOther
	}
	f := func() bool { return lv > kit.Low }
	lv = d.Level
	return f, nil
}

// Guard is on the sentinel or a flag.
// bar:bad compare
func GuardIsOnTheSentinelOrAFlag(flag bool, lv kit.Level) (bool, error) {
	if lv == kit.Unread && flag {
		return false, kit.ErrOther
	}
	return lv > kit.Low, nil
}

// Comma ok is no presence test.
// bar:bad compare
func CommaOkIsNoPresenceTest(id string) (bool, error) {
	l, ok := kit.Levels[id]
	if !ok {
		return false, kit.ErrOther
	}
	return l > kit.Low, nil
}

// Case of the sentinel recalls.
// bar:bad penalty
func CaseOfTheSentinelRecalls(id string, lv kit.Level) error {
	switch lv {
	case kit.Unread:
		kit.Recall(id)
		return kit.ErrOther
	}
	return nil
}

// Fallthrough from the sentinel.
// bar:bad substitute
func FallthroughFromTheSentinel(lv kit.Level) int {
	switch lv {
	case kit.Unread:
		fallthrough
	case kit.Low:
		return 1
	}
	return 2
}

// DeleteFunc drops sentinels.
// bar:bad accumulate
func DeleteFuncDropsSentinels(lvs []kit.Level) []kit.Level {
	return slices.DeleteFunc(lvs, func(l kit.Level) bool { return l == kit.Unread })
}

// Worst level skips sentinels.
// bar:bad accumulate
func WorstLevelSkipsSentinels(lvs []kit.Level) kit.Level {
	w := kit.Low
	for _, l := range lvs {
		if l != kit.Unread && l > w {
			w = l
		}
	}
	return w
}
