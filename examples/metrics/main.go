// Metrics gives Prometheus the figures of the open operations.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/effect/effecttest"
)

var (
	labels = []string{"provider", "status"}

	open     = prometheus.NewDesc("effect_open_operations", "Operations that are not settled.", labels, nil)
	late     = prometheus.NewDesc("effect_late_operations", "Open operations past their deadline or window.", labels, nil)
	oldest   = prometheus.NewDesc("effect_oldest_operation_age_seconds", "Age of the oldest open operation.", labels, nil)
	complete = prometheus.NewDesc("effect_records_readable", "1 if every open record could be read.", nil, nil)
)

// A collector reads the store on each scrape. All processes that share
// a store report the same figures, so aggregate them with max, not sum.
type collector struct{ effects *effect.Dispatcher }

func (collector) Describe(descs chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{open, late, oldest, complete} {
		descs <- desc
	}
}

func (c collector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	stats, err := c.effects.Stats(ctx)
	for _, s := range stats {
		gauge(open, float64(s.Count), s.Provider, string(s.Status))
		gauge(late, float64(s.Late), s.Provider, string(s.Status))
		gauge(oldest, s.Oldest.Seconds(), s.Provider, string(s.Status))
	}
	if err != nil {
		log.Print(err)
		gauge(complete, 0)
		return
	}
	gauge(complete, 1)
}

func main() {
	now := time.Now()
	effects := &effect.Dispatcher{Store: new(effecttest.MemoryStore), Now: func() time.Time { return now }}
	op := effect.Operation{ID: "order-7/charge", Provider: "bank", Deadline: now.Add(time.Minute)}
	if err := effects.Intend(context.Background(), op); err != nil {
		log.Fatal(err)
	}
	now = now.Add(90 * time.Second)

	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{effects})
	handler := promhttp.HandlerFor(registry, promhttp.HandlerOpts{}) // a service serves this at /metrics

	scrape := httptest.NewRecorder()
	handler.ServeHTTP(scrape, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	fmt.Print(scrape.Body)
}
