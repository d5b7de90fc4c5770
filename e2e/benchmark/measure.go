//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A bench is the module under measurement.
type bench struct {
	dir      string
	patterns []string
	edited   string // a package's directory, relative to dir
	count    int
	scratch  string // holds the programs and their caches
	out      io.Writer
}

// A contender is a command line, to which the patterns are added.
type contender struct {
	name   string
	args   []string
	found  int                      // its exit status when it has findings
	before func() ([]string, error) // readies each run, and gives its environment
}

// A cost is that of a process and its children.
type cost struct {
	cpu, wall time.Duration
	memory    int64 // in bytes, of the largest process
}

const rowFormat = "%-6s %-22s %9s %9s %9s   %s\n"

// compare measures a peer and its rivals by turns, so that a change in the machine's load falls on all alike.
func (b *bench) compare(title string, contenders ...contender) error {
	costs := make([][]cost, len(contenders))
	for range b.count {
		for i, c := range contenders {
			measured, err := b.measure(c)
			if err != nil {
				return err
			}
			costs[i] = append(costs[i], measured)
		}
	}
	peer := least(costs[0])
	for i, c := range contenders {
		m, shares := least(costs[i]), ""
		if i > 0 {
			shares = fmt.Sprintf("%.3f CPU, %.3f wall, %.2f memory",
				m.cpu.Seconds()/peer.cpu.Seconds(), m.wall.Seconds()/peer.wall.Seconds(), float64(m.memory)/float64(peer.memory))
		}
		fmt.Fprintf(b.out, rowFormat, title, c.name,
			fmt.Sprintf("%.2f s", m.cpu.Seconds()), fmt.Sprintf("%.2f s", m.wall.Seconds()), fmt.Sprintf("%d MB", m.memory>>20), shares)
	}
	return nil
}

// least picks the run that other work on the machine disturbed least.
func least(costs []cost) cost {
	return slices.MinFunc(costs, func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) })
}

func (b *bench) measure(c contender) (cost, error) {
	cmd := exec.Command(c.args[0], slices.Concat(c.args[1:], b.patterns)...)
	cmd.Dir = b.dir
	if c.before != nil {
		env, err := c.before()
		if err != nil {
			return cost{}, err
		}
		cmd.Env = append(cmd.Environ(), env...)
	}
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall, state := time.Since(start), cmd.ProcessState
	if err != nil && (state == nil || state.ExitCode() != c.found) {
		return cost{}, fmt.Errorf("%s: %w\n%s", c.name, err, out[max(0, len(out)-2000):])
	}
	memory := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is narrower on some systems
	if runtime.GOOS != "darwin" {
		memory <<= 10
	}
	return cost{state.UserTime() + state.SystemTime(), wall, memory}, nil
}
