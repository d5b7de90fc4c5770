package penalty

import (
	"idioms/plant/kit"
	"log/slog"
)

// Both arms count the request.
// bar:good
func BothArmsCountTheRequest(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	d.Hits.Add(1)
	if abs != nil {
		d.Park(abs)
	}
	return abs.Err()
}

// Labelled metric records it.
// bar:good
func LabelledMetricRecordsIt(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		d.By[string(abs.Class())]++
	}
	return abs.Err()
}

// Recall after polling gave a known value.
// bar:good
func RecallAfterPollingGaveAKnownValue(s kit.Sensors, id string) error {
	v, abs := s.Temp(id).Get()
	for i := 0; abs != nil && i < 3; i++ {
		v, abs = s.Temp(id).Get()
	}
	if abs != nil {
		return abs.Err()
	}
	if v > 90 {
		kit.Recall(id)
	}
	return nil
}

// Count of a gap field is logged.
// bar:good
func CountOfAGapFieldIsLogged(d *kit.Device) {
	slog.Info("open", "n", len(d.Gaps))
}
