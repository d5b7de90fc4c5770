package core_loggers

import (
	"fmt"

	source "fieldcases/core_source"
	"go.uber.org/zap"
)

// bar:good
func ZapRecords(l *zap.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Warn("no reading", zap.Stringer("abstention", abs))
		return
	}
	fmt.Println(n)
}

// bar:good
func ZapSugared(l *zap.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Sugar().Warnw("no reading", "abstention", abs)
		return
	}
	fmt.Println(n)
}

// bar:bad discard
func ZapOmits(l *zap.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Warn("no reading", zap.String("meter", id))
		return
	}
	fmt.Println(n)
}

// bar:bad substitute
func ZapUnguarded(l *zap.Logger, m source.Meter, id string) {
	n, _ := m.Read(id).Get()
	l.Info("read", zap.Int("reading", n))
}

// bar:good
func ZapFatal(l *zap.Logger, m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Fatal("no reading", zap.Error(abs.Err()))
	}
	return 2 * n
}

// bar:good
func ZapPanicf(l *zap.Logger, m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Sugar().Panicf("no reading: %v", abs)
	}
	return 2 * n
}

// In production DPanic returns.
// bar:bad arithmetic
func ZapDPanicIsNoGuard(l *zap.Logger, m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.DPanic("no reading", zap.Error(abs.Err()))
	}
	return 2 * n
}
