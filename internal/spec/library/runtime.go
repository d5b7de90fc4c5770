package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

// Runtime is the import path of package abstaintype, which the linter does not import.
const Runtime = "github.com/abstainvet/abstainvet/abstaintype"

var runtime = map[string]description{
	Runtime: {members: members{
		"Outcome.Get": plays(summary.Get),
		"Known":       {Role: summary.MakeKnown, Results: []summary.Result{summary.Known}},
		"Abstain":     {Role: summary.Carry, Results: []summary.Result{summary.Absent}},
		"New":         {Role: summary.Originate, Results: []summary.Result{summary.Absent}},
		"Wrap":        plays(summary.Originate),
		"FromError":   plays(summary.Extract),
		"Map":         calls(summary.Carry, summary.Callback{Param: 1}),
		"Map2":        calls(summary.Carry, summary.Callback{Param: 2}),
		"Then":        calls(summary.Combine, summary.Callback{Param: 1, Passes: true}),

		"Abstention.About Abstention.Through Abstention.Err Abstention.Redact": {Role: summary.Carry, Marks: summary.KeepsNil},
		"Of Join All":                    plays(summary.Carry),
		"Sum Above Below AtLeast AtMost": plays(summary.Combine),

		"Abstention.Class Abstention.Stage Abstention.Input":                                                                     plays(summary.Label),
		"Abstention.Subject Abstention.Time Abstention.ID Abstention.Reason Abstention.Has Abstention.Causes Abstention.Origins": plays(summary.Inspect),

		"Abstention.String Abstention.LogValue Abstention.LogValueWithReasons Abstention.MarshalJSON": plays(summary.Render),
		"Outcome.String Outcome.LogValue Outcome.MarshalJSON":                                         plays(summary.Render),
		"Abstention.UnmarshalJSON Outcome.UnmarshalJSON":                                              plays(summary.Decode),
	}},
}
