package golist

import (
	"os"
	"path/filepath"
)

// ModuleRoot returns the nearest directory at or above dir that has a go.mod.
func ModuleRoot(dir string) (root string, ok bool) {
	for {
		if info, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && !info.IsDir() {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}
