package library

import "github.com/abstainvet/abstainvet/internal/contract"

// A metric is kept by its registry, wherever the value that moves it came from.
var metric = &contract.Contract{Counts: contract.Elsewhere}

var dooms = &contract.Contract{Role: contract.Log, Marks: contract.Dooms}

var telemetry = map[string]description{
	"github.com/prometheus/client_golang/prometheus": {rest: plays(contract.Compute), members: members{
		"Counter.Inc Counter.Add ExemplarAdder.AddWithExemplar":                                   metric,
		"Gauge.Inc Gauge.Dec Gauge.Add Gauge.Sub Gauge.Set":                                       metric,
		"Observer.Observe Histogram.Observe Summary.Observe ExemplarObserver.ObserveWithExemplar": nil,
		"Gauge.SetToCurrentTime Timer.ObserveDuration Timer.ObserveDurationWithExemplar":          plays(contract.Free),
	}},
	"go.opentelemetry.io/otel/metric": {rest: plays(contract.Compute), members: members{
		"Int64Counter.Add Float64Counter.Add Int64UpDownCounter.Add Float64UpDownCounter.Add":         metric,
		"Int64Gauge.Record Float64Gauge.Record":                                                       metric,
		"Int64Histogram.Record Float64Histogram.Record":                                               nil,
		"Int64Observer.Observe Float64Observer.Observe Observer.ObserveInt64 Observer.ObserveFloat64": nil,
	}},
	"go.opentelemetry.io/otel/attribute": {rest: plays(contract.Compute)},
	"go.opentelemetry.io/otel/trace":     {rest: plays(contract.Log)},

	"go.uber.org/zap": {rest: plays(contract.Log), members: members{
		"Logger.Fatal SugaredLogger.Fatal SugaredLogger.Fatalf SugaredLogger.Fatalw SugaredLogger.Fatalln": halts(contract.Log),
		"Logger.Panic SugaredLogger.Panic SugaredLogger.Panicf SugaredLogger.Panicw SugaredLogger.Panicln": halts(contract.Log),
	}},
	"github.com/rs/zerolog":     {rest: plays(contract.Log), members: members{"Logger.Fatal Logger.Panic": dooms}},
	"github.com/rs/zerolog/log": {rest: plays(contract.Log), members: members{"Fatal Panic": dooms}},
	"github.com/sirupsen/logrus": {rest: plays(contract.Log), members: members{
		"Fatal Fatalf Fatalln Panic Panicf Panicln":                                                                         halts(contract.Log),
		"Logger.Fatal Logger.Fatalf Logger.Fatalln Logger.Panic Logger.Panicf Logger.Panicln":                               halts(contract.Log),
		"Entry.Fatal Entry.Fatalf Entry.Fatalln Entry.Panic Entry.Panicf Entry.Panicln":                                     halts(contract.Log),
		"StdLogger.Fatal StdLogger.Fatalf StdLogger.Fatalln StdLogger.Panic StdLogger.Panicf StdLogger.Panicln":             halts(contract.Log),
		"FieldLogger.Fatal FieldLogger.Fatalf FieldLogger.Fatalln FieldLogger.Panic FieldLogger.Panicf FieldLogger.Panicln": halts(contract.Log),
		"FatalFn PanicFn Logger.FatalFn Logger.PanicFn Exit Logger.Exit":                                                    halts(contract.Log),
	}},
}
