package library

import "github.com/abstainvet/abstainvet/internal/contract"

// Runtime is the import path of package abstaintype, which the linter does not import.
const Runtime = "github.com/abstainvet/abstainvet/abstaintype"

var runtime = map[string]description{
	Runtime: {members: members{
		"Outcome.Get": plays(contract.Get),
		"Known":       {Role: contract.MakeKnown, Results: []contract.Result{contract.Known}},
		"Abstain":     {Role: contract.Carry, Results: []contract.Result{contract.Absent}},
		"New":         {Role: contract.Originate, Results: []contract.Result{contract.Absent}},
		"Wrap":        plays(contract.Originate),
		"FromError":   plays(contract.Extract),
		"Map":         calls(contract.Carry, contract.Callback{Param: 1}),
		"Map2":        calls(contract.Carry, contract.Callback{Param: 2}),
		"Then":        calls(contract.Combine, contract.Callback{Param: 1, Passes: true}),

		"Abstention.About Abstention.Through Abstention.Err": {Role: contract.Carry, Marks: contract.KeepsNil},
		"Of Join All":                    plays(contract.Carry),
		"Sum Above Below AtLeast AtMost": plays(contract.Combine),

		"Abstention.Class Abstention.Stage Abstention.Input":                                                                     plays(contract.Label),
		"Abstention.Subject Abstention.Time Abstention.ID Abstention.Reason Abstention.Has Abstention.Causes Abstention.Origins": plays(contract.Inspect),

		"Abstention.String Abstention.LogValue Abstention.MarshalJSON": plays(contract.Render),
		"Outcome.String Outcome.LogValue Outcome.MarshalJSON":          plays(contract.Render),
		"Abstention.UnmarshalJSON Outcome.UnmarshalJSON":               plays(contract.Decode),
	}},
}
