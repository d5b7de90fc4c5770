package nullable

import (
	"slices"
	"sort"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// Another key was tested.
// bar:bad compare
func MapElemBad(m map[string]Risk, k, j string) (bool, error) {
	if m[k] == Unrated {
		return false, desk.ErrNotFound
	}
	return m[j] > Low, nil
}

// Only nil is tested.
// bar:bad arithmetic
func PtrRiskBad(r *Risk) (int, error) {
	if r == nil {
		return 0, desk.ErrNotFound
	}
	return int(*r), nil
}

// An embedded declared type unguarded.
// bar:bad arithmetic
func EmbeddedBad(e Emb) int {
	return e.V + 1
}

// A generic constructor claims known.
// bar:bad substitute
func DoubleBad(o Opt[int]) Opt[int] {
	if !o.Valid {
		return Some(0)
	}
	return Some(o.V * 2)
}

// Sorting by the unguarded field.
// bar:bad compare
func SortRisk(ms []M) {
	sort.Slice(ms, func(i, j int) bool { return int(Low) > 0 && ms[i].Risk < High })
}

// A map key.
// bar:bad compare
func KeyRisk(t map[Risk]int, m *M) int {
	return t[m.Risk]
}

// The sum skips invalid ones.
// bar:bad accumulate
func SumSkip(ms []M) int {
	t := 0
	for _, m := range ms {
		if m.Lim.Valid {
			t += m.Lim.V
		}
	}
	return t
}

// An unrated merchant is suspended.
// bar:bad penalty
func SuspendUnrated(m *M, g desk.Registry) error {
	if !m.rated() {
		g.Suspend(m.ID)
		return desk.ErrNotFound
	}
	return nil
}

// A default is stored.
// bar:bad substitute
func StoreDefault(m *M) {
	if m.Risk == Unrated {
		m.Risk = Low
	}
}

// The allow suppresses nothing.
// bar:bad directive
func AllowNothing(b desk.Bureau) abstaintype.Outcome[int] {
	//abstain:allow substitute stale
	return b.Score("x")
}

// Adverse still applies inside a boundary.
// bar:bad penalty
//
//abstain:boundary the chart
func ChartBad(o abstaintype.Outcome[int], g desk.Registry) {
	if _, abs := o.Get(); abs != nil {
		g.Suspend("x")
	}
}

// slices.Max over sentinel values.
// bar:bad compare
func MaxRisk(rs []Risk) Risk {
	return slices.Max(rs)
}
