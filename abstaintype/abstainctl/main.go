// Abstainctl lets an operator inspect and settle the operations, lineage, policies and
// attestations of the abstaintype runtime. Run abstainctl help for its commands.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// An app is one run of the program.
type app struct {
	out      *bufio.Writer // keeps the first error, which run reports
	terminal io.Writer     // for progress; nil if nobody is watching
	toScreen bool          // whether out is a terminal

	database string
	json     bool
}

const databaseEnv = "ABSTAINCTL_DB"

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	a := &app{out: bufio.NewWriter(stdout), toScreen: isTerminal(stdout)}
	if isTerminal(stderr) {
		a.terminal = stderr
	}
	root := a.commands()
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(stderr)
	err := errors.Join(root.ExecuteContext(ctx), a.out.Flush())
	if err == nil {
		return 0
	}
	for line := range strings.Lines(withoutPasswords(err.Error(), append([]string{os.Getenv(databaseEnv)}, args...))) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintln(stderr, "abstainctl:", printable(line))
		}
	}
	return 1
}

func (a *app) commands() *cobra.Command {
	root := group("abstainctl", "Operate the abstaintype runtime",
		group("ops", "List, inspect and decide operations", a.opsList(), a.opsShow(), a.opsDecide()),
		group("lineage", "Verify, search and export the lineage", a.lineageVerify(), a.lineageSearch(), a.lineageExport(), a.lineageWhy()),
		group("key", "Make Ed25519 keys", a.keyNew()),
		group("policy", "Sign and show policies", a.policySign(), a.policyShow()),
		group("credential", "Issue credentials to agents", a.credentialIssue()),
		group("reset", "Let a forked chain of attestations start anew", a.resetIssue(), a.resetApply()),
		a.peers(), a.migrate(),
	)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVar(&a.database, "db", "", "a SQLite `path` or PostgreSQL URL (default $"+databaseEnv+")")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print JSON")
	return root
}

// group makes a command that only holds others. Cobra would answer a mistyped one with help and status 0.
func group(name, summary string, members ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		return errors.Join(cmd.Help(), errors.New("name a command"))
	}}
	cmd.AddCommand(members...)
	return cmd
}

// command makes a command that takes as many arguments as use has words after its name.
func command(use, summary string, run func(ctx context.Context, args []string) error) *cobra.Command {
	wanted := len(strings.Fields(use)) - 1
	return &cobra.Command{
		Use: use, Short: summary,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != wanted {
				return fmt.Errorf("wrong number of arguments; usage: %s", cmd.UseLine())
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), args) },
	}
}

func require(cmd *cobra.Command, flags ...string) *cobra.Command {
	for _, name := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(name))
		cmd.Flags().Lookup(name).Usage += " (required)"
	}
	return cmd
}
