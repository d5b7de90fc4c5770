package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
	"github.com/abstainvet/abstainvet/internal/base/userfile"
)

// FileName is the name of the configuration at a module's root.
const FileName = ".abstainvet.yaml"

var lookalike = lazy.Regexp(`(?i)^(\.abstainvet\.(json|toml)|\.?abstainvet\.ya?ml)$`)

// LooksLikeFile says whether a file of this name was likely meant as the configuration.
func LooksLikeFile(name string) bool { return lookalike().MatchString(name) }

// LoadDir reads the configuration at a module's root, and gives the defaults if there is none.
// A file that was meant to be the module's configuration and is not read, because of its name or place, is an error.
func LoadDir(root string) (*Settings, error) {
	if err := errors.Join(checkMisnamed(root), checkAbove(root)); err != nil {
		return nil, err
	}
	return ReloadDir(root)
}

// ReloadDir is [LoadDir] for a module that it has already accepted. It looks for no other file.
func ReloadDir(root string) (*Settings, error) {
	settings, err := Load(filepath.Join(root, FileName))
	if errors.Is(err, os.ErrNotExist) {
		return Config{}.Settings()
	}
	return settings, err
}

// checkMisnamed refuses a file such as .abstainvet.yml. One without the dot may be there for -config,
// so it is let be if the module has a configuration.
func checkMisnamed(root string) error {
	absent := !exists(root, FileName)
	entries, err := os.ReadDir(root)
	for _, entry := range entries {
		name := entry.Name()
		if name != FileName && LooksLikeFile(name) && (absent || name[0] == '.') && !userfile.Same(filepath.Join(root, name), filepath.Join(root, FileName)) {
			return fmt.Errorf("%s is not read; rename it to %s", filepath.Join(root, name), FileName)
		}
	}
	return err
}

// checkAbove refuses a configuration above a module, such as one beside go.work.
// The search ends at another module, to which the file would belong, and at the top of the repository.
func checkAbove(root string) error {
	for dir := root; !exists(dir, ".git") && dir != filepath.Dir(dir); {
		if dir = filepath.Dir(dir); exists(dir, "go.mod") {
			return nil
		}
		if err := CheckStray(root, dir); err != nil {
			return err
		}
	}
	return nil
}

// CheckStray refuses a configuration in dir, which is above or below the module at root.
func CheckStray(root, dir string) error {
	for _, name := range []string{FileName, ".abstainvet.yml"} {
		stray, own := filepath.Join(dir, name), filepath.Join(root, FileName)
		if exists(dir, name) && !userfile.Same(stray, own) {
			return fmt.Errorf("%s is not read, because it is not beside a go.mod; move it to %s, or make that a link to it", stray, own)
		}
	}
	return nil
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}
