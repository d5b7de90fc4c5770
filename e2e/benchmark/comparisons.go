//go:build unix

package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// In each comparison the first contender is the peer.
// The peers read test files, so "abstainvet -tests" is the one that does the same work.
var comparisons = map[string]func(*bench) error{
	"list": func(b *bench) error {
		list := contender{name: "go list -deps -test", args: []string{"go", "list", "-deps", "-test"}}
		return b.warmUpAndCompare("list", list, b.linters(b.emptyCache)[1:]...)
	},
	"cold": func(b *bench) error {
		if err := b.compile(); err != nil {
			return err
		}
		return b.compare("cold", b.linters(b.emptyCache)...)
	},
	"nilaway": func(b *bench) error {
		if err := b.compile(); err != nil {
			return err
		}
		nilaway := contender{name: "nilaway", args: []string{"nilaway"}, found: 3}
		return b.compare("cold", append([]contender{nilaway}, b.linters(b.emptyCache)[1:]...)...)
	},
	"warm": func(b *bench) error {
		linters := b.linters(b.lastCache)
		return b.warmUpAndCompare("warm", linters[0], linters[1:]...)
	},
	"edit": (*bench).compareEdit,
	"vet": func(b *bench) error {
		if err := b.compile(); err != nil {
			return err
		}
		return b.compare("vet", b.vetTool("idle"), b.vetTool("abstainvet"))
	},
}

// linters gives staticcheck and abstainvet, each run with the cache directory that cache gives for its name.
func (b *bench) linters(cache func(name string) (string, error)) []contender {
	abstainvet := filepath.Join(b.scratch, "abstainvet")
	linters := []contender{
		{name: "staticcheck", args: []string{"staticcheck"}},
		{name: "abstainvet -tests", args: []string{abstainvet, "-tests"}},
		{name: "abstainvet", args: []string{abstainvet}},
	}
	for i, linter := range linters {
		linters[i].found = 1
		linters[i].before = func() ([]string, error) {
			dir, err := cache(linter.name)
			return []string{"STATICCHECK_CACHE=" + dir, "ABSTAINVET_CACHE=" + dir}, err
		}
	}
	return linters
}

func (b *bench) lastCache(name string) (string, error) {
	return filepath.Join(b.scratch, "cache", name), nil
}

func (b *bench) emptyCache(name string) (string, error) {
	dir, _ := b.lastCache(name)
	return dir, os.RemoveAll(dir)
}

// compile makes Go's build cache equally warm for all.
func (b *bench) compile() error {
	_, err := b.measure(contender{name: "go list -export", args: []string{"go", "list", "-export", "-compiled", "-deps", "-test"}})
	return err
}

func (b *bench) warmUpAndCompare(title string, peer contender, rivals ...contender) error {
	all := slices.Insert(rivals, 0, peer)
	for _, c := range all {
		if _, err := b.measure(c); err != nil {
			return err
		}
	}
	return b.compare(title, all...)
}

// compareEdit changes the body of a function before each run. The function is in a file of its own,
// so that none of the user's is touched.
func (b *bench) compareEdit() (err error) {
	if b.edited == "" {
		return errors.New("the edit comparison needs -edit")
	}
	dir := filepath.Join(b.dir, b.edited)
	name, err := exec.Command("go", "list", "-C", dir, "-f", "{{.Name}}").Output()
	if err != nil {
		return fmt.Errorf("no package in %s: %w", dir, err)
	}
	file := filepath.Join(dir, "abstainvet_benchmark_edit.go")
	defer func() { err = errors.Join(err, os.Remove(file)) }()
	linters := b.linters(func(linter string) (string, error) {
		text := fmt.Appendf(nil, "package %s\nfunc BenchmarkEdit() string { return %q }\n", name, rand.Text())
		cache, _ := b.lastCache(linter)
		return cache, os.WriteFile(file, text, 0o666)
	})
	return b.warmUpAndCompare("edit", linters[0], linters[1:]...)
}

// vetTool runs go vet with a tool that it has never seen, so that it has no results to replay.
func (b *bench) vetTool(name string) contender {
	tool := filepath.Join(b.scratch, name+"-vet")
	return contender{name: "go vet, " + name, args: []string{"go", "vet", "-vettool=" + tool}, found: 1, before: func() ([]string, error) {
		program, err := os.ReadFile(filepath.Join(b.scratch, name))
		if err != nil {
			return nil, err
		}
		return nil, os.WriteFile(tool, append(program, rand.Text()...), 0o777)
	}}
}
