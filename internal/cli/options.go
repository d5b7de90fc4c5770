package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/driver/pass"
)

const usage = `abstainvet reports code that turns an abstention (an input that was never determined)
into a number, a Boolean, a default, a penalty or a blind retry.

  abstainvet [flags] [packages]           check packages; the default is ./...
  abstainvet hook [-all] [files]          check the packages of changed files, or every module
  abstainvet baseline [-accept] [pkgs]    record the findings, so that only new ones fail
  abstainvet audit [packages]             list every way round the bar
  abstainvet map [-check file] [pkgs]     list what is foreclosed when an input is missing
  abstainvet explain [rule]               describe a rule, or list them
  abstainvet version

  -C dir           run in this directory
  -tags list       build tags, separated by commas
  -tests           report in _test.go files too
  -presets list    such as terraform,sql:strict or none
  -config file     instead of .abstainvet.yaml at the module's root
  -baseline file   instead of .abstainvet-baseline.json there, or none
  -format name     text, json, sarif or github
  -fix             apply the suggested fixes
  -diff            print the suggested fixes as a diff, and change nothing
  -no-allow        ignore allow, boundary, generated-code headers and the baseline
  -debug name      print how the engine sees the functions of this name

Exit status: 0 if clean, 1 with findings, 2 if anything could not be analysed.
`

// options are the values of the flags.
type options struct {
	pass.Flags
	dir              string // absolute
	tags             string
	config, baseline string // absolute, or empty for the file at each module's root
	noBaseline       bool
	format           string
	debug            string
	committedMap     string // absolute
	fix, diff        bool
	all, accept      bool
}

// A command is what the first argument names.
type command struct {
	name  string
	flags []string // those that it takes
	run   func(*invocation, context.Context) (status, error)
}

var (
	loadFlags  = []string{"C", "tags", "tests", "presets", "config"}
	checkFlags = slices.Concat(loadFlags, []string{"baseline", "format", "fix", "diff", "no-allow", "debug"})
)

// commands starts with the one that has no name.
var commands = []command{
	{"", checkFlags, (*invocation).check},
	{"hook", slices.Concat(checkFlags, []string{"all"}), (*invocation).hook},
	{"baseline", slices.Concat(loadFlags, []string{"baseline", "accept"}), (*invocation).record},
	{"audit", slices.Concat(loadFlags, []string{"baseline", "format"}), (*invocation).audit},
	{"map", slices.Concat(loadFlags, []string{"format", "check"}), (*invocation).degradationMap},
	{"explain", nil, (*invocation).explain},
	{"version", nil, (*invocation).version},
}

func (o *options) flagSet() *flag.FlagSet {
	set := flag.NewFlagSet("abstainvet", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	o.Register(set)
	set.StringVar(&o.dir, "C", ".", "")
	set.StringVar(&o.tags, "tags", "", "")
	set.StringVar(&o.config, "config", "", "")
	set.StringVar(&o.baseline, "baseline", "", "")
	set.StringVar(&o.format, "format", "", "")
	set.StringVar(&o.committedMap, "check", "", "")
	set.StringVar(&o.debug, "debug", "", "")
	set.BoolVar(&o.fix, "fix", false, "")
	set.BoolVar(&o.diff, "diff", false, "")
	set.BoolVar(&o.all, "all", false, "")
	set.BoolVar(&o.accept, "accept", false, "")
	return set
}

// parse reads the command line. Flags may stand before and after the subcommand, and among its arguments.
func (in *invocation) parse(ctx context.Context, args []string) (command, error) {
	set := in.flagSet()
	for len(args) > 0 {
		if err := set.Parse(args); err != nil {
			return command{}, withHint(err, set)
		}
		rest := set.Args()
		if parsed := args[:len(args)-len(rest)]; len(rest) == 0 || slices.Contains(parsed, "--") {
			in.args = append(in.args, rest...)
			break
		}
		in.args, args = append(in.args, rest[0]), rest[1:]
	}

	chosen := commands[0]
	if len(in.args) > 0 {
		if in.args[0] == "help" {
			return command{}, flag.ErrHelp
		}
		if i := slices.IndexFunc(commands, func(c command) bool { return c.name == in.args[0] }); i > 0 {
			chosen, in.args = commands[i], in.args[1:]
		}
	}
	err := in.resolvePaths()
	if err == nil && chosen.name == "" && len(in.args) > 0 {
		err = in.checkBareWord(ctx, in.args[0])
	}
	if err != nil {
		return command{}, err
	}
	set.Visit(func(f *flag.Flag) {
		if !slices.Contains(chosen.flags, f.Name) {
			err = fmt.Errorf("%q has no flag -%s", strings.TrimSpace("abstainvet "+chosen.name), f.Name)
		}
	})
	return chosen, err
}

var bareWord = lazy.Regexp(`^[\w-]+$`)

// checkBareWord refuses a first argument that looks like a subcommand, and names no package either.
func (in *invocation) checkBareWord(ctx context.Context, word string) error {
	if !bareWord().MatchString(word) {
		return nil
	}
	found, err := in.goCommand().Find(ctx, []string{word})
	if unknown := err == nil && len(found) == 1 && found[0].Dir == ""; !unknown {
		return nil
	}
	names := []string{"help"}
	for _, c := range commands[1:] {
		names = append(names, c.name)
	}
	if info, err := os.Stat(in.absolute(word)); err == nil && info.IsDir() {
		return fmt.Errorf("unknown subcommand or package %q; did you mean %q?", word, "./"+word)
	}
	return fmt.Errorf("unknown subcommand or package %q%s", word, suggest.Hint(word, names))
}

// withHint adds the nearest flag to the flag package's error about an unknown one.
func withHint(err error, set *flag.FlagSet) error {
	unknown, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !ok {
		return err
	}
	var names []string
	set.VisitAll(func(f *flag.Flag) { names = append(names, "-"+f.Name) })
	return fmt.Errorf("unknown flag %s%s", unknown, suggest.Hint(unknown, names))
}

// resolvePaths makes the paths in flags absolute. As with the go command, -C applies first.
func (o *options) resolvePaths() (err error) {
	if o.dir, err = filepath.Abs(o.dir); err != nil {
		return err
	}
	if info, err := os.Stat(o.dir); err != nil {
		return fmt.Errorf("-C: %w", err)
	} else if !info.IsDir() {
		return errors.New("-C: " + o.dir + " is not a directory")
	}
	if o.noBaseline = o.baseline == "none"; o.noBaseline {
		o.baseline = ""
	}
	for _, path := range []*string{&o.config, &o.baseline, &o.committedMap} {
		if *path != "" {
			*path = o.absolute(*path)
		}
	}
	return nil
}

func (o *options) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(o.dir, path)
}
