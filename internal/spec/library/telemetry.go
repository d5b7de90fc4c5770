package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

// A metric is kept by its registry, wherever the value that moves it came from.
var metric = &summary.Summary{Counts: summary.Elsewhere}

var fatalEvent = &summary.Summary{Role: summary.Log, Marks: summary.HaltsChain}

var telemetry = map[string]description{
	"github.com/prometheus/client_golang/prometheus": {rest: plays(summary.Compute), members: members{
		"Counter.Inc Counter.Add ExemplarAdder.AddWithExemplar":                                   metric,
		"Gauge.Inc Gauge.Dec Gauge.Add Gauge.Sub Gauge.Set":                                       metric,
		"Observer.Observe Histogram.Observe Summary.Observe ExemplarObserver.ObserveWithExemplar": nil,
		"Gauge.SetToCurrentTime Timer.ObserveDuration Timer.ObserveDurationWithExemplar":          plays(summary.Free),
	}},
	"go.opentelemetry.io/otel/metric": {rest: plays(summary.Compute), members: members{
		"Int64Counter.Add Float64Counter.Add Int64UpDownCounter.Add Float64UpDownCounter.Add":         metric,
		"Int64Gauge.Record Float64Gauge.Record":                                                       metric,
		"Int64Histogram.Record Float64Histogram.Record":                                               nil,
		"Int64Observer.Observe Float64Observer.Observe Observer.ObserveInt64 Observer.ObserveFloat64": nil,
	}},
	"go.opentelemetry.io/otel/attribute": {rest: plays(summary.Compute)},
	"go.opentelemetry.io/otel/trace":     {rest: plays(summary.Log)},

	"go.uber.org/zap": {rest: plays(summary.Log), members: members{
		"Logger.Fatal SugaredLogger.Fatal SugaredLogger.Fatalf SugaredLogger.Fatalw SugaredLogger.Fatalln": halts(summary.Log),
		"Logger.Panic SugaredLogger.Panic SugaredLogger.Panicf SugaredLogger.Panicw SugaredLogger.Panicln": halts(summary.Log),
	}},
	"go.uber.org/zap/zapcore github.com/go-logr/logr": {rest: plays(summary.Log)},
	"k8s.io/klog/v2": {rest: plays(summary.Log), members: members{
		"Fatal Fatalf Fatalln FatalDepth FatalfDepth FatallnDepth":        halts(summary.Log),
		"Exit Exitf Exitln ExitDepth ExitfDepth ExitlnDepth FlushAndExit": halts(summary.Log),
	}},
	"github.com/rs/zerolog":     {rest: plays(summary.Log), members: members{"Logger.Fatal Logger.Panic": fatalEvent}},
	"github.com/rs/zerolog/log": {rest: plays(summary.Log), members: members{"Fatal Panic": fatalEvent}},
	"github.com/sirupsen/logrus": {rest: plays(summary.Log), members: members{
		"Fatal Fatalf Fatalln Panic Panicf Panicln":                                                                         halts(summary.Log),
		"Logger.Fatal Logger.Fatalf Logger.Fatalln Logger.Panic Logger.Panicf Logger.Panicln":                               halts(summary.Log),
		"Entry.Fatal Entry.Fatalf Entry.Fatalln Entry.Panic Entry.Panicf Entry.Panicln":                                     halts(summary.Log),
		"StdLogger.Fatal StdLogger.Fatalf StdLogger.Fatalln StdLogger.Panic StdLogger.Panicf StdLogger.Panicln":             halts(summary.Log),
		"FieldLogger.Fatal FieldLogger.Fatalf FieldLogger.Fatalln FieldLogger.Panic FieldLogger.Panicf FieldLogger.Panicln": halts(summary.Log),
		"FatalFn PanicFn Logger.FatalFn Logger.PanicFn Exit Logger.Exit":                                                    halts(summary.Log),
	}},
}
