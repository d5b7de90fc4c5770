package effect

import "testing"

// What needs a database is tested in the storagetest module.

func FuzzRecord(f *testing.F) {
	f.Add([]byte(`{"version":1,"id":"p1","revision":3,"state":"unknown","attempt":1}`))
	f.Add([]byte(`{"version":1,"id":"p1","revision":3,"state":"reconciled","attempt":1,"evidence":{"verdict":"absent"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := decodeRecord("p1", 3, data)
		if err == nil && r.sendable() && r.Attempt != 0 && r.Evidence.Verdict != Absent {
			t.Errorf("%s may be sent again, with no evidence that it did not happen", data)
		}
	})
}
