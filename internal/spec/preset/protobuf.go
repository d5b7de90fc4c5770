package preset

import (
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var protobuf = preset{
	name: "protobuf", byDefault: true,
	packages: pattern(`^google\.golang\.org/protobuf/types/known/timestamppb$`),
	hint:     hint{names: [][]string{{"AsTime"}, {"IsZero"}}},
	types: []abstainer{{
		matches: named(`Timestamp`),
		model: summary.Model{
			Remedy: "test for nil or IsValid first", NilAbstains: true,
			Neutral: []string{"ProtoReflect"},
			States: []summary.State{
				{Name: "set", Answers: []summary.Reply{{Member: "IsValid", Value: true}, {Member: "CheckValid", Value: false}}},
				{Name: "nil", Abstains: true, Answers: []summary.Reply{{Member: "IsValid", Value: false}, {Member: "CheckValid", Value: true}}},
			},
		},
		watches: []Watch{{
			Untested: true,
			Calls:    pattern(`^\(time\.Time\)\.IsZero$`),
			Message:  "%s is 1970 for a nil Timestamp, so IsZero is false for one that was never set; test for nil or IsValid instead",
		}},
	}},
}
