package launder

import (
	"encoding/json"
	"idioms/plant/kit"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Round trip into outcomes.
// bar:good
func RoundTripIntoOutcomes(outs []abstaintype.Outcome[int]) ([]abstaintype.Outcome[int], error) {
	b, err := json.Marshal(outs)
	if err != nil {
		return nil, err
	}
	var r []abstaintype.Outcome[int]
	err = json.Unmarshal(b, &r)
	return r, err
}

// Text is stored.
// bar:good
func TextIsStored(s kit.Sensors, id string, m map[string]string) {
	m[id] = s.Temp(id).String()
}
