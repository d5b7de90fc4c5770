// Package userfile reads and writes the files that users keep.
package userfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Read reads a file, but stops one byte past the limit, which is enough for a parser to refuse it.
// A link that leads nowhere is not taken for an absent file.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if target, notLink := os.Readlink(path); errors.Is(err, os.ErrNotExist) && notLink == nil {
		return nil, fmt.Errorf("%s is a link to %s, which does not exist", path, target)
	} else if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	return data, errors.Join(err, file.Close())
}

// Write replaces a file's contents, atomically where the system can. The file keeps its mode, and a link to it stays a link.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return maybe.WriteFile(path, data, 0o666)
}

// Same says whether two paths lead to one file or directory.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
