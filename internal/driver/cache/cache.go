// Package cache keeps results between runs, in a store like the go command's build cache:
// entries are checksummed, any number of processes may share it, and what goes unused is deleted.
package cache

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/cache"

	"github.com/abstainvet/abstainvet/internal/base/codec"
)

// Variable is the environment variable that names the cache's directory, or is "off".
const Variable = "ABSTAINVET_CACHE"

// A Key is the hash of everything that a result depends on.
type Key [sha256.Size]byte

// A Cache stores values by key. A nil Cache stores nothing.
type Cache struct{ store *cache.Cache }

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
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	store, err := cache.Open(dir)
	if err != nil {
		return nil, err
	}
	return &Cache{store}, nil
}

// Get returns the value stored under key. An entry that is damaged counts as missing.
func Get[T any](c *Cache, key Key) (*T, bool) {
	if c == nil {
		return nil, false
	}
	data, _, err := c.store.GetBytes(cache.ActionID(key))
	if err != nil {
		return nil, false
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
	_ = c.store.PutBytes(cache.ActionID(key), data)
	return nil
}

// Trim deletes the entries that went unused for five days. It looks at most once a day.
func (c *Cache) Trim() {
	if c != nil {
		_ = c.store.Trim() // the next run tries again
	}
}
