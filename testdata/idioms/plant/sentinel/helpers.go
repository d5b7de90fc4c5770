package sentinel

import (
	"cmp"
	"idioms/plant/kit"
)

func tooHigh(l kit.Level) (bool, error) {
	if l == kit.Unread {
		return false, kit.ErrOther
	}
	return l > kit.Low, nil
}

func bigger[T cmp.Ordered](a, b T) bool { return a > b }
