package cache

import (
	"bytes"
	"crypto/sha256"
	"io"
	"os"
	"sync"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
)

// Executable returns the hash of the running program's file, so that no other build's results are used.
var Executable = sync.OnceValues(func() (Key, error) { return readExecutable(hashFile) })

// Build is like [Executable], but takes the build ID that the go command has put in the program, if there is one.
// That holds a hash of the file already. Making another would be a twentieth of a run that finds everything in the cache.
var Build = sync.OnceValues(func() (Key, error) { return readExecutable(hashBuildID) })

func readExecutable(hash func(io.Reader) (Key, error)) (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = file.Close() }()
	return hash(file)
}

func hashFile(file io.Reader) (Key, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, file)
	return Key(hash.Sum(nil)), err
}

// buildID matches the go command's ID in an ELF note, or at the start of the code in any other format.
// It does not match one that was set with -buildid, such as Bazel's "redacted".
var buildID = lazy.Regexp(`Go(?:\x00\x00| build ID: ")(?:[\w-]{20}/){3}[\w-]{20}`)

// headSize is how far into a program the go command itself looks for the ID.
const headSize = 32 << 10

func hashBuildID(file io.Reader) (Key, error) {
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err != nil {
		return Key{}, err
	}
	if id := buildID().Find(head); id != nil {
		return sha256.Sum256(id), nil
	}
	return hashFile(io.MultiReader(bytes.NewReader(head), file))
}
