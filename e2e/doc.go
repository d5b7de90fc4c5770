// Package e2e tests abstainvet from outside, with the real go vet, golangci-lint, staticcheck, git and pre-commit.
// It is a module of its own, so that users of the analyzer do not depend on those.
package e2e
