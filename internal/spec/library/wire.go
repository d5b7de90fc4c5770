package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

// wire describes the packages that take an abstention across a process boundary.
// A function that returns an outcome or an abstention is a source by its type, and needs no entry.
var wire = map[string]description{
	Runtime + "/abstainhttp": {members: members{
		"Do":                    marked(summary.Carries),
		"Write WriteAbstention": plays(summary.Emit),
	}},
	Runtime + "/abstainmcp": {members: members{
		"Call":   marked(summary.Carries),
		"Result": plays(summary.Carry),
	}},
	Runtime + "/abstaingrpc": {members: members{
		"ToStatus":   {Role: summary.Carry, Marks: summary.KeepsNil},
		"FromStatus": marked(summary.Carries),
	}},
	Runtime + "/abstainsql": {members: members{
		"Value": plays(summary.Carry),
		"Into":  plays(summary.Decode),
	}},
	Runtime + "/abstainllm": {members: members{
		"Message": plays(summary.Render),
	}},
}
