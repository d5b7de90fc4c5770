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

// Harms is a set of harms.
type Harms uint

// Has says whether h is in the set.
func (set Harms) Has(h Harm) bool { return set&(1<<h) != 0 }

// A Loss is one row of what a preset reports of a failed call.
type Loss struct {
	Preset string
	Harm   Harm
	Rule   rule.Name

	// Message follows "when f fails, ". It has one %s, for the act.
	Message string

	mention *outside.Mention

	// library, if it is set, accepts the import paths without which no program can do the harm.
	// Any generated message may have a SetId, but only a Terraform provider loses state by one.
	library func(path string) bool
}

var losses = []*Loss{{
	Preset: "terraform", Harm: LostState, Rule: rule.Penalty, mention: &outside.Forgetting, library: outside.KeepsState,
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

// PossibleWith returns the harms that a program may do if it has the package with this path.
func PossibleWith(path string) Harms {
	var possible Harms
	for _, l := range losses {
		if l.library == nil || l.library(path) {
			possible |= 1 << l.Harm
		}
	}
	return possible
}

// Destroys says whether a Go file may hold an act that does one of the harms, and that a selected preset follows failed calls to.
// A finding may then stand in its package, or in any that calls into it.
func Destroys(source []byte, selection Selection, possible Harms) bool {
	var tried *outside.Mention
	for _, l := range losses {
		if selection[l.Preset] != Off && l.mention != tried && possible.Has(l.Harm) {
			if tried = l.mention; tried.In(source) {
				return true
			}
		}
	}
	return false
}
