package policy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// KindInquiry is the kind of the lineage entries that [Set.Resolve] appends.
const KindInquiry = "policy.inquiry"

const inquiryVersion = 1

// A Set is the policies that an agent holds, past ones included, in any order.
type Set []*Policy

// At returns the policy in force at t. Where periods overlap, the one that began
// last applies. It abstains as Pending if there is none, or if two began together.
func (s Set) At(t time.Time) abstaintype.Outcome[*Policy] {
	var latest *Policy
	tied := false
	for _, p := range s {
		switch {
		case p == nil || t.Before(p.terms.From) || !t.Before(p.terms.Until):
		case latest == nil || p.terms.From.After(latest.terms.From):
			latest, tied = p, false
		case p.terms.From.Equal(latest.terms.From) && p.payload != latest.payload:
			tied = true
		}
	}
	if latest == nil || tied {
		return abstaintype.Abstain[*Policy](abstaintype.New(abstaintype.Pending, "resolve-policy", "policy-in-force"))
	}
	return abstaintype.Known(latest)
}

// An Artifact is an assertion that awaits a determination.
type Artifact struct {
	ID         string    `json:"id"`
	AssertedAt time.Time `json:"asserted_at"` // as recorded when it was made
	Data       []byte    `json:"data,omitempty"`
}

// An Inquiry asks for the policy that was in force at Artifact.AssertedAt.
// It holds the artifact, so that the determination can be made once the policy is found.
type Inquiry struct {
	Wants    string   `json:"wants"` // "policy-in-force"
	Artifact Artifact `json:"artifact"`
}

type storedInquiry struct {
	Version int `json:"version"`
	Inquiry
}

// Resolve returns the policy in force when the artifact was asserted. If there is none,
// it appends the artifact as Pending with an [Inquiry], and its error carries that abstention.
func (s Set) Resolve(ctx context.Context, log *lineage.Log, artifact Artifact) (*Policy, error) {
	p, abs := s.At(artifact.AssertedAt).Get()
	if abs != nil {
		return nil, inquire(ctx, log, artifact, abs.About(artifact.ID))
	}
	return p, nil
}

func inquire(ctx context.Context, log *lineage.Log, artifact Artifact, pending *abstaintype.Abstention) error {
	data, err := json.Marshal(storedInquiry{inquiryVersion, Inquiry{pending.Input(), artifact}})
	if err == nil {
		_, err = (*chain.Log)(log).Append(ctx, chain.Entry{Kind: KindInquiry, Subject: artifact.ID, Abstention: pending, Data: data})
	}
	return errors.Join(pending.Err(), err)
}

// ParseInquiry reads the Data of a lineage entry of [KindInquiry].
func ParseInquiry(data []byte) (Inquiry, error) {
	var stored storedInquiry
	if err := json.Unmarshal(data, &stored); err != nil {
		return Inquiry{}, fmt.Errorf("policy: read inquiry: %w", err)
	}
	if stored.Version != inquiryVersion {
		return Inquiry{}, fmt.Errorf("policy: read inquiry: format version %d is not supported", stored.Version)
	}
	return stored.Inquiry, nil
}
