package substitute

import (
	"idioms/plant/kit"
	"log/slog"
)

// Constant is returned either way.
// bar:good
func ConstantIsReturnedEitherWay(s kit.Sensors, id string, out chan<- int) int {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
	} else {
		out <- v
	}
	return 0
}

// Pair is sent in one literal.
// bar:good
func PairIsSentInOneLiteral(s kit.Sensors, id string, ch chan<- kit.Row) {
	v, abs := s.Temp(id).Get()
	ch <- kit.Row{N: v, Gap: abs}
}

// Pair is logged in one call.
// bar:good
func PairIsLoggedInOneCall(s kit.Sensors, id string) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		return
	}
	slog.Info("read", "v", v)
}
