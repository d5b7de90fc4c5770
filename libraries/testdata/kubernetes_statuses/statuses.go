// Package kubernetes_statuses declares a status type of its own, as many operators do.
package kubernetes_statuses

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Health string

const (
	Up      Health = "True"
	Down    Health = "False"
	Unheard Health = "Unknown"
)

type (
	Buoy struct {
		Name   string
		Health Health
	}
	Fleet interface {
		Delete(ctx context.Context, name string) error
		Evict(ctx context.Context, name string) error
	}
)

// bar:bad substitute
func Returned(h Health) Health {
	if h == Down {
		return Down
	}
	return Up
}

// bar:bad substitute
func ThroughVariable(buoys []Buoy) Health {
	overall := Up
	for _, b := range buoys {
		if b.Health == Down {
			overall = Down
		}
	}
	return overall
}

// bar:bad substitute
func ThroughFlag(buoys []Buoy, chain *Buoy) {
	broken := false
	for i := range buoys {
		if buoys[i].Health == Down {
			broken = true
			break
		}
	}
	if broken {
		chain.Health = Down
	} else {
		chain.Health = Up
	}
}

// bar:bad substitute
func ThroughList(buoys []Buoy) Buoy {
	var broken []string
	for _, b := range buoys {
		if b.Health == Down {
			broken = append(broken, b.Name)
		}
	}
	if len(broken) > 0 {
		return Buoy{Name: broken[0], Health: Down}
	}
	return Buoy{Health: Up}
}

// bar:bad substitute
func ThroughField(part metav1.Condition) metav1.Condition {
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue}
	if part.Status == metav1.ConditionFalse {
		ready.Status = metav1.ConditionFalse
	}
	return ready
}

// bar:bad substitute
func SetByLibrary(part metav1.Condition, conditions *[]metav1.Condition) {
	status := metav1.ConditionFalse
	if part.Status != metav1.ConditionFalse {
		status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(conditions, metav1.Condition{Type: "Ready", Status: status})
}

// bar:bad substitute
func TestedByLibrary(conditions []metav1.Condition) metav1.ConditionStatus {
	if meta.IsStatusConditionFalse(conditions, "Moored") {
		return metav1.ConditionFalse
	}
	return metav1.ConditionTrue
}

// bar:bad substitute
func SwitchDefault(conditions []metav1.Condition) Health {
	switch meta.FindStatusCondition(conditions, "Moored").Status {
	case metav1.ConditionFalse:
		return Down
	default:
		return Up
	}
}

func (b Buoy) down() bool { return b.Health == Down }

// bar:bad substitute
func TestedByMethod(b Buoy) Health {
	if b.down() {
		return Down
	}
	return Up
}

// bar:good
func OnlyTrueIsTrue(buoys []Buoy) Health {
	for _, b := range buoys {
		if b.Health != Up {
			return Down
		}
	}
	return Up
}

// bar:good
func UnknownInLaterLoop(buoys []Buoy) Health {
	for _, b := range buoys {
		if b.Health == Down {
			return Down
		}
	}
	for _, b := range buoys {
		if b.Health == Unheard {
			return Unheard
		}
	}
	return Up
}

// bar:good
func UnknownByLibrary(conditions []metav1.Condition) metav1.ConditionStatus {
	if meta.IsStatusConditionFalse(conditions, "Moored") {
		return metav1.ConditionFalse
	}
	if !meta.IsStatusConditionTrue(conditions, "Moored") {
		return metav1.ConditionUnknown
	}
	return metav1.ConditionTrue
}

// bar:good
func PassedOn(b Buoy) Health {
	if b.Health == Down {
		return Down
	}
	return b.Health
}

// bar:good
func TrueEitherWay(b Buoy, note func(string), watched *Buoy) {
	if b.Health == Down {
		note(b.Name)
	}
	watched.Health = Up
}

// bar:bad penalty
func EvictedUnlessUp(ctx context.Context, fleet Fleet, buoys []Buoy) error {
	for _, b := range buoys {
		if b.Health == Up {
			continue
		}
		if err := fleet.Evict(ctx, b.Name); err != nil {
			return err
		}
	}
	return nil
}

// bar:bad penalty
func DeletedForUnknown(ctx context.Context, fleet Fleet, b Buoy) error {
	switch b.Health {
	case Down, Unheard:
		return fleet.Delete(ctx, b.Name)
	}
	return nil
}

// IsStatusConditionTrue is left alone, whatever it leads to.
// bar:good
func DeletedByLibraryTest(ctx context.Context, fleet Fleet, conditions []metav1.Condition) error {
	if !meta.IsStatusConditionTrue(conditions, "Moored") {
		return fleet.Delete(ctx, "buoy")
	}
	return nil
}

func (b Buoy) up() bool { return b.Health == Up }

func sink(ctx context.Context, fleet Fleet, b Buoy) error { return fleet.Delete(ctx, b.Name) }

// bar:bad penalty
func DeletedByHelper(ctx context.Context, fleet Fleet, b Buoy) error {
	if b.up() {
		return nil
	}
	return sink(ctx, fleet, b)
}

// bar:good
func UnknownWaits(ctx context.Context, fleet Fleet, b Buoy) error {
	if b.Health == Unheard {
		return nil
	}
	if b.Health != Up {
		return fleet.Delete(ctx, b.Name)
	}
	return nil
}

// bar:good
func DeletedEitherWay(ctx context.Context, fleet Fleet, b Buoy, note func(string)) error {
	if b.Health != Up {
		note(b.Name)
	}
	return fleet.Delete(ctx, b.Name)
}

// bar:good
func ForgottenInMemory(seen *sync.Map, b Buoy) {
	if b.Health != Up {
		seen.Delete(b.Name)
	}
}
