// Package declared holds cases of its theme, set in a plant with sensors and carriers.
package declared

import (
	"cmp"
	"encoding/json"
	"fmt"
	"idioms/plant/kit"
	"os"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Generic lookup field is doubled.
// bar:bad arithmetic
func GenericLookupFieldIsDoubled(id string, m map[string]kit.Opt[int]) int {
	return kit.Find(m, id).V * 2
}

// Generic method result is compared.
// bar:bad compare
func GenericMethodResultIsCompared(x kit.Opt[int]) bool {
	return x.Val() > 3
}

// Generic value is defaulted.
// bar:bad substitute
func GenericValueIsDefaulted(x kit.Opt[string]) string {
	if x.Empty() {
		return "x"
	}
	return x.V
}

// Boolean field is a condition.
// bar:bad coerce
func BooleanFieldIsACondition(out chan<- int, rd kit.Reading) {
	if rd.Hot {
		out <- 1
	}
}

// Embedded declared type.
// bar:bad arithmetic
func EmbeddedDeclaredType(e struct{ kit.Reading }) int {
	return e.N + 1
}

// Pointer is only tested for nil.
// bar:bad arithmetic
func PointerIsOnlyTestedForNil(p *kit.Reading) (int, error) {
	if p == nil {
		return 0, kit.ErrOther
	}
	return p.N + 1, nil
}

// Presence is forced true.
// bar:bad substitute
func PresenceIsForcedTrue(rd kit.Reading) kit.Reading {
	if !rd.OK {
		rd.OK = true
	}
	return rd
}

// Payload is rewrapped as known.
// bar:bad substitute
func PayloadIsRewrappedAsKnown(rd kit.Reading) kit.Reading {
	return kit.Reading{N: rd.N, OK: true}
}

// Sort by an unguarded field.
// bar:bad compare
func SortByAnUnguardedField(rds []kit.Reading) {
	slices.SortFunc(rds, func(a, b kit.Reading) int { return cmp.Compare(a.N, b.N) })
}

// The neighbour is unguarded.
// bar:bad arithmetic
func TheNeighbourIsUnguarded(out chan<- int, rds []kit.Reading) error {
	for i := 1; i < len(rds); i++ {
		if !rds[i].OK {
			return kit.ErrOther
		}
		out <- rds[i].N - rds[0].N
	}
	return nil
}

// Unguarded field is printed.
// bar:bad substitute
func UnguardedFieldIsPrinted(rd kit.Reading) {
	fmt.Println(rd.N)
}

// Unguarded field in Known.
// bar:bad substitute
func UnguardedFieldInKnown(rd kit.Reading) abstaintype.Outcome[int] {
	return abstaintype.Known(rd.N)
}

// Or in place of and.
// bar:bad arithmetic
func OrInPlaceOfAnd(rd kit.Reading, b kit.Reading) (int, error) {
	if rd.OK || b.OK {
		return rd.N + 1, nil
	}
	return 0, kit.ErrOther
}

// Unknown reading replaces a real abstention.
// bar:bad substitute,discard
func UnknownReadingReplacesARealAbstention(s kit.Sensors, id string) kit.Reading {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		return kit.Reading{}
	}
	return kit.Reading{N: v, OK: true}
}

// Values are compared whole and by field.
// bar:bad compare
func ValuesAreComparedWholeAndByField(rd kit.Reading, b kit.Reading) bool {
	return rd.N == b.N
}

// Method value is called unguarded.
// bar:bad substitute
func MethodValueIsCalledUnguarded(x kit.Opt[int]) int {
	f := x.Val
	return f()
}

// Flag from another reading.
// bar:bad arithmetic
func FlagFromAnotherReading(rd kit.Reading, b kit.Reading) (int, error) {
	ok := b.OK
	if !ok {
		return 0, kit.ErrOther
	}
	return rd.N * 2, nil
}

// Pointer is overwritten after the guard.
// bar:bad arithmetic
func PointerIsOverwrittenAfterTheGuard(rd kit.Reading, p *kit.Reading) (int, error) {
	if !p.OK {
		return 0, kit.ErrOther
	}
	*p = rd
	return p.N * 2, nil
}

// Callee rewrites it after the guard.
// bar:bad arithmetic
func CalleeRewritesItAfterTheGuard(rd kit.Reading) (int, error) {
	if !rd.OK {
		return 0, kit.ErrOther
	}
	refill(&rd)
	return rd.N * 2, nil
}

// Decode rewrites it after the guard.
// bar:bad arithmetic
func DecodeRewritesItAfterTheGuard(id string, rd kit.Reading) (int, error) {
	if !rd.OK {
		return 0, kit.ErrOther
	}
	if err := json.Unmarshal([]byte(id), &rd); err != nil {
		return 0, err
	}
	return rd.N * 2, nil
}

// Alias of the declared type.
// bar:bad arithmetic
func AliasOfTheDeclaredType(p alias) int {
	return p.N * 2
}

// Presence is stored elsewhere.
// bar:bad coerce
func PresenceIsStoredElsewhere(d *kit.Device, rd kit.Reading) {
	d.Up = rd.OK
}

// Payload goes with another presence.
// bar:bad substitute
func PayloadGoesWithAnotherPresence(rd kit.Reading, b kit.Reading) kit.Reading {
	return kit.Reading{N: rd.N, OK: b.OK}
}

// Scaled payload with its presence.
// bar:bad arithmetic
func ScaledPayloadWithItsPresence(rd kit.Reading) kit.Reading {
	return kit.Reading{N: rd.N * 2, OK: rd.OK}
}

// Field is scaled in place.
// bar:bad arithmetic
func FieldIsScaledInPlace(rd kit.Reading) kit.Reading {
	rd.N *= 2
	return rd
}

// Unknown reading is skipped in silence.
// bar:bad discard
func UnknownReadingIsSkippedInSilence(id string, out chan<- int, rd kit.Reading) error {
	if !rd.OK {
		return nil
	}
	out <- rd.N
	return os.Remove(id)
}
