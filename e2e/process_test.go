//go:build unix

package e2e

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// onTerminal starts abstainvet on a terminal, of which it returns the other end.
func onTerminal(t *testing.T, env []string, args ...string) (*exec.Cmd, *os.File) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program("abstainvet"), args...)
	cmd.Dir = cases()
	cmd.Env = append(cmd.Environ(), "ABSTAINVET_CACHE=off", "GOWORK=off", "TERM=xterm", "NO_COLOR=")
	cmd.Env = append(cmd.Env, env...)
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = terminal.Close() })
	return cmd, terminal
}

func TestTerminalShowsSourceInColour(t *testing.T) {
	t.Parallel()
	for _, noColour := range []string{"", "1"} {
		cmd, terminal := onTerminal(t, []string{"NO_COLOR=" + noColour}, "./directive")
		shown, _ := io.ReadAll(terminal) // it ends with an error when the program does
		if status, _ := exitStatus(cmd.Wait()); status != 1 {
			t.Errorf("exit status %d", status)
		}
		text := string(shown)
		if !strings.Contains(text, "^^^") || strings.Contains(text, "\x1b[") != (noColour == "") {
			t.Errorf("with NO_COLOR=%q:\n%s", noColour, text)
		}
	}
}

func TestLongRunShowsProgressAndStopsOnCtrlC(t *testing.T) {
	t.Parallel()
	// Nothing writes to this pipe, so the run lasts until it is stopped.
	pipe := filepath.Join(t.TempDir(), "config.yaml")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	cmd, terminal := onTerminal(t, nil, "-config", pipe)
	if shown, err := bufio.NewReader(terminal).ReadString('g'); err != nil || shown != "\rabstainvet: listing" {
		t.Fatalf("the terminal shows %q (%v)", shown, err)
	}
	if _, err := terminal.WriteString("\x03"); err != nil {
		t.Fatal(err)
	}
	exit, ok := errors.AsType[*exec.ExitError](cmd.Wait())
	if !ok || exit.Sys().(syscall.WaitStatus).Signal() != syscall.SIGINT {
		t.Errorf("the run ended with %v, want an interrupt", exit)
	}
}

func TestCacheSurvivesKillsAndConcurrentRuns(t *testing.T) {
	t.Parallel()
	want := run(t, cases(), nil, program("abstainvet"))
	dir := t.TempDir()
	env := []string{"ABSTAINVET_CACHE=" + dir}

	// Each run is killed as soon as it has started to store something.
	for range 3 {
		before := countFiles(dir)
		cmd := exec.CommandContext(t.Context(), program("abstainvet"))
		cmd.Dir = cases()
		cmd.Env = append(cmd.Environ(), env...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan bool, 1)
		go func() { ended <- cmd.Wait() == nil }()
		for len(ended) == 0 && countFiles(dir) == before {
			time.Sleep(time.Millisecond)
		}
		_ = cmd.Process.Kill() // it may have finished
		<-ended
	}
	if countFiles(dir) == 0 {
		t.Fatal("nothing was cached")
	}

	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if got := run(t, cases(), env, program("abstainvet")); got != want {
				t.Errorf("got\n%v\nwant\n%v", got, want)
			}
		})
	}
	runs.Wait()
}

func countFiles(dir string) (n int) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			n++
		}
		return nil
	})
	return n
}

// The first run starts with a package that has no summaries, and the second with one that has. That must not change how they are encoded.
func TestAnEditInABodyRechecksOnlyItsPackage(t *testing.T) {
	t.Parallel()
	module, cache := t.TempDir(), t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(module, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module example.com/shop\n\ngo 1.26\n")
	write("row/row.go", "package row\nimport \"database/sql\"\nvar Score sql.NullInt64")
	write("app/app.go", "package app\nimport \"example.com/shop/risk\"\nvar Limit = risk.Limit()")
	var entries []int
	for _, limit := range []string{"600", "650"} {
		write("risk/risk.go", "package risk\nimport _ \"example.com/shop/row\"\nfunc Limit() int { return "+limit+" }")
		run(t, module, []string{"ABSTAINVET_CACHE=" + cache}, program("abstainvet"), "-presets=sql:strict", "./...")
		entries = append(entries, countFiles(cache))
	}
	if added := entries[1] - entries[0]; added != 1 {
		t.Errorf("the edit added %d entries to the cache, want 1", added)
	}
}
