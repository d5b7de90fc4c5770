// Package operating uses the runtime's effect, acceptance and attest packages with no mark of its own.
package operating

import (
	"github.com/abstainvet/abstainvet/abstaintype/acceptance"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// A Service holds what a payments service would.
type Service struct {
	effects  *effect.Dispatcher
	provider effect.IdempotentProvider
	claims   *acceptance.Register
	peers    *attest.Receiver
}

//abstain:adverse
func (s *Service) suspend(party string) {}
