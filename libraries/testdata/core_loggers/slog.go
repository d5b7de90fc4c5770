// Package core_loggers logs abstentions with slog, zap, zerolog and logrus.
package core_loggers

import (
	"fmt"
	"log/slog"
	"os"

	source "fieldcases/core_source"
)

// bar:good
func SlogRecords(m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		slog.Warn("no reading", "abstention", abs)
		return
	}
	fmt.Println(n)
}

// bar:good
func SlogAttr(l *slog.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.With(slog.Any("abstention", abs)).Warn("no reading")
		return
	}
	fmt.Println(n)
}

// bar:bad discard
func SlogOmits(m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		slog.Warn("no reading", "meter", id)
		return
	}
	fmt.Println(n)
}

// bar:bad substitute
func SlogUnguarded(m source.Meter, id string) {
	n, _ := m.Read(id).Get()
	slog.Info("read", slog.Int("reading", n))
}

// bar:good
func SlogThenExit(m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		slog.Error("no reading", "abstention", abs)
		os.Exit(1)
	}
	return 2 * n
}

// This level returns.
// bar:bad arithmetic
func SlogErrorIsNoGuard(m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		slog.Error("no reading", "abstention", abs)
	}
	return 2 * n
}
