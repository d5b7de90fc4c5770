package declared

import (
	"fmt"
	"idioms/plant/kit"
)

// Generic value is guarded.
// bar:good
func GenericValueIsGuarded(x kit.Opt[int]) (int, error) {
	if x.Empty() {
		return 0, kit.ErrOther
	}
	return x.Val() * 2, nil
}

// Payload is rewrapped with its presence.
// bar:good
func PayloadIsRewrappedWithItsPresence(rd kit.Reading) kit.Reading {
	return kit.Reading{N: rd.N, OK: rd.OK}
}

// Whole value is printed.
// bar:good
func WholeValueIsPrinted(rd kit.Reading) {
	fmt.Println(rd)
}

// Generic helper guards it.
// bar:good
func GenericHelperGuardsIt(x kit.Opt[int]) (int, error) {
	return orZero(x)
}
