package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	// A command starts with "$ ", and goes on after a backslash. Its output follows.
	exchange = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?:[^$\n].*)?\n)*)`)
	varying  = regexp.MustCompile(`\b202\d-\d\d-\d\dT[\d:]+Z|\b[0-9a-f]{64}\b|\b(\d+h)?(\d+m)?\d+s\b`)
	padding  = regexp.MustCompile(` {2,}`)
)

func steady(output string) string {
	return padding.ReplaceAllString(varying.ReplaceAllString(output, "…"), "  ")
}

// Each command of these pages is run in a shell, in order, and must print what the page shows.
func TestTheManualsCommands(t *testing.T) {
	for _, page := range []string{"runbook.md", "abstainctl.md"} {
		t.Run(page, func(t *testing.T) {
			onBoth(t, func(t *testing.T, f fixture) { runPage(t, page, f.afterABadNight(t)) })
		})
	}
}

func runPage(t *testing.T, page string, f fixture) {
	dir, path := t.TempDir(), installed(t)+string(filepath.ListSeparator)+os.Getenv("PATH")
	commands := 0
	for _, block := range consoleBlock.FindAllStringSubmatch(string(must(os.ReadFile("../../docs/"+page))), -1) {
		for _, e := range exchange.FindAllStringSubmatch(block[1], -1) {
			shell := exec.Command("sh", "-c", e[1])
			shell.Dir, shell.Env = dir, append(os.Environ(), "PATH="+path, databaseEnv+"="+f.name)
			if out, err := shell.CombinedOutput(); err != nil || steady(string(out)) != steady(e[2]) {
				t.Errorf("$ %s\n%s(%v), but the page shows\n%s", e[1], out, err, e[2])
			}
			if strings.HasPrefix(e[1], "abstainctl") {
				commands++
			}
		}
	}
	if commands < 5 {
		t.Errorf("found only %d commands", commands)
	}
}
