package penalty

import (
	"idioms/plant/kit"
)

func tally(n *int) { *n++ }

func note(d *kit.Device, failed bool) {
	if failed {
		d.Faults++
	}
}

type probe struct{ s kit.Sensors }

func (p probe) run() error { return kit.Check(p.s, "x") }
