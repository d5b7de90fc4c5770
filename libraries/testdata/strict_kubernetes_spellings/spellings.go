// Package strict_kubernetes_spellings holds condition statuses to the whole bar.
package strict_kubernetes_spellings

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// bar:bad compare,coerce
func Running(c metav1.Condition) bool { return c.Status == metav1.ConditionTrue }

// bar:good
func RunningOnceKnown(c metav1.Condition) (bool, error) {
	if c.Status == metav1.ConditionUnknown {
		return false, errors.New("not reported yet")
	}
	return c.Status == metav1.ConditionTrue, nil
}

// bar:good
func Inverted(status metav1.ConditionStatus) metav1.ConditionStatus {
	switch status {
	case metav1.ConditionTrue:
		return metav1.ConditionFalse
	case metav1.ConditionFalse:
		return metav1.ConditionTrue
	}
	return metav1.ConditionUnknown
}
