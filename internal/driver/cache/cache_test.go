package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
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

// age makes files look as if they were last used some days ago.
func age(t *testing.T, days int, files ...string) {
	t.Helper()
	used := time.Now().AddDate(0, 0, -days)
	for _, file := range files {
		if err := os.Chtimes(file, used, used); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTrimDeletesOnlyWhatWentUnused(t *testing.T) {
	for _, e := range []struct {
		days       int
		used, kept bool
	}{{days: 1, kept: true}, {days: 6}, {days: 6, used: true, kept: true}} {
		c, files := filled(t)
		if age(t, e.days, files...); e.used {
			holds(c)
		}
		if c.Trim(); holds(c) != e.kept {
			t.Errorf("%+v does not hold", e)
		}
	}
}

func TestTrimLooksOnceADay(t *testing.T) {
	c, files := filled(t)
	c.Trim()
	age(t, 6, files...)
	if c.Trim(); !isOlder(files[0], lifetime) {
		t.Error("it looked twice in a day")
	}
	age(t, 2, filepath.Join(c.dir, "trimmed"))
	if c.Trim(); holds(c) {
		t.Error("it did not look again after two days")
	}
}

func TestTrimTellsEntriesFromOtherFiles(t *testing.T) {
	ofEarlierRelease := "ab/" + strings.Repeat("ab", 32) + "-d"
	for name, kept := range map[string]bool{"notes/todo.txt": true, ofEarlierRelease: false} {
		c, _ := filled(t)
		path := filepath.Join(c.dir, name)
		if err := errors.Join(os.Mkdir(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
		age(t, 6, path)
		c.Trim()
		if _, err := os.Stat(path); (err == nil) != kept {
			t.Errorf("%s: kept is %t", name, !kept)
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
