// Package cache keeps results between runs. Entries are checksummed, any number of processes may share them,
// and what goes unused is deleted.
//
// An entry is one file. A store like the go command's has two, in 256 directories that it makes at the start,
// which was a twentieth of a first run on 100 packages.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/abstainvet/abstainvet/internal/base/codec"
)

// Variable is the environment variable that names the cache's directory, or is "off".
const Variable = "ABSTAINVET_CACHE"

// entries is the directory, in the cache's, that holds the entries.
const entries = "results"

// A Key is the hash of everything that a result depends on.
type Key [sha256.Size]byte

// A Cache stores values by key. A nil Cache stores nothing.
type Cache struct{ dir string }

// Open opens the user's cache. It returns nil if that is turned off.
func Open() (*Cache, error) {
	dir := os.Getenv(Variable)
	switch dir {
	case "off":
		return nil, nil
	case "":
		parent, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(parent, "abstainvet")
	}
	return OpenDir(dir)
}

// OpenDir opens the cache in dir, which it creates if need be.
func OpenDir(dir string) (*Cache, error) {
	if err := os.MkdirAll(filepath.Join(dir, entries), 0o777); err != nil {
		return nil, err
	}
	return &Cache{dir}, nil
}

func (c *Cache) path(key Key) string {
	return filepath.Join(c.dir, entries, hex.EncodeToString(key[:]))
}

// Get returns the value stored under key. An entry that is damaged, or is still being written, counts as missing.
func Get[T any](c *Cache, key Key) (*T, bool) {
	if c == nil {
		return nil, false
	}
	path := c.path(key)
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < sha256.Size {
		return nil, false
	}
	data := entry[sha256.Size:]
	if sum := sha256.Sum256(data); !bytes.HasPrefix(entry, sum[:]) {
		return nil, false
	}
	if isOlder(path, touchInterval) {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is deleted too soon
	}
	value, err := codec.Decode[T](data)
	return value, err == nil
}

// Put stores value under key. It fails only for a type that cannot be encoded:
// a full or read-only disk costs the next run some time and nothing else.
func Put[T any](c *Cache, key Key, value *T) error {
	if c == nil {
		return nil
	}
	data, err := codec.Encode(value)
	if err != nil {
		return fmt.Errorf("encoding a cache entry: %w", err)
	}
	sum := sha256.Sum256(data)
	_ = os.WriteFile(c.path(key), append(sum[:], data...), 0o666)
	return nil
}
