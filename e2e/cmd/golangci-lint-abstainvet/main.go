// Command golangci-lint-abstainvet is golangci-lint with the plugin, as "golangci-lint custom" would build it.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/abstainvet/abstainvet/analyzer/golangci"
)

func main() {
	// With this version the cache is keyed on the binary, so a rebuilt plugin gets no old results.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
