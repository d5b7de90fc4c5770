package nullable

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A getter is tested and called again.
// bar:good
func Getter(m *M) (bool, error) {
	if m.GetRisk() == Unrated {
		return false, desk.ErrNotFound
	}
	return m.GetRisk() > Low, nil
}

// A getter is tested and the field used.
// bar:good
func GetterField(m *M) (int, error) {
	if !m.GetLim().Valid {
		return 0, desk.ErrNotFound
	}
	return m.GetLim().V * 2, nil
}

// The type's own predicate.
// bar:good
func OwnPred(r Risk) (int, error) {
	if !r.Rated() {
		return 0, desk.ErrNotFound
	}
	return int(r), nil
}

// The holder's predicate.
// bar:good
func HolderPred(m *M) (int, error) {
	if !m.rated() {
		return 0, desk.ErrNotFound
	}
	return int(m.Risk), nil
}

// A validating call guards both fields.
// bar:good
func Validated(m *M) (int, error) {
	if err := m.validate(); err != nil {
		return 0, err
	}
	return int(m.Risk) * m.Lim.V, nil
}

// A deep path.
// bar:good
func Deep(m *M) (int, error) {
	if m.Parent == nil || !m.Parent.Lim.Valid {
		return 0, desk.ErrNotFound
	}
	return m.Parent.Lim.V + 1, nil
}

// An indexed element.
// bar:good
func Indexed(ms []M) (int, error) {
	t := 0
	for i := range ms {
		if !ms[i].Lim.Valid {
			return 0, desk.ErrNotFound
		}
		t += ms[i].Lim.V
	}
	return t, nil
}

// A map element.
// bar:good
func MapElem(m map[string]Risk, k string) (int, error) {
	if m[k] == Unrated {
		return 0, desk.ErrNotFound
	}
	return int(m[k]), nil
}

// A pointer to the sentinel type.
// bar:good
func PtrRisk(r *Risk) (int, error) {
	if r == nil || *r == Unrated {
		return 0, desk.ErrNotFound
	}
	return int(*r), nil
}

// A pointer receiver presence test.
// bar:good
func PtrBal(m *M) (int, error) {
	if m.Bal.IsMissing() {
		return 0, desk.ErrNotFound
	}
	return m.Bal.Cents() + 1, nil
}

// A setter has no result.
// bar:good
func Setter(m *M) {
	m.Bal.Set(5)
}

// Writing fields is no use.
// bar:good
func Fill(m *M, n int) {
	m.Lim.V = n
	m.Lim.Valid = true
	m.Risk = Low
}

// Scanning into fields is no use.
// bar:good
func ScanInto(row *sql.Row, m *M) error {
	return row.Scan(&m.ID, &m.Risk, &m.Lim)
}

// An embedded declared type.
// bar:good
func Embedded(e Emb) (int, error) {
	if !e.Valid {
		return 0, desk.ErrNotFound
	}
	return e.V + 1, nil
}

// Generic constructors.
// bar:good
func Double(o Opt[int]) Opt[int] {
	if !o.Valid {
		return None[int]()
	}
	return Some(o.V * 2)
}

// A generic map.
// bar:good
func MapOpt[T, U any](o Opt[T], f func(T) U) (r Opt[U]) {
	if o.Valid {
		r = Some(f(o.V))
	}
	return r
}

// Payload and presence go on together.
// bar:good
func Convert(o Opt[int]) Opt[int] {
	return Opt[int]{V: o.V, Valid: o.Valid}
}

// A constant is known.
// bar:good
func ConstLocal() int {
	r := Low
	return int(r) + 1
}

// A literal is known.
// bar:good
func LitLocal() int {
	o := Opt[int]{V: 3, Valid: true}
	return o.V + 1
}

// A table keyed by constants.
// bar:good
func TableOf() map[Risk]int {
	return map[Risk]int{Low: 1, High: 2}
}

// Printing the value whole passes it.
// bar:good
func PrintWhole(m *M) {
	slog.Info("m", "risk", m.Risk, "lim", m.Lim)
	fmt.Println(m.Risk)
}

// The sentinel is logged and the item skipped.
// bar:good
func SkipLog(ms []*M, g desk.Registry) {
	for _, m := range ms {
		if m.Risk == Unrated {
			slog.Warn("unrated", "id", m.ID, "risk", m.Risk)
			continue
		}
		g.Note(m.ID, int(m.Risk))
	}
}

// An error for each unrated.
// bar:good
func ErrEach(ms []*M, g desk.Registry) error {
	var errs []error
	for _, m := range ms {
		if m.Risk == Unrated {
			errs = append(errs, fmt.Errorf("%s unrated", m.ID))
			continue
		}
		g.Note(m.ID, int(m.Risk))
	}
	return errors.Join(errs...)
}

// If-chain tells the sentinel apart next.
// bar:good
func Chain(r Risk) (int, error) {
	if r == High {
		return 9, nil
	} else if r == Unrated {
		return 0, desk.ErrNotFound
	}
	return 1, nil
}

// A tagless switch.
// bar:good
func Tagless(r Risk) (int, error) {
	switch {
	case r == Unrated:
		return 0, desk.ErrNotFound
	case r >= High:
		return 9, nil
	}
	return 1, nil
}

// Reversed operands.
// bar:good
func Yoda(r Risk) (int, error) {
	if Unrated != r {
		return int(r), nil
	}
	return 0, desk.ErrNotFound
}

// A closure uses the guarded value.
// bar:good
func Clo(r Risk, xs []int) ([]int, error) {
	if r == Unrated {
		return nil, desk.ErrNotFound
	}
	return slices.DeleteFunc(xs, func(x int) bool { return x < int(r) }), nil
}

// A closure uses the guarded field.
// bar:good
func CloField(m M, xs []int) ([]int, error) {
	if !m.Lim.Valid {
		return nil, desk.ErrNotFound
	}
	return slices.DeleteFunc(xs, func(x int) bool { return x < m.Lim.V }), nil
}

// A call between guard and use does not change it.
// bar:good
func CallBetween(m *M, g desk.Registry) (int, error) {
	if !m.Lim.Valid {
		return 0, desk.ErrNotFound
	}
	g.Note(m.ID, 1)
	slog.Info("m", "m", m)
	return m.Lim.V, nil
}

// The outcome from a sentinel.
// bar:good
func ToOutcome(r Risk) abstaintype.Outcome[Risk] {
	if r == Unrated {
		return abstaintype.Abstain[Risk](abstaintype.New(abstaintype.Pending, "s", "risk"))
	}
	return abstaintype.Known(r)
}

// The panic is carried.
// bar:good
func PanicUnrated(r Risk) int {
	if r == Unrated {
		panic(fmt.Errorf("unrated"))
	}
	return int(r)
}

// The sentinel result is initial.
// bar:good
func Initial(o Opt[int]) Risk {
	var r Risk
	if o.Valid {
		r = Low
		if o.V > 5 {
			r = High
		}
	}
	return r
}

// A struct around the sentinel.
// bar:good
func Around(o Opt[int]) M {
	if !o.Valid {
		return M{ID: "x", Risk: Unrated}
	}
	return M{ID: "x", Risk: Low}
}

// A channel gets the sentinel.
// bar:good
func SendIt(r Risk, ch chan<- Risk) {
	if r == Unrated {
		ch <- Unrated
		return
	}
	ch <- max(r, Low)
}

// The handler's body is an error.
// bar:good
func HandlerErr(w http.ResponseWriter, m *M) {
	if m.Risk == Unrated {
		w.WriteHeader(503)
		json.NewEncoder(w).Encode(m.Risk)
		return
	}
	fmt.Fprint(w, int(m.Risk))
}

// Allow on a block.
// bar:good
func AllowBlock(b desk.Bureau) int {
	v, abs := b.Score("x").Get()
	//abstain:allow substitute the banner is cosmetic
	if abs != nil {
		return 0
	}
	return v
}

// Allow at the end of a line.
// bar:good
func AllowLine(b desk.Bureau) bool {
	v, _ := b.Score("x").Get()
	return v > 5 //abstain:allow compare cosmetic
}

// Allow in a closure on a multi-line statement.
// bar:good
func AllowMulti(b desk.Bureau) func() desk.Payment {
	return func() desk.Payment {
		v, _ := b.Score("x").Get()
		//abstain:allow arithmetic cosmetic
		return desk.Payment{
			ID:    "x",
			Cents: v * 2,
		}
	}
}

// Allow in a case clause.
// bar:good
func AllowCase(b desk.Bureau) int {
	v, abs := b.Score("x").Get()
	switch {
	case abs != nil:
		//abstain:allow substitute cosmetic
		return 0
	default:
		return v
	}
}

// Allow on a select case body.
// bar:good
func AllowSelect(ctx context.Context, ch chan int) abstaintype.Outcome[int] {
	select {
	case v := <-ch:
		return abstaintype.Known(v)
	case <-ctx.Done():
		return abstaintype.Known(0) //abstain:allow fabricate silence means none here
	}
}

// Allow on the effect's call.
// bar:good
func AllowRedispatch(ctx context.Context, b desk.Bank, p desk.Payment) {
	for range 3 {
		//abstain:allow redispatch the sandbox deduplicates
		if b.Send(ctx, p) == nil {
			return
		}
	}
}

// Allow on a defer.
// bar:good
func AllowDefer(b desk.Bureau, g desk.Registry) {
	defer desk.RefreshScore(b, g, "x") //abstain:allow discard best effort
}

// A boundary method's result is ordinary.
// bar:good
func UseDash(d *Dash, b desk.Bureau) bool {
	return d.Show(b.Score("x")) > 5 && show(b.Name("x")) == "n/a"
}

// Exit through a boundary.
// bar:good
func Main(b desk.Bureau, g desk.Registry) {
	os.Exit(code(desk.RefreshScore(b, g, "x")))
}

// A boundary's result is stored in a local.
// bar:good
func Main2(b desk.Bureau, g desk.Registry) int {
	rc := 0
	if err := desk.RefreshScore(b, g, "x"); err != nil {
		rc = code(err)
	}
	return rc
}

// Closures in a boundary are inside it.
// bar:good
//
//abstain:boundary the chart
func Chart(xs []abstaintype.Outcome[int]) {
	slices.SortFunc(xs, func(a, b abstaintype.Outcome[int]) int { x, _ := a.Get(); y, _ := b.Get(); return x - y })
}
