// Package cli is the abstainvet command: its flags, subcommands, messages and exit status.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/escape"
)

// A status is an exit status.
type status int

const (
	clean  status = 0
	found  status = 1 // there are findings
	failed status = 2 // something could not be analysed, or the command line is wrong
)

// An invocation is one run of the command.
type invocation struct {
	options
	args           []string
	surveying      bool // the audit or the map was asked for
	stdout, stderr io.Writer
}

// Run runs the command with these arguments, and returns its exit status.
// It handles no signal: nothing that it writes is harmed by a sudden end.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	in := &invocation{stdout: stdout, stderr: stderr}
	command, err := in.parse(ctx, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, usage)
		return int(clean)
	}
	if err != nil {
		fmt.Fprintf(stderr, "abstainvet: %s\nRun \"abstainvet -h\" for usage.\n", escape.Line(err.Error()))
		return int(failed)
	}
	exit, err := command.run(in, ctx)
	if err != nil {
		in.complain(err)
		exit = failed
	}
	return int(exit)
}

// complain prints an error.
func (in *invocation) complain(err error) {
	fmt.Fprintf(in.stderr, "abstainvet: %s\n", strings.ReplaceAll(in.describe(err), "\n", "\n\t"))
}

// describe gives an error's message with paths relative to the working directory.
func (in *invocation) describe(err error) string {
	if filepath.Dir(in.dir) == in.dir {
		return err.Error()
	}
	return strings.ReplaceAll(err.Error(), in.dir+string(filepath.Separator), "")
}

// count gives a number and its noun.
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
