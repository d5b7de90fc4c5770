package preset

import (
	"go/types"
	"regexp"
)

var sql = preset{
	name: "sql", byDefault: true,
	packages: regexp.MustCompile(`^database/sql$`),
	hint:     hint{words: []string{".Int64", ".Int32", ".Int16", ".Byte", ".Float64", ".Time", ".V"}, field: true},
	types: []abstainer{{
		matches: named(`Null(Bool|Byte|Float64|Int16|Int32|Int64|String|Time)?`),
		model:   validity("NULL"),
		watches: []Watch{{
			Untested: true, Tests: []string{"IsZero"}, Arithmetic: true,
			Message: "%s is computed with or ordered, and this function never tests Valid, so NULL counts as 0",
		}, {
			Untested: true, Tests: []string{"IsZero"},
			Calls:   regexp.MustCompile(`^time\.(Time\.(Sub|Before|After)|Since|Until)$`),
			Message: "%s is measured against another time, and this function never tests Valid, so NULL counts as the year 1",
		}},
	}},
}

var pgx = preset{
	name: "pgx", byDefault: true,
	packages: regexp.MustCompile(`^github\.com/jackc/pgx/v5/pgtype$`),
	hint:     hint{words: []string{".Time"}, field: true},
	types: []abstainer{{
		matches: named(`Timestamptz|Timestamp|Date`),
		model:   validity("NULL"),
		// Before and After are left alone, since sqlc gives these types to NOT NULL columns too.
		watches: []Watch{{
			Untested: true, Tests: []string{"IsZero"},
			Calls:   regexp.MustCompile(`^time\.(Time\.Sub|Since|Until)$`),
			Message: "time is measured from %s without a test of Valid, so NULL lies two thousand years back",
		}},
	}, {
		matches: hasValid,
		model:   validity("NULL"),
	}},
}

func hasValid(t *types.TypeName) bool {
	field, _, _ := types.LookupFieldOrMethod(t.Type(), false, nil, "Valid")
	_, ok := field.(*types.Var)
	return ok
}
