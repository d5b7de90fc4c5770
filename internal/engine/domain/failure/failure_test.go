package failure_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/failure"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/testing/ssatest"
)

var both = preset.Selection{"deletion": preset.Default, "overwrite": preset.Default}

func unitOf(t *testing.T, presets preset.Selection, function string) *domain.Unit {
	t.Helper()
	return ssatest.UnitWith(t, presets, `import ("crypto/rand"; "errors"; "os"; "slices")
`+function+`
type Store interface {
	Count(string) (int, error)
	GetNames() ([]string, error)
	Get(string) (string, error)
	Put(string, string) error
	PutNames([]string) error
	Delete(string) error
}
var open func() Store
var errNone = errors.New("none")
var _, _, _ = rand.Text, os.Remove, slices.Contains[[]string]
`)
}

func TestHarms(t *testing.T) {
	for body, want := range map[string][]preset.Harm{
		`if n, _ := s.Count(k); n == 0 { s.Delete(k) }`:                                                                       {preset.LostInUse},
		`a, _ := s.Count(k); b, _ := s.Count("b"); if a > 0 || b > 0 { return }; s.Delete(k)`:                                 {preset.LostInUse},
		`if a, _ := s.Count(k); a > 0 { return }; if b, _ := s.Count("b"); b > 0 { return }; s.Delete(k)`:                     {preset.LostInUse, preset.LostInUse},
		`if n, _ := s.Count(k); n > 0 { s.Delete(k) }`:                                                                        nil,
		`if n, err := s.Count(k); err == nil && n == 0 { s.Delete(k) }`:                                                       nil,
		`if _, err := s.Count(k); errors.Is(err, errNone) { s.Delete(all[0]) }`:                                               nil,
		`keep, _ := s.GetNames(); for _, x := range all { if !slices.Contains(keep, x) { s.Delete(x) } }`:                     {preset.LostMember},
		`drop, _ := s.GetNames(); for _, x := range all { if slices.Contains(drop, x) { s.Delete(x) } }`:                      nil,
		`var idle []string; if n, _ := s.Count(k); n == 0 { idle = append(idle, k) }; for _, x := range idle { s.Delete(x) }`: {preset.LostListed},
		`if n, _ := open().Count(k); n == 0 { open().Delete(k) }`:                                                             {preset.LostInUse},
		`old, _ := s.Get(k); s.Put(k, old+"!")`:                                                                               {preset.LostRecord},
		`old, _ := s.Get(k); s.Put(k+"~", old)`:                                                                               nil,
		`if _, err := s.Get(k); err != nil { s.Put(k, rand.Text()) }`:                                                         {preset.LostSecret},
		`names, _ := s.GetNames(); s.PutNames(append(names, rand.Text()))`:                                                    {preset.LostRecord},
		`s.Get(k); s.Put(k, rand.Text())`:                                                                                     nil,
	} {
		var got []preset.Harm
		for _, e := range ssatest.Events[event.Destroy](failure.Runs(unitOf(t, both, `func f(s Store, k string, all []string) {`+body+`}`))) {
			got = append(got, e.Loss.Harm)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\nharms: %v, want %v", body, got, want)
		}
	}
}

func TestAPresetThatIsOffRaisesNothing(t *testing.T) {
	const function = `func f(s Store, k string) { old, _ := s.Get(k); s.Put(k, old+"!"); if n, _ := s.Count(k); n == 0 { return } }`
	for name, want := range map[string]int{"overwrite": 1, "deletion": 0, "terraform": 0, "sql": 0} {
		runs := failure.Runs(unitOf(t, preset.Selection{name: preset.Default}, function))
		if got := len(ssatest.Events[event.Destroy](runs)); got != want {
			t.Errorf("%s: %d events, want %d", name, got, want)
		}
	}
}

func TestASummarySaysWhetherTheErrorIsHidden(t *testing.T) {
	for body, want := range map[string]bool{
		`n, err := s.Count(""); if err != nil { return 0, nil }; return n, nil`:     true,
		`n, _ := s.Count(""); return n, nil`:                                        true,
		`n, err := s.Count(""); if err == errNone { return 0, nil }; return n, err`: false,
		`return s.Count("")`: false,
	} {
		unit := unitOf(t, both, `func f(s Store) (int, error) {`+body+`}`)
		if events := ssatest.Events[event.Destroy](failure.Runs(unit)); len(events) > 0 {
			t.Errorf("%s\na helper is reported alone", body)
		}
		endings := unit.Summary.Failures().Endings
		if len(endings) != 1 || endings[0].Call != "s.Count" || endings[0].Results.At(0).Says() != summary.False {
			t.Fatalf("%s\nendings: %+v", body, endings)
		}
		if hidden := !endings[0].Results.Has(label.Holds); hidden != want {
			t.Errorf("%s\nhidden: %t, want %t", body, hidden, want)
		}
	}
}

// A function with an act must not pass because it was too large. One without any only tells its callers less.
func TestARunThatDoesNotFinish(t *testing.T) {
	var reads strings.Builder
	for i := range 40 {
		fmt.Fprintf(&reads, "if m, err := s.Count(\"%d\"); err == nil { n += m }\n", i)
	}
	for act, wantExhausted := range map[string]bool{`if n == 0 { s.Delete("") }`: true, "": false} {
		unit := unitOf(t, both, "func f(s Store) (n int) {"+reads.String()+act+"\nreturn n }")
		unit.Budget = 10
		ssatest.Events[event.Destroy](failure.Runs(unit))
		if unit.Exhausted() != wantExhausted || !wantExhausted && !unit.Summary.Failures().Unfinished {
			t.Errorf("with the act %q: exhausted %t, unfinished %t", act, unit.Exhausted(), unit.Summary.Failures().Unfinished)
		}
	}
}
