package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func Example() {
	main()
	// Output:
	// A-101 refunded
	// A-102 denied
	// A-103 held: abstained: filtered at screen without model-reply
	// A-104 held: abstained: truncated at review without model-reply
	// A-105 held: abstained: not-determinable at lookup_order without response, from not-determinable at http without response
	// A-106 refunded
	// paid: [A-101 A-106]
}

func TestTheEndpointFlagReplacesTheScript(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Goog-Api-Key") == "test-key" {
			requests.Add(1)
		}
		http.Error(w, "{}", http.StatusForbidden)
	}))
	defer server.Close()
	t.Setenv("GEMINI_API_KEY", "test-key")
	t.Setenv("GOOGLE_API_KEY", "") // the SDK would prefer it
	*endpoint = server.URL
	defer func() { *endpoint = "" }()
	if err := run(t.Context()); err != nil || requests.Load() != 6 {
		t.Errorf("%d claims reached the endpoint, with error %v", requests.Load(), err)
	}
}

// twinFindings lists what abstainvet reports in this module, as "file rule". The agent itself has no finding.
var twinFindings = []string{
	"naive/agent.go coerce",     // a refusal is taken for a no
	"naive/agent.go substitute", // a reply that was cut off is taken for a finished one
	"naive/main.go redispatch",  // a refund is retried after its response was lost
	"naive/shop.go fabricate",   // the server does not set IsError
	"naive/shop.go discard",     // the client does not read it
}

func TestFindings(t *testing.T) {
	module, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", "run", "./cmd/abstainvet", "-C", module, "-presets=default,mcp,llm", "-no-allow", "-format=json", "./...")
	cmd.Dir, cmd.Stderr = "../..", &stderr
	out, runErr := cmd.Output()
	var report struct {
		Findings []struct {
			Rule     string
			Position struct{ File string }
		}
	}
	if err := json.Unmarshal(out, &report); err != nil || (runErr != nil) != (len(report.Findings) > 0) {
		t.Fatalf("%v, %v\n%s", runErr, err, &stderr)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, f.Position.File+" "+f.Rule)
	}
	if !slices.Equal(got, twinFindings) {
		t.Errorf("got %q, want %q", got, twinFindings)
	}
}
