package simulation

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

var (
	histories = flag.Uint64("histories", 2000, "how many histories to run")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first history")
)

func run(t *testing.T, seed uint64, traced bool) (w *world) {
	synctest.Test(t, func(*testing.T) { w = play(seed, traced) })
	slices.Sort(w.trace)
	return w
}

func TestHistories(t *testing.T) {
	events := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*histories; seed++ {
		w := run(t, seed, false)
		if len(w.faults) > 0 {
			t.Fatalf("seed %d: %s\n%s", seed, strings.Join(w.faults, "; "), strings.Join(run(t, seed, true).trace, "\n"))
		}
		for event, n := range w.events {
			events[event] += n
		}
	}
	for _, event := range slices.Sorted(maps.Keys(events)) {
		t.Logf("%8d %s", events[event], event)
	}
	for _, event := range wantedEvents() {
		if events[event] == 0 && *histories >= 2000 {
			t.Errorf("no history had the event %q", event)
		}
	}
}

func wantedEvents() []string {
	wanted := []string{
		"settled", "escalated", "a new ID is refused", "a repeat is answered from memory", "a job is accepted to run later",
		"the response is lost", "the response comes late", "a request arrives after it has expired",
		"a lookup lags behind a payment", "a lookup's clock is far ahead", "crash after a lookup",
	}
	for _, step := range []string{
		"a load", "a listing", "a page", "a dispatch",
		"saving intended", "saving dispatched", "saving succeeded", "saving failed", "saving unknown", "saving reconciled",
	} {
		wanted = append(wanted, "crash before "+step, "crash after "+step)
	}
	return wanted
}

func TestASeedReplaysItsHistory(t *testing.T) {
	for seed := range uint64(20) {
		if first, second := run(t, seed, true).trace, run(t, seed, true).trace; !slices.Equal(first, second) {
			t.Errorf("seed %d gave\n%s\nand then\n%s", seed, strings.Join(first, "\n"), strings.Join(second, "\n"))
		}
	}
}

// Each fault is put back in package effect, through an overlay, and the simulation is run on that.
func TestTheSimulationFindsFaultsThatArePutBack(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the simulation once for each fault")
	}
	for name, m := range map[string]struct{ file, right, wrong, found string }{
		"an attempt that came to nothing is closed": {
			"record.go", "return !r.hasVerdict() || r.Evidence.Verdict == Absent", "return !r.hasVerdict()", "was forgotten",
		},
		"not found frees an accepted job": {
			"record.go", `return r.Accepted || r.Evidence.Reference != ""`, "return false", "paid twice",
		},
		"not found from the future is believed": {
			"answer.go", "const maxClockLead = 5 * time.Minute", "const maxClockLead = 500 * time.Hour", "paid twice",
		},
		"unsent outweighs unknown": {
			"answer.go", "!slices.ContainsFunc(routes, mayHaveLeft)", "!mayHaveLeft(routes[len(routes)-1])", "paid twice",
		},
	} {
		t.Run(name, func(t *testing.T) {
			out, _ := exec.Command("go", "test", "-vet=off", "-count=1", "-run=TestHistories", "-overlay", overlay(t, m.file, m.right, m.wrong), ".").CombinedOutput()
			_, report, _ := strings.Cut(string(out), ": seed ")
			if report, _, _ = strings.Cut(report, "\n"); !strings.Contains(report, m.found) {
				t.Fatalf("want a history in which a payment %s, got:\n%s", m.found, out)
			}
			t.Log("seed", report)
		})
	}
}

func overlay(t *testing.T, file, right, wrong string) string {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	original, err := filepath.Abs(filepath.Join("..", "..", "effect", file))
	check(err)
	source, err := os.ReadFile(original)
	check(err)
	if bytes.Count(source, []byte(right)) != 1 {
		t.Fatalf("%s no longer has %q: say here how the fault is put back", file, right)
	}
	dir := t.TempDir()
	mutant, list := filepath.Join(dir, file), filepath.Join(dir, "overlay.json")
	check(os.WriteFile(mutant, bytes.Replace(source, []byte(right), []byte(wrong), 1), 0o600))
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {original: mutant}})
	check(err)
	check(os.WriteFile(list, replacements, 0o600))
	return list
}
