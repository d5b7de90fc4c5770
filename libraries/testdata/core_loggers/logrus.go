package core_loggers

import (
	"fmt"

	source "fieldcases/core_source"
	"github.com/sirupsen/logrus"
)

// bar:good
func LogrusRecords(m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		logrus.WithError(abs.Err()).Warn("no reading")
		return
	}
	fmt.Println(n)
}

// bar:good
func LogrusFields(l *logrus.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.WithFields(logrus.Fields{"meter": id, "abstention": abs}).Warn("no reading")
		return
	}
	fmt.Println(n)
}

// bar:bad discard
func LogrusOmits(m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		logrus.WithField("meter", id).Warn("no reading")
		return
	}
	fmt.Println(n)
}

// bar:bad substitute
func LogrusUnguarded(m source.Meter, id string) {
	n, _ := m.Read(id).Get()
	logrus.Infof("read %d", n)
}

// bar:good
func LogrusFatal(m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		logrus.WithError(abs.Err()).Fatal("no reading")
	}
	return 2 * n
}

// bar:good
func LogrusFatalByInterface(l logrus.FieldLogger, m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Fatalf("no reading: %v", abs)
	}
	return 2 * n
}

// bar:good
func LogrusExit(m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		logrus.Error(abs)
		logrus.Exit(3)
	}
	return 2 * n
}

// Log takes the level as a severity, and returns.
// bar:bad arithmetic
func LogrusLogIsNoGuard(l *logrus.Logger, m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Log(logrus.FatalLevel, abs)
	}
	return 2 * n
}
