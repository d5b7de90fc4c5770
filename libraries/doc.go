// Package libraries tests the summaries of package library, and the presets, against the real modules.
// It is a module of its own so that the linter does not depend on them.
package libraries
