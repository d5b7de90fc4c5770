package kubernetes_statuses

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// bar:bad substitute
func AllFlag(parts []metav1.Condition) metav1.Condition {
	all := true
	for _, part := range parts {
		all = all && part.Status != metav1.ConditionFalse
	}
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse}
	if all {
		ready.Status = metav1.ConditionTrue
	}
	return ready
}

// bar:bad substitute
func Counted(buoys []Buoy) Health {
	down := 0
	for _, b := range buoys {
		if b.Name != "" && b.Health == Down {
			down++
		}
	}
	if down == 0 {
		return Up
	}
	return Down
}

// bar:bad substitute
func EitherOfTwo(a, b Buoy, chain *Buoy) {
	if a.Health == Down || b.Health == Down {
		chain.Health = Down
		return
	}
	chain.Health = Up
}

// A limit: True is stored beyond the function before the test.
// bar:good
func StoredFirst(buoys []Buoy, chain *Buoy) {
	chain.Health = Up
	for _, b := range buoys {
		if b.Health == Down {
			chain.Health = Down
		}
	}
}

// bar:bad substitute
func Statuses(all ...Health) Health {
	for _, h := range all {
		if string(h) == "False" {
			return Down
		}
	}
	return Up
}

// bar:good
func FlagsForBoth(buoys []Buoy) Health {
	var down, unheard bool
	for _, b := range buoys {
		down = down || b.Health == Down
		unheard = unheard || b.Health == Unheard
	}
	switch {
	case down:
		return Down
	case unheard:
		return Unheard
	}
	return Up
}

// False becomes True here, and Unknown does not.
// bar:good
func Degraded(b Buoy) Health {
	if b.Health == Down {
		return Up
	}
	return Down
}

// bar:good
func FirstNotUp(buoys []Buoy) Health {
	overall := Up
	for _, b := range buoys {
		if b.Health != Up {
			overall = b.Health
		}
	}
	return overall
}

// bar:bad penalty
func DeletedByFlag(ctx context.Context, fleet Fleet, conditions []metav1.Condition) error {
	ready := false
	for _, c := range conditions {
		if c.Type == "Ready" && c.Status == metav1.ConditionTrue {
			ready = true
		}
	}
	if !ready {
		return fleet.Delete(ctx, "buoy")
	}
	return nil
}

// bar:bad penalty
func DeletedUnlessFalse(ctx context.Context, fleet Fleet, expired *metav1.Condition) {
	if expired != nil && expired.Status != metav1.ConditionFalse {
		_ = fleet.Delete(ctx, "buoy")
	}
}

// bar:bad penalty
func CollectedThenDeleted(ctx context.Context, fleet Fleet, buoys []Buoy) {
	var lost []string
	for _, b := range buoys {
		if b.Health != Up {
			lost = append(lost, b.Name)
		}
	}
	for _, name := range lost {
		_ = fleet.Delete(ctx, name)
	}
}

// bar:good
func OnlyDownDeleted(ctx context.Context, fleet Fleet, buoys []Buoy) error {
	for _, b := range buoys {
		if b.Health != Down {
			continue
		}
		if err := fleet.Delete(ctx, b.Name); err != nil {
			return err
		}
	}
	return nil
}
