//go:build unix

// Benchmark runs abstainvet beside its peers, and prints their CPU time, wall time and peak memory.
//
// Usage, in the e2e directory:
//
//	go run ./benchmark [-only comparisons] [-count n] -dir directory [packages]
//	go run ./benchmark [-only comparisons] [-count n] -generate packages [-plain]
//	go run ./benchmark [-only comparisons] [-count n] -wired implementations
//
// staticcheck and nilaway must be on PATH for the comparisons that use them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("benchmark: ")
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	b := &bench{out: os.Stdout}
	flag.StringVar(&b.dir, "dir", "", "measure the module in this `directory`")
	flag.StringVar(&b.edited, "edit", "", "the `directory`, below -dir, of the package to which the edit comparison adds a file for a while")
	flag.IntVar(&b.count, "count", 5, "run each program this many times, and keep the run with the least CPU time")
	size := flag.Int("generate", 0, "measure a generated module of this many `packages`, all of which use Outcome")
	plain := flag.Bool("plain", false, "make the packages of -generate handle ordinary errors instead, and destroy nothing")
	wired := flag.Int("wired", 0, "measure a generated module in which this many `implementations` of one interface are behind a tenth as many decorators")
	only := flag.String("only", "list,cold,warm,vet", "the `comparisons` to make, of list, cold, nilaway, warm, edit and vet")
	flag.Parse()
	if generated := *size > 0 || *wired > 0; generated == (b.dir != "") || *size > 0 && *wired > 0 || b.count < 1 {
		return errors.New("give one of -dir, -generate and -wired, and a -count of at least 1")
	}
	if b.patterns = flag.Args(); len(b.patterns) == 0 {
		b.patterns = []string{"./..."}
	}
	var chosen []func(*bench) error
	for name := range strings.SplitSeq(*only, ",") {
		if comparisons[name] == nil {
			return fmt.Errorf("unknown comparison %q", name)
		}
		chosen = append(chosen, comparisons[name])
	}

	if b.scratch, err = os.MkdirTemp("", "abstainvet-benchmark"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if err := b.prepare(*size, *wired, *plain); err != nil {
		return err
	}
	fmt.Fprintf(b.out, rowFormat, "", "", "CPU", "wall", "memory", "as a share of the peer's")
	for _, compare := range chosen {
		if err := compare(b); err != nil {
			return err
		}
	}
	return nil
}

// prepare builds the programs, and generates a module if one of the sizes is positive.
func (b *bench) prepare(packages, implementations int, plain bool) error {
	project, err := filepath.Abs("..")
	if err != nil {
		return err
	}
	for dir, pattern := range map[string]string{project: "./cmd/abstainvet", ".": "./benchmark/idle"} {
		if out, err := exec.Command("go", "build", "-C", dir, "-o", b.scratch, pattern).CombinedOutput(); err != nil {
			return fmt.Errorf("building %s, which works only in the e2e directory: %w\n%s", pattern, err, out)
		}
	}
	if b.dir != "" {
		return nil
	}
	b.dir, b.edited = filepath.Join(b.scratch, "generated"), packageName(0)
	if packages > 0 {
		err = generate(b.dir, packages, plain)
	} else {
		err = generateWired(b.dir, implementations)
	}
	return errors.Join(err, writeGoMod(b.dir, filepath.Join(project, "abstaintype")))
}
