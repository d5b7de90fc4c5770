package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/abstainvet/abstainvet/internal/rule"
)

func (in *invocation) explain(context.Context) (status, error) {
	if len(in.args) > 1 {
		return failed, errors.New("explain takes one rule")
	}
	page, err := rule.Explain(strings.Join(in.args, ""))
	if err == nil {
		_, err = fmt.Fprint(in.stdout, page)
	}
	return clean, err
}

func (in *invocation) version(context.Context) (status, error) {
	if len(in.args) > 0 {
		return failed, errors.New("version takes no arguments")
	}
	_, err := fmt.Fprintf(in.stdout, "abstainvet %s, built with %s for %s/%s\n", release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return clean, err
}

// release is the version that the go command stamped on the binary.
func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
