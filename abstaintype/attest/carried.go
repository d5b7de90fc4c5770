package attest

import (
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// An Attestation is what a peer attested, as it was received.
type Attestation struct {
	Agent       string `json:"agent"`
	Designation string `json:"designation"`
	Withholding
}

// An attestation travels as records of the abstention's own chain, so it is still there after
// JSON or the lineage. Each has one value as its input:
//
//	non-execution at admit without peer-execution
//	├─ non-execution at attested-designation without non-determination ─┐
//	├─ non-execution at attested-marker without hold ───────────────────┤
//	├─ non-execution at attested-basis without input-unavailable ───────┤
//	└─ non-execution at attested-action without settle ─────────────────┴─ the origin
const (
	stageAdmit       = "admit"
	stageDesignation = "attested-designation"
	stageMarker      = "attested-marker"
	stageBasis       = "attested-basis"
	stageAction      = "attested-action"
)

// abstention is nil if nothing is withheld.
func (a attestation) abstention() *abstaintype.Abstention {
	if len(a.Actions) == 0 {
		return nil
	}
	return a.describe(abstaintype.New(abstaintype.NonExecution, stageAdmit, "peer-execution").About(a.Agent))
}

func (a attestation) describe(origin *abstaintype.Abstention) *abstaintype.Abstention {
	value := func(stage, value string) *abstaintype.Abstention {
		return abstaintype.New(abstaintype.NonExecution, stage, value, origin)
	}
	values := []*abstaintype.Abstention{value(stageDesignation, a.Designation), value(stageMarker, a.Marker), value(stageBasis, string(a.Basis))}
	for _, action := range a.Actions {
		values = append(values, value(stageAction, string(action)))
	}
	return abstaintype.New(abstaintype.NonExecution, stageAdmit, "peer-execution", values...).About(a.Agent)
}

// carried returns the abstention of an admitted attestation. An earlier release recorded only its origin.
func (l latest) carried() *abstaintype.Abstention {
	if len(l.entry.Abstention.Causes()) == 0 {
		return l.describe(l.entry.Abstention)
	}
	return l.entry.Abstention
}

// Carried returns the attestations in the chain of an abstention, such as the one from
// [Receiver.CheckDispatch]. It verifies nothing: they are as trustworthy as the abstention's source.
//
//abstain:boundary it reads values that were put in the chain to be read
func Carried(abs *abstaintype.Abstention) []Attestation {
	var found []Attestation
	seen := map[*abstaintype.Abstention]bool{}
	for queue := []*abstaintype.Abstention{abs}; len(queue) > 0; queue = queue[1:] {
		link := queue[0]
		if seen[link] {
			continue
		}
		seen[link] = true
		if a := attestationIn(link); a.Designation == "" {
			queue = append(queue, link.Causes()...)
		} else if !slices.ContainsFunc(found, a.equal) {
			found = append(found, a)
		}
	}
	return found
}

// attestationIn reads the direct causes of link. The designation is empty if they describe none.
//
//abstain:boundary it reads values that were put in the chain to be read
func attestationIn(link *abstaintype.Abstention) Attestation {
	a := Attestation{Agent: link.Subject()}
	for _, cause := range link.Causes() {
		switch cause.Stage() {
		case stageDesignation:
			a.Designation = cause.Input()
		case stageMarker:
			a.Marker = cause.Input()
		case stageBasis:
			a.Basis = Basis(cause.Input())
		case stageAction:
			a.Actions = append(a.Actions, Action(cause.Input()))
		}
	}
	return a
}

func (a Attestation) equal(b Attestation) bool {
	return a.Agent == b.Agent && a.Designation == b.Designation && a.Marker == b.Marker && a.Basis == b.Basis && slices.Equal(a.Actions, b.Actions)
}
