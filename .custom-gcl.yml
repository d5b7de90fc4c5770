# "golangci-lint custom" builds ./custom-gcl from this file. See docs/golangci-lint.md.
version: v2.15.0
plugins:
  - module: github.com/abstainvet/abstainvet
    import: github.com/abstainvet/abstainvet/analyzer/golangci
    path: .
