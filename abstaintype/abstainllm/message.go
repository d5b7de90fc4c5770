package abstainllm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// maxInputs bounds the list in a message, whose every word the caller pays for.
const maxInputs = 5

// Message words an abstention for a model, as the result of a tool call. It says what is
// missing and whether the tool may be called again, and gives the record's ID.
// It has no subject and no reason. The wording may change.
func Message(abs *abstaintype.Abstention) string {
	advice := "You may call again."
	switch {
	case abs.Has(abstaintype.Unknown):
		advice = "The action may have taken effect. Do not call again, with these or other arguments, until its status has been looked up."
	case slices.ContainsFunc(declined, abs.Has):
		advice = "Do not call again: the answer would be the same."
	case abs.Has(abstaintype.Pending):
		advice = "The input has been asked for. You may call again later."
	}
	return fmt.Sprintf("No result could be determined (%.64q). %sThis is not a no, a zero or a denial, so do not assume one. %s Reference: %.64q.",
		abs.Class(), missingInputs(abs), advice, abs.ID())
}

// missingInputs quotes the names, which a peer may have chosen.
func missingInputs(abs *abstaintype.Abstention) string {
	var names []string
	for _, origin := range abs.Origins() {
		name := fmt.Sprintf("%.64q", origin.Input())
		if origin.Input() == "" || slices.Contains(names, name) {
			continue
		}
		if len(names) == maxInputs {
			names = append(names, "and more")
			break
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return ""
	}
	return "Missing: " + strings.Join(names, ", ") + ". "
}

// declined holds the classes for which the same call would get the same answer.
var declined = []abstaintype.Class{
	abstaintype.NonExecution, abstaintype.DispatchAuthority, abstaintype.NoCounterparty, Refused, Filtered,
}
