package preset

import (
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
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
		watches: []*Watch{{
			Source: &Source{Untested: true}, Sink: Sink{Calls: pattern(`^\(time\.Time\)\.IsZero$`)}, Rule: rule.Compare,
			Message: "%s is 1970 for a nil Timestamp, so IsZero is false for one that was never set; test for nil or IsValid instead",
		}},
	}},
}
