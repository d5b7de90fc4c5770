package sqlstore

import (
	"fmt"
	"strings"
)

// SelectRows returns a PostgreSQL query that yields rows, whose columns have these types, and its arguments.
//
// Each column is one array, so the query is the same for any number of rows, and is prepared once.
// The subqueries hide that number from the planner, which would otherwise plan each execution anew.
func SelectRows(rows [][]any, types ...string) (query string, arguments []any) {
	columns := make([]string, len(types))
	for i, typ := range types {
		columns[i] = fmt.Sprintf("unnest((SELECT CAST($%d AS %s[])))", i+1, typ)
		arguments = append(arguments, arrayOf(rows, i))
	}
	return "SELECT " + strings.Join(columns, ", "), arguments
}

// arrayOf writes a column in PostgreSQL's text form, as in {"1","a \"b\""}, since database/sql has no arrays.
func arrayOf(rows [][]any, column int) string {
	texts, size := make([]string, len(rows)), 0
	for i, row := range rows {
		text, isText := row[column].(string)
		if !isText {
			text = fmt.Sprint(row[column])
		}
		texts[i], size = text, size+len(text)+strings.Count(text, `"`)+len(`"",`)
	}
	var array strings.Builder
	array.Grow(size + 1)
	array.WriteByte('{')
	for i, text := range texts {
		if i > 0 {
			array.WriteByte(',')
		}
		array.WriteByte('"')
		for _, c := range []byte(text) {
			if c == '"' || c == '\\' {
				array.WriteByte('\\')
			}
			array.WriteByte(c)
		}
		array.WriteByte('"')
	}
	array.WriteByte('}')
	return array.String()
}
