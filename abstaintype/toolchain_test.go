package abstaintype_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// checkRejected requires `go verb` to complain of exactly the lines marked "rejected".
func checkRejected(t *testing.T, verb, name string) {
	t.Helper()
	dir := "./testdata/misuse/" + name
	source, err := os.ReadFile(dir + "/" + name + ".go")
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("go", verb, dir).CombinedOutput()
	if err == nil {
		t.Fatalf("go %s accepts %s", verb, dir)
	}
	for i, line := range strings.Split(string(source), "\n") {
		reported := strings.Contains(string(out), fmt.Sprintf("%s.go:%d:", name, i+1))
		if reported != strings.Contains(line, "// rejected") {
			t.Errorf("reported = %t for %s\n%s", reported, line, out)
		}
	}
}

func TestTheCompilerRejectsConversions(t *testing.T) { checkRejected(t, "build", "convert") }

func TestVetReportsACopiedAbstention(t *testing.T) { checkRejected(t, "vet", "copy") }

func TestImportingThePackagePullsInNothingElse(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.Name}}{{end}}", ".").Output()
	equal(t, "error", err, nil)
	equal(t, "packages outside the standard library", strings.TrimSpace(string(out)), "abstaintype")
}
