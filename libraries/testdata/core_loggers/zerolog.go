package core_loggers

import (
	"fmt"

	source "fieldcases/core_source"
	"github.com/rs/zerolog"
	"github.com/rs/zerolog/log"
)

// bar:good
func ZerologRecords(l zerolog.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Warn().Stringer("abstention", abs).Msg("no reading")
		return
	}
	fmt.Println(n)
}

// bar:good
func ZerologGlobal(m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		log.Err(abs.Err()).Send()
		return
	}
	fmt.Println(n)
}

// bar:bad discard
func ZerologOmits(l zerolog.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Warn().Str("meter", id).Msg("no reading")
		return
	}
	fmt.Println(n)
}

// bar:bad substitute
func ZerologUnguarded(l zerolog.Logger, m source.Meter, id string) {
	n, _ := m.Read(id).Get()
	l.Info().Int("reading", n).Send()
}

// This level returns.
// bar:bad arithmetic
func ZerologErrorIsNoGuard(l zerolog.Logger, m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Error().Err(abs.Err()).Msg("no reading")
	}
	return 2 * n
}

// bar:good
func ZerologFatal(m source.Meter, id string) int {
	n, abs := m.Read(id).Get()
	if abs != nil {
		log.Fatal().Err(abs.Err()).Msg("no reading")
	}
	return 2 * n
}

// An event is written only by Msg or Send.
// bar:bad discard
func ZerologNeverSent(l zerolog.Logger, m source.Meter, id string) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		l.Warn().Err(abs.Err())
		return
	}
	fmt.Println(n)
}
