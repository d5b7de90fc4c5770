package sentinel

import (
	"idioms/plant/kit"
)

// The same key was guarded.
// bar:good
func TheSameKeyWasGuarded(id string) (bool, error) {
	if kit.Levels[id] == kit.Unread {
		return false, kit.ErrOther
	}
	return kit.Levels[id] > kit.Low, nil
}

// Sentinel is told apart next.
// bar:good
func SentinelIsToldApartNext(lv kit.Level) (int, error) {
	if lv == kit.High {
		return 2, nil
	}
	if lv == kit.Unread {
		return 0, kit.ErrOther
	}
	return 1, nil
}

// Sentinel predicate.
// bar:good
func SentinelPredicate(lv kit.Level) bool {
	return lv != kit.Unread
}

// Sentinel becomes a declared unknown.
// bar:good
func SentinelBecomesADeclaredUnknown(lv kit.Level) kit.Reading {
	if lv == kit.Unread {
		return kit.Reading{}
	}
	return kit.Reading{N: int(lv), OK: true}
}

// Callee guards the level.
// bar:good
func CalleeGuardsTheLevel(d *kit.Device, id string) (bool, error) {
	return tooHigh(d.LevelOf(id))
}
