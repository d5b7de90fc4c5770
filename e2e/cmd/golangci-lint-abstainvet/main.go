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
	// The cache is keyed on this version, which "golangci-lint custom" keeps when only a plugin's packages change.
	if err := commands.Execute(commands.BuildInfo{Version: "v2.15.0-custom-gcl", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
