package preset

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/rule"
)

const (
	nullNumber = "%s is 0 for NULL, and is used here as a real number; test Valid first, or COALESCE the column in the query"
	nullTime   = "%s is the year 1 for NULL, and is used here as a real time; test Valid first"
)

var (
	neverTested    = &Source{Untested: true, Tests: []string{"IsZero"}}
	untestedNumber = &Source{Untested: true, Tests: neverTested.Tests, ExceptFilledBy: meansZero}

	totals     = pattern(`(?i)\b(SUM|COUNT|COALESCE|IFNULL)\s*\(`)
	statistics = pattern(`(?i)\b(AVG|MIN|MAX)\s*\(`)

	ordersTimes  = pattern(`^\(time\.Time\)\.(Before|After|Compare)$`)
	measuresTime = pattern(`^(\(time\.Time\)\.Sub|time\.(Since|Until))$`)
)

var sql = preset{
	name: "sql", byDefault: true,
	packages: pattern(`^database/sql$`),
	hint:     hint{fields: []string{"Int64", "Int32", "Int16", "Byte", "Float64", "Time", "V"}},
	types: []abstainer{{
		matches: named(`Null(Bool|Byte|Float64|Int16|Int32|Int64|String|Time)?`),
		model:   validity("NULL"),
		watches: []*Watch{
			{Source: neverTested, Sink: Sink{Ordered: true, OnTime: true}, Rule: rule.Compare, Message: nullTime},
			{Source: neverTested, Sink: Sink{Computed: true, OnTime: true}, Rule: rule.Arithmetic, Message: nullTime},
			{Source: untestedNumber, Sink: Sink{Ordered: true}, Rule: rule.Compare, Message: nullNumber},
			{Source: untestedNumber, Sink: Sink{Computed: true}, Rule: rule.Arithmetic, Message: nullNumber},
			{Source: neverTested, Sink: Sink{Calls: ordersTimes}, Rule: rule.Compare, Message: nullTime},
			{Source: neverTested, Sink: Sink{Calls: measuresTime}, Rule: rule.Arithmetic, Message: nullTime},
		},
	}},
}

// meansZero says whether a query's numbers are never NULL, or only as the sum of no rows. An average of no rows is not 0.
func meansZero(query string) bool { return totals.MatchString(query) && !statistics.MatchString(query) }

var pgx = preset{
	name: "pgx", byDefault: true,
	packages: pattern(`^github\.com/jackc/pgx/v5/pgtype$`),
	hint:     hint{fields: []string{"Time"}, names: [][]string{{"Sub", "Since", "Until"}}},
	types: []abstainer{{
		matches: named(`Timestamptz|Timestamp|Date`),
		model:   validity("NULL"),
		// NOT NULL columns often have these types too, and with sqlc always. So its rows are left alone, and so are Before and After.
		watches: []*Watch{{
			Source: &Source{Untested: true, Tests: neverTested.Tests, ExceptFieldsOf: isGeneratedBySQLC},
			Sink:   Sink{Calls: measuresTime}, Rule: rule.Arithmetic,
			Message: "%s is the year 1 for NULL, so the time measured from it is centuries; test Valid first",
		}},
	}, {
		matches: hasValid,
		model:   validity("NULL"),
	}},
}

// isGeneratedBySQLC looks for the two types that sqlc declares beside its rows.
func isGeneratedBySQLC(pkg *types.Package) bool {
	return pkg != nil && pkg.Scope().Lookup("DBTX") != nil && pkg.Scope().Lookup("Queries") != nil
}

func hasValid(t *types.TypeName) bool {
	field, _, _ := types.LookupFieldOrMethod(t.Type(), false, nil, "Valid")
	_, ok := field.(*types.Var)
	return ok
}
