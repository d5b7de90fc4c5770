package abstaintype

import (
	"fmt"
	"log/slog"
	"strings"
)

// String describes a and its origins on one line, for people. The wording may change.
func (a *Abstention) String() string {
	if a == nil {
		return "<nil>"
	}
	text := "abstained: " + a.summary()
	if origins := a.originSummaries(); len(origins) > 0 {
		text += ", from " + strings.Join(origins, "; ")
	}
	return text
}

// summary describes one record. Subjects come from outside, so they are quoted.
func (a *Abstention) summary() string {
	text := string(a.Class())
	if a.Stage() != "" {
		text += " at " + a.Stage()
	}
	if a.Input() != "" {
		text += " without " + a.Input()
	}
	if a.Subject() != "" {
		text += fmt.Sprintf(" for %q", a.Subject())
	}
	return text
}

// originSummaries is empty if a is its own origin.
func (a *Abstention) originSummaries() []string {
	if len(a.record().causes) == 0 {
		return nil
	}
	var summaries []string
	for _, origin := range a.Origins() {
		summaries = append(summaries, origin.summary())
	}
	return summaries
}

// LogValue logs a as a group with the keys class, stage, input, id and time,
// and with subject and origins where it has them. Nil is an empty group, which handlers omit.
func (a *Abstention) LogValue() slog.Value {
	if a == nil {
		return slog.GroupValue()
	}
	attrs := []slog.Attr{
		slog.String("class", string(a.Class())),
		slog.String("stage", a.Stage()),
		slog.String("input", a.Input()),
		slog.String("id", a.ID()),
		slog.Time("time", a.Time()),
	}
	if a.Subject() != "" {
		attrs = append(attrs, slog.String("subject", a.Subject()))
	}
	if origins := a.originSummaries(); len(origins) > 0 {
		attrs = append(attrs, slog.Any("origins", origins))
	}
	return slog.GroupValue(attrs...)
}

// String formats a known value as %v does, and an abstention as [Abstention.String] does.
func (o Outcome[T]) String() string {
	v, abs := o.Get()
	if abs != nil {
		return abs.String()
	}
	return fmt.Sprint(v)
}

// LogValue logs an abstention as a group and a known value as itself,
// through its own LogValue method if it has one.
func (o Outcome[T]) LogValue() slog.Value {
	v, abs := o.Get()
	if abs != nil {
		return abs.LogValue()
	}
	return slog.AnyValue(v).Resolve()
}
