package core_metrics

import (
	"context"
	"fmt"

	source "fieldcases/core_source"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"
)

// bar:bad penalty
func OtelAmongFailures(ctx context.Context, c metric.Int64Counter, m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		c.Add(ctx, 1)
		return 0, abs.Err()
	}
	return n, nil
}

// bar:bad penalty
func OtelLabelledAsFailure(ctx context.Context, c metric.Int64Counter, m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		c.Add(ctx, 1, metric.WithAttributes(attribute.String("result", "failure")))
		return 0, abs.Err()
	}
	return n, nil
}

// bar:good
func OtelLabelledWithClass(ctx context.Context, c metric.Int64Counter, m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		c.Add(ctx, 1, metric.WithAttributes(attribute.String("class", string(abs.Class()))))
		return 0, abs.Err()
	}
	return n, nil
}

// bar:good
func OtelLabelledBySet(ctx context.Context, c metric.Int64Counter, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		c.Add(ctx, 1, metric.WithAttributeSet(attribute.NewSet(attribute.Key("stage").String(abs.Stage()))))
		return
	}
	fmt.Println(n)
}

// bar:bad penalty
func OtelScoreLowered(ctx context.Context, health metric.Float64UpDownCounter, m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		health.Add(ctx, -1)
		return 0, abs.Err()
	}
	return n, nil
}

// bar:good
func SpanRecords(span trace.Span, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		span.RecordError(abs.Err())
		return
	}
	fmt.Println(n)
}

// bar:good
func SpanAttribute(span trace.Span, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		span.SetAttributes(attribute.String("abstention", abs.String()))
		return
	}
	fmt.Println(n)
}

// bar:good
func SpanStringer(span trace.Span, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		span.AddEvent("abstained", trace.WithAttributes(attribute.Stringer("abstention", abs)))
		return
	}
	fmt.Println(n)
}

// bar:bad discard
func SpanOmits(span trace.Span, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		span.AddEvent("no reading")
		return
	}
	fmt.Println(n)
}

// bar:bad substitute
func OtelUnguarded(span trace.Span, m source.Meter, id string) {
	n, _ := m.Read(id).Get()
	span.SetAttributes(attribute.Int("reading", n))
}
