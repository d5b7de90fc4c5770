// Abstainvet reports code that turns an abstention into a number, a Boolean, a default,
// a penalty or a blind retry.
//
// Usage:
//
//	abstainvet [flags] [packages]
//	go vet -vettool=$(which abstainvet) [packages]
//
// Run "abstainvet -h" for its flags and subcommands.
package main

import (
	"context"
	"os"
	"runtime"

	"github.com/abstainvet/abstainvet/internal/cli"
	"github.com/abstainvet/abstainvet/internal/driver/vet"
)

func main() {
	if vet.Invoked(os.Args[1:]) {
		vet.Main()
	}

	// The collector counts this as live, so it runs seldom while the heap is small. Pages never touched cost no memory.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}
