package preset

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

// These presets model no type, and have only the rows below.
var (
	deletion  = preset{name: "deletion", packages: pattern(`^$`), hint: hint{names: [][]string{{}}}}
	overwrite = preset{name: "overwrite", packages: pattern(`^$`), hint: hint{names: [][]string{{}}}}
)

// A Harm is a way in which an error that nobody identified destroys stored state.
type Harm uint8

// The harms. Package outside says which calls do each.
const (
	LostState  Harm = iota // a resource leaves Terraform's state
	LostNode               // a cloud provider says that a node's machine is gone
	LostInUse              // a deletion that a non-zero result would have stopped
	LostMember             // a deletion of what a short collection lacks
	LostListed             // a deletion of the members of a list that is too long
	LostRecord             // a write over what could not be read, without its content
	LostSecret             // the same, of a new secret
)

// A Loss is one row of what a preset reports of a failed call.
type Loss struct {
	Preset string
	Harm   Harm
	Rule   rule.Name

	// Message follows "when f fails, ". It has one %s, for the act.
	Message string

	mention *outside.Mention
}

var losses = []*Loss{{
	Preset: "terraform", Harm: LostState, Rule: rule.Penalty, mention: &outside.Forgetting,
	Message: "%s drops the resource from Terraform's state, although it may still exist",
}, {
	Preset: "deletion", Harm: LostNode, Rule: rule.Penalty, mention: &outside.Deleting,
	Message: "%s answers that the machine is gone, and Kubernetes deletes the node",
}, {
	Preset: "deletion", Harm: LostInUse, Rule: rule.Penalty, mention: &outside.Deleting,
	Message: "the check passes as if nothing had been found, and %s deletes what may be in use",
}, {
	Preset: "deletion", Harm: LostMember, Rule: rule.Penalty, mention: &outside.Deleting,
	Message: "the list of what to keep is short, so %s deletes what is missing from it",
}, {
	Preset: "deletion", Harm: LostListed, Rule: rule.Penalty, mention: &outside.Deleting,
	Message: "items that may be in use are listed as unused, and %s deletes them",
}, {
	Preset: "overwrite", Harm: LostRecord, Rule: rule.Substitute, mention: &outside.Replacing,
	Message: "%s replaces the stored data with a version that lacks what could not be read",
}, {
	Preset: "overwrite", Harm: LostSecret, Rule: rule.Substitute, mention: &outside.Replacing,
	Message: "%s replaces the stored secret with a new one",
}}

// Losses returns the rows of the selected presets.
func Losses(selection Selection) []*Loss {
	return slices.DeleteFunc(slices.Clone(losses), func(l *Loss) bool { return selection[l.Preset] == Off })
}

// Destroys says whether a Go file may hold an act that a selected preset follows failed calls to.
// A finding may then stand in its package, or in any that calls into it.
// Only a provider, which depends on a package that [outside.KeepsState], can lose state: any generated message may have a SetId.
func Destroys(source []byte, selection Selection, inProvider bool) bool {
	var tried *outside.Mention
	for _, l := range losses {
		if selection[l.Preset] != Off && l.mention != tried && (inProvider || l.Harm != LostState) {
			if tried = l.mention; tried.In(source) {
				return true
			}
		}
	}
	return false
}
