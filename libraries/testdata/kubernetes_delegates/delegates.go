// Package kubernetes_delegates hands on a delegate's decision in each way.
package kubernetes_delegates

import (
	"context"

	"k8s.io/apiserver/pkg/authorization/authorizer"
)

type Gate struct {
	Inner authorizer.Authorizer
	Chain []authorizer.Authorizer
}

// bar:bad substitute
func (g Gate) SwitchDefault(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	decision, why, err := g.Inner.Authorize(ctx, a)
	switch decision {
	case authorizer.DecisionAllow:
		return decision, why, err
	default:
		return authorizer.DecisionDeny, why, err
	}
}

// bar:bad substitute
func (g Gate) Overwritten(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	decision, why, err := g.Inner.Authorize(ctx, a)
	if decision == authorizer.DecisionNoOpinion {
		decision = authorizer.DecisionDeny
	}
	return decision, why, err
}

// DecisionDeny is the zero value.
// bar:bad substitute
func (g Gate) LeftAtZero(ctx context.Context, a authorizer.Attributes) (result authorizer.Decision, why string, err error) {
	decision, why, err := g.Inner.Authorize(ctx, a)
	if decision == authorizer.DecisionAllow {
		result = authorizer.DecisionAllow
	}
	return
}

// bar:bad substitute
func (g Gate) NobodyAllows(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	for _, link := range g.Chain {
		if decision, why, _ := link.Authorize(ctx, a); decision == authorizer.DecisionAllow {
			return decision, why, nil
		}
	}
	return authorizer.DecisionDeny, "nobody allows it", nil
}

// bar:good
func (g Gate) Union(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	for _, link := range g.Chain {
		switch decision, why, err := link.Authorize(ctx, a); decision {
		case authorizer.DecisionAllow:
			return authorizer.DecisionAllow, why, err
		case authorizer.DecisionDeny:
			return authorizer.DecisionDeny, why, err
		}
	}
	return authorizer.DecisionNoOpinion, "", nil
}

// bar:good
func (g Gate) DeniedOnError(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	decision, why, err := g.Inner.Authorize(ctx, a)
	if err != nil {
		return authorizer.DecisionDeny, why, err
	}
	return decision, why, nil
}

// bar:good
func (g Gate) Allowed(ctx context.Context, a authorizer.Attributes) bool {
	decision, _, _ := g.Inner.Authorize(ctx, a)
	return decision == authorizer.DecisionAllow
}
