package effect

import (
	"database/sql"
	"testing"
)

// What needs a database is tested in the storagetest module.

func FuzzRecord(f *testing.F) {
	f.Add([]byte(`{"version":1,"id":"p1","revision":3,"state":"unknown","attempt":1}`))
	f.Add([]byte(`{"version":1,"id":"p1","revision":3,"state":"reconciled","attempt":1,"evidence":{"verdict":"absent"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := func(s string) sql.NullString { return sql.NullString{String: s, Valid: true} }
		r, err := row{text("p1"), text(""), text("3"), text(string(data))}.decode()
		if err == nil && r.owed() && r.Attempt != 0 && r.Evidence.Verdict != Absent {
			t.Errorf("%s may be sent again, with no evidence that it did not happen", data)
		}
	})
}
