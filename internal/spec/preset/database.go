package preset

import (
	"go/types"
)

var sql = preset{
	name: "sql", byDefault: true,
	packages: pattern(`^database/sql$`),
	hint:     hint{fields: []string{"Int64", "Int32", "Int16", "Byte", "Float64", "Time", "V"}},
	types: []abstainer{{
		matches: named(`Null(Bool|Byte|Float64|Int16|Int32|Int64|String|Time)?`),
		model:   validity("NULL"),
		watches: []Watch{{
			Untested: true, Tests: []string{"IsZero"}, Arithmetic: true,
			Message: "%s is 0 for NULL, and is used here as a real number; test Valid first, or COALESCE the column in the query",
		}, {
			Untested: true, Tests: []string{"IsZero"},
			Calls:   pattern(`^(\(time\.Time\)\.(Sub|Before|After)|time\.(Since|Until))$`),
			Message: "%s is the year 1 for NULL, and is used here as a real time; test Valid first",
		}},
	}},
}

var pgx = preset{
	name: "pgx", byDefault: true,
	packages: pattern(`^github\.com/jackc/pgx/v5/pgtype$`),
	hint:     hint{fields: []string{"Time"}, names: [][]string{{"Sub", "Since", "Until"}}},
	types: []abstainer{{
		matches: named(`Timestamptz|Timestamp|Date`),
		model:   validity("NULL"),
		// Before and After are left alone, since sqlc gives these types to NOT NULL columns too.
		watches: []Watch{{
			Untested: true, Tests: []string{"IsZero"},
			Calls:   pattern(`^(\(time\.Time\)\.Sub|time\.(Since|Until))$`),
			Message: "%s is the year 1 for NULL, so the time measured from it is centuries; test Valid first",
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
