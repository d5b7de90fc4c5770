package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

type result struct{ Findings []string }

// filled returns a cache with one entry, and the files that hold it.
func filled(t *testing.T) (*Cache, []string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "not", "yet", "there")
	t.Setenv(Variable, dir)
	c, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	put(t, c)
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	if err != nil || len(files) == 0 || !holds(c) {
		t.Fatalf("nothing was stored in %s: %v", dir, err)
	}
	return c, files
}

func put(t *testing.T, c *Cache) {
	t.Helper()
	if err := Put(c, Key{1}, &result{[]string{"a fault"}}); err != nil {
		t.Fatal(err)
	}
}

func holds(c *Cache) bool {
	got, ok := Get[result](c, Key{1})
	return ok && len(got.Findings) == 1 && got.Findings[0] == "a fault"
}

func TestDamagedEntryIsAMissAndHeals(t *testing.T) {
	damages := map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"cut short": func(data []byte) []byte { return data[:len(data)/2] },
		"altered":   func(data []byte) []byte { data[len(data)/2]++; return data },
	}
	for name, damage := range damages {
		c, files := filled(t)
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err == nil {
				err = os.WriteFile(file, damage(data), 0o666)
			}
			if err != nil {
				t.Fatal(err)
			}
			if got, ok := Get[result](c, Key{1}); ok {
				t.Errorf("%s %s: got %v", name, file, got)
			}
			if put(t, c); !holds(c) {
				t.Errorf("%s %s: the entry was not stored again", name, file)
			}
		}
	}
}

func TestTrimDeletesOnlyWhatWentUnused(t *testing.T) {
	for days, kept := range map[int]bool{1: true, 6: false} {
		c, files := filled(t)
		used := time.Now().AddDate(0, 0, -days)
		for _, file := range files {
			if err := os.Chtimes(file, used, used); err != nil {
				t.Fatal(err)
			}
		}
		if c.Trim(); holds(c) != kept {
			t.Errorf("after %d days: kept is %t", days, !kept)
		}
	}
}

func TestOffStoresNothing(t *testing.T) {
	t.Setenv(Variable, "off")
	c, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	if put(t, c); holds(c) {
		t.Error("an entry was stored")
	}
}
