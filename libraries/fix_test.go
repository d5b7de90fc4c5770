package libraries

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// -fix sets IsError in a copy of the cases. Only the functions whose name starts with Left still have a finding.
func TestFixSetsIsError(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum", "mcp_fixes/fixes.go"} {
		text := strings.ReplaceAll(read(t, casesModule, name), "=> ../..", "=> "+filepath.ToSlash(root))
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(name)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	out, err := exec.Command(buildLinter(t), "-C", dir, "-presets=mcp", "-fix").CombinedOutput()
	fixed := read(t, dir, "fixes.go")
	if got, want := strings.Count(string(out), "(fabricate)"), strings.Count(fixed, "func Left"); got != want {
		t.Errorf("%d findings are left, want %d: %v\n%s", got, want, err, out)
	}
	for _, want := range []string{
		"return &mcp.CallToolResult{\n\t\t\tIsError: true,\n\t\t\tContent:",
		"return &mcp.CallToolResult{StructuredContent: report{err.Error()}, IsError: true}, nil",
		"return &mcp.CallToolResult{IsError: true}, report{err.Error()}, nil",
		`return mark3.NewToolResultError(fmt.Sprintf("dry: %v", err)), nil`,
		"failed := say(\"dry: \" + err.Error())\n\t\tfailed.IsError = true\n\t\treturn failed, nil",
	} {
		if !strings.Contains(fixed, want) {
			t.Errorf("the fixed file lacks %q", want)
		}
	}
}

func read(t *testing.T, dir, name string) string {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
