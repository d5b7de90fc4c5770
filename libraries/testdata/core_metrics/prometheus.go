// Package core_metrics counts abstentions with Prometheus, OpenTelemetry and the standard library.
package core_metrics

import (
	source "fieldcases/core_source"
	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var (
	requests    = promauto.NewCounter(prometheus.CounterOpts{Name: "requests_total"})
	failures    = promauto.NewCounter(prometheus.CounterOpts{Name: "failures_total"})
	results     = promauto.NewCounterVec(prometheus.CounterOpts{Name: "results_total"}, []string{"result"})
	abstentions = promauto.NewCounterVec(prometheus.CounterOpts{Name: "abstentions_total"}, []string{"class"})
	level       = promauto.NewGauge(prometheus.GaugeOpts{Name: "level"})
	readings    = promauto.NewHistogram(prometheus.HistogramOpts{Name: "readings"})
	latency     = promauto.NewHistogram(prometheus.HistogramOpts{Name: "latency_seconds"})
)

// bar:bad penalty
func AmongFailures(m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		failures.Inc()
		return 0, abs.Err()
	}
	return n, nil
}

// bar:bad penalty
func LabelledAsFailure(m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		results.WithLabelValues("failure").Add(1)
		return 0, abs.Err()
	}
	return n, nil
}

// bar:good
func LabelledWithClass(m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		abstentions.WithLabelValues(string(abs.Class())).Inc()
		return 0, abs.Err()
	}
	return n, nil
}

// bar:good
func LabelledByMap(m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		abstentions.With(prometheus.Labels{"class": string(abs.Class())}).Inc()
		return 0, abs.Err()
	}
	return n, nil
}

// The metric is the only record.
// bar:good
func OnlyCounted(m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		abstentions.WithLabelValues(string(abs.Class())).Inc()
		return
	}
	level.Set(float64(n))
}

// bar:bad penalty,substitute
func GaugeZeroed(m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		level.Set(0)
		return 0, abs.Err()
	}
	level.Set(float64(n))
	return n, nil
}

// bar:bad substitute
func ZeroObserved(m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		readings.Observe(0)
		return 0, abs.Err()
	}
	readings.Observe(float64(n))
	return n, nil
}

// bar:good
func CountedEitherWay(m source.Meter, id string) (int, error) {
	defer prometheus.NewTimer(latency).ObserveDuration()
	n, err := source.Reading(m, id)
	requests.Inc()
	return n, err
}

// bar:bad penalty
func AnyErrorFails(m source.Meter, id string) error {
	err := source.Check(m, id)
	if err != nil {
		failures.Inc()
	}
	return err
}

// bar:good
func OnlyOrdinaryErrorsFail(m source.Meter, id string) error {
	err := source.Check(m, id)
	if abs := abstaintype.FromError(err); abs != nil {
		abstentions.WithLabelValues(string(abs.Class())).Inc()
	} else if err != nil {
		failures.Inc()
	}
	return err
}

// bar:bad arithmetic
func UnguardedObserved(m source.Meter, id string) {
	n, _ := m.Read(id).Get()
	readings.Observe(float64(n))
}
