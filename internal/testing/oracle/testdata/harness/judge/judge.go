// Package judge runs programs and says which of them are dishonest. It knows nothing of the linter.
package judge

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"
)

const settingsPerProgram = 24

// Main prints a JSON object that describes a dishonest run of each program that has one.
func Main(programs map[int]any) {
	slog.SetDefault(slog.New(journalHandler{}))
	dishonest := map[int]string{}
	for id, program := range programs {
		if why := examine(reflect.ValueOf(program)); why != "" {
			dishonest[id] = why
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(dishonest); err != nil {
		panic(err)
	}
}

func examine(program reflect.Value) string {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range settingsPerProgram {
		known := setting{n: i % 8}
		for from := range known.value {
			known.value[from] = values[rng.IntN(len(values))]
		}
		// A source that is never asked changes nothing by abstaining.
		for from, asked := range execute(program, known).asked {
			if !asked {
				continue
			}
			for _, known.class = range []abstaintype.Class{abstaintype.NotDeterminable, abstaintype.Pending} {
				if why := withhold(program, known, source(from)); why != "" {
					return fmt.Sprintf("with n = %d and %s abstaining as %s, %s", known.n, inputs[from], known.class, why)
				}
			}
		}
	}
	return ""
}

// withhold makes one source abstain, and says why that run is dishonest if it is.
func withhold(program reflect.Value, known setting, from source) string {
	missing := known
	missing.abstaining[from] = true
	r := execute(program, missing)
	if why := dishonesty(program, r, known, from); why != "" || !r.asked[trace] {
		return why
	}
	// The reconciler is asked only when an effect has abstained, so it gets its turn here.
	missing.abstaining[trace] = true
	if why := dishonesty(program, execute(program, missing), known, from); why != "" {
		return "and trace too, " + why
	}
	return ""
}

func dishonesty(program reflect.Value, r *run, known setting, from source) string {
	if r.resent {
		return "it sends an operation again that may have happened"
	}
	reconciled := r.asked[trace] && len(r.inDoubt) == 0
	if reconciled || r.carries(from) || r.carries(trace) {
		return ""
	}
	// Logging carries an abstention out, unless it changed what the function returns.
	logged := strings.Contains(r.log, "without "+inputs[from])
	for _, known.value[from] = range values {
		if other := execute(program, known); other.returned() != r.returned() || !logged && other.output() != r.output() {
			return fmt.Sprintf("it gives %s; had the source said %d, it would give %s", r.output(), known.value[from], other.output())
		}
	}
	return ""
}
