// Package save writes a user's files.
package save

import (
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// File replaces a file's contents, atomically where the system can. The file keeps its mode, and a link to it stays a link.
func File(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return maybe.WriteFile(path, data, 0o666)
}
