package preset

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

func TestConcerns(t *testing.T) {
	const validator = `import v "` + terraformModule + `/schema/validator"; `
	for _, c := range []struct {
		preset, source string
		want           bool
	}{
		{"sql", `func f() { _ = row.Lag.Int64 + 1 }`, true},
		{"sql", `func f() { _ = n.V < 1 }`, true},
		{"sql", `func f() { _ = rows[i].Float64 * 2 }`, true},
		{"sql", `func f() { _ = lag().Int16 * 2 }`, true},
		{"sql", "func f() { _ = n. // why\r\n\tInt32 + 1 }", true},
		{"sql", "func f() { _ = n./* why */Byte + 1 }", true},
		{"sql", `import "time"; func f() { _ = row.time.Time.Before(now) }`, true},
		{"sql", `import "time"; func f(time T) { _ = time.Time.Before(now) }`, true}, // a parameter hides the import
		{"sql", `import "example.com/lag"; func f() { _ = lag.Int64 + 1 }`, true},    // the package may have another name
		{"sql", `import clock "time"; func f() { _ = time.Time.Before(now) }`, true}, // a variable of another file
		{"sql", `import . "time"; func f() { _ = time.Time.Before(Now()) }`, true},   // likewise
		{"sql", `var x = n.Int64`, true},                                             // at the end of the file
		{"sql", `import ("time"; "reflect"); var t time.Time; var k = reflect.Int64`, false},
		{"sql", `import meta "example.com/v1"; var t meta.Time`, false},
		{"sql", `func f() { _ = big.Int64() + n.Int64Value + n.Valid + Int64 }`, false},
		{"sql", `var s = "n.Int64 + 1" // n.Int64 + 1`, false},

		{"pgx", `import . "time"; func f() { _ = Since(row.At.Time) }`, true},
		{"pgx", `func f() { _ = row.At.Time.Before(now) }`, false},
		{"pgx", `import "time"; func f(t time.Time) { _ = time.Since(t) }`, false},

		{"protobuf", "func f() { t := m.At.\n\tAsTime(); _ = t.IsZero() }", true},
		{"protobuf", `func f() { _ = m.At.AsTime() }`, false},

		{"terraform", validator + `func f(req v.StringRequest) {}`, true},
		{"terraform", validator + `type request = v.Float32Request`, true},
		{"terraform", `func f(req ModifyPlanRequest) {}`, true},
		{"terraform", `func f(req resource.ValidateConfigRequest) {}`, true},
		{"terraform", `func f(req resource.CreateRequest) {}`, true},
		{"terraform", `var checks []validator.String; func f(req resource.ReadRequest, l UserListRequest) {}`, false},

		{"kubernetes", `func f() { if b.Health != buoy.Up { sink(b) } }`, true},
	} {
		for _, start := range []string{"", "\uFEFF// A comment.\r\n"} {
			source := []byte(start + "package p; " + c.source)
			if got := Concerns(source, Selection{c.preset: Default}); got != c.want {
				t.Errorf("%s: Concerns(%q) = %t, want %t", c.preset, source, got, c.want)
			}
			if Concerns(source, Selection{}) {
				t.Errorf("Concerns(%q) with no preset", source)
			}
		}
	}
}

// The driver skips a package on a hint's word, so a hint must fit every case that the engine reports.
func TestHintsFitTheLabelledCases(t *testing.T) {
	const dir = "../../../libraries/testdata"
	cases, err := labelled.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	// What a failed call leads to is found by Destroys, and may stand in an import.
	cases = slices.DeleteFunc(cases, func(c labelled.Case) bool {
		return slices.ContainsFunc([]string{"terraform_state", "deletion", "overwrite"}, func(dir string) bool { return strings.HasPrefix(c.File, dir) })
	})
	checked := map[string]bool{}
	for _, c := range cases {
		name, _, _ := strings.Cut(c.File, "_")
		// A preset about replies has no hint. The driver's own tests cover what it skips for one.
		if !c.Bad || !slices.ContainsFunc(presets, func(p preset) bool { return p.name == name && p.replies == nil }) {
			continue
		}
		file, err := os.ReadFile(filepath.Join(dir, c.File))
		if err != nil {
			t.Fatal(err)
		}
		alone := "package p\n" + strings.Join(strings.Split(string(file), "\n")[c.First-1:c.Last], "\n")
		if name == terraform.name {
			alone = string(file) // a fault in a helper needs a caller that has the request
		}
		if checked[name] = true; !Concerns([]byte(alone), Selection{name: Default}) {
			t.Errorf("%s: %s would be skipped", c.File, c.Name)
		}
	}
	if len(checked) != len(slices.DeleteFunc(slices.Clone(presets), func(p preset) bool { return p.types == nil })) {
		t.Errorf("only %v have cases", checked)
	}
}

func TestStrictKubernetesDoesNotBarEveryPackage(t *testing.T) {
	for path, want := range map[string]Level{"k8s.io/api/core/v1": Strict, "example.com/buoy": Default} {
		if got := Declares(path, Selection{"kubernetes": Strict}); got != want {
			t.Errorf("Declares(%q) = %d, want %d", path, got, want)
		}
	}
}
