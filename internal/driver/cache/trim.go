package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// An entry's time of modification says when it was last used.
const (
	touchInterval = time.Hour // so that most runs write nothing
	trimInterval  = 24 * time.Hour
	lifetime      = 5 * 24 * time.Hour
)

// entryPattern matches only files that are named after a key, since the directory may hold others of the user's.
// Those of earlier releases match too.
var entryPattern = "*/" + strings.Repeat("[0-9a-f]", 2*len(Key{})) + "*"

// Trim deletes the entries that went unused for five days. It looks at most once a day.
// What it fails to delete is left for the next time.
func (c *Cache) Trim() {
	if c == nil {
		return
	}
	stamp := filepath.Join(c.dir, "trimmed")
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	names, _ := fs.Glob(os.DirFS(c.dir), entryPattern)
	for _, name := range names {
		if path := filepath.Join(c.dir, name); isOlder(path, lifetime) {
			_ = os.Remove(path)
		}
	}
	_ = os.WriteFile(stamp, []byte("abstainvet last looked for unused entries when this file was written.\n"), 0o666)
}

func isOlder(path string, age time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) > age
}
