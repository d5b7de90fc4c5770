package output

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/driver/report"
)

// The escapes of a workflow command's message and of its properties.
var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func writeGitHub(out *bytes.Buffer, findings []report.Finding, opts Options) {
	root, source := repositoryRoot(opts.Dir), sources{}
	for _, f := range findings {
		at := f.Place.From(root)
		// The log shows only the message, so that has the place too.
		lines := []string{escape.Line(fmt.Sprintf("%s: %s (%s)", at, f.Message, f.Rule))}
		for _, step := range f.Trace {
			lines = append(lines, escape.Line(fmt.Sprintf("  %s: %s", step.Place.From(root), step.Note)))
		}
		fmt.Fprintf(out, "::error file=%s,line=%d,col=%d,title=%s::%s\n", escapeProperty.Replace(at.File), at.Line,
			source.column(f.Place), escapeProperty.Replace("abstainvet: "+string(f.Rule)), escapeMessage.Replace(strings.Join(lines, "\n")))
	}
	for _, cause := range opts.Errors {
		fmt.Fprintf(out, "::error title=abstainvet::%s\n", escapeMessage.Replace(cause))
	}
}

// repositoryRoot gives the root of the checkout that holds dir, or else dir.
// GitHub resolves annotations and SARIF from there, wherever the module is.
func repositoryRoot(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
			return root
		}
	}
	return dir
}
