package policy

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// KindMinimum is the kind of the lineage entries that record a use of the minimum magnitude.
const KindMinimum = "policy.minimum"

// An Edge is a recorded relation between two agents.
type Edge struct {
	ID         string `json:"id"`
	From       string `json:"from"`
	To         string `json:"to"`
	ReasonType string `json:"reason_type"` // as recorded; may be empty or unfamiliar
}

type minimumUse struct {
	Version   int     `json:"version"`
	Policy    string  `json:"policy"`
	Edge      Edge    `json:"edge"`
	Magnitude float64 `json:"magnitude"`
}

// Magnitude returns the magnitude of modification that the policy gives the edge's reason-type.
//
// Where that cannot be resolved, it returns the declared minimum and never zero,
// so that leaving out a reason is no way to escape a modification. The use is appended to log
// first; if that fails there is no magnitude, and the error carries the abstention.
//
// This is the one exception to the conversion bar. It takes an edge and not an
// abstention so that no other missing input can come this way.
func (p *Policy) Magnitude(ctx context.Context, log *lineage.Log, edge Edge) (float64, error) {
	if p == nil || p.payload == "" {
		return 0, errors.New("policy: this Policy did not come from Verify")
	}
	if edge.ID == "" {
		return 0, errors.New("policy: the edge has no ID")
	}
	magnitude, abs := p.declaredMagnitude(edge).Get()
	if abs == nil {
		return magnitude, nil
	}
	data, err := json.Marshal(minimumUse{Version: 1, Policy: p.terms.ID, Edge: edge, Magnitude: p.terms.MinimumMagnitude})
	if err == nil {
		_, err = (*chain.Log)(log).Append(ctx, chain.Entry{Kind: KindMinimum, Subject: edge.ID, Abstention: abs, Data: data})
	}
	if err != nil {
		return 0, errors.Join(abs.Err(), err)
	}
	//abstain:allow substitute the signed policy declares this minimum for an unresolved reason-type, and its use is recorded
	return p.terms.MinimumMagnitude, nil
}

func (p *Policy) declaredMagnitude(edge Edge) abstaintype.Outcome[float64] {
	magnitude, declared := p.terms.ReasonTypes[edge.ReasonType]
	if !declared {
		return abstaintype.Abstain[float64](abstaintype.New(abstaintype.NotDeterminable, "resolve-reason-type", "reason-type").About(edge.ID))
	}
	return abstaintype.Known(magnitude)
}
