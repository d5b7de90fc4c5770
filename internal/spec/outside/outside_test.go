package outside_test

import (
	"testing"

	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

func TestVerbOf(t *testing.T) {
	for _, c := range []struct {
		name string
		verb outside.Verb
		noun string
	}{
		{"GetMenuByID", outside.Looks, "menu"},
		{"PutMenus", outside.Replaces, "menus"},
		{"VolumeRemove", outside.Deletes, "volume"},
		{"batchDeleteJWTKeys", outside.Deletes, "jwtkeys"},
		{"shouldDelete", outside.Looks, "delete"},
		{"Deleted", outside.Unnamed, "deleted"},
		{"_", outside.Unnamed, ""},
	} {
		if verb, noun := outside.VerbOf(c.name); verb != c.verb || noun != c.noun {
			t.Errorf("%s: %v %q, want %v %q", c.name, verb, noun, c.verb, c.noun)
		}
	}
}

func TestStatement(t *testing.T) {
	for text, want := range map[string]outside.Verb{
		"SELECT count(*)\nFROM books":                             outside.Looks,
		"\n\tdelete from `books` where id = ?":                    outside.Deletes,
		"DROP TABLE IF EXISTS books":                              outside.Deletes,
		"INSERT INTO books (id) VALUES (1)":                       outside.Creates,
		"INSERT INTO books (id) VALUES (1) ON CONFLICT DO UPDATE": outside.Replaces,
		"UPDATE books SET id = 1":                                 outside.Replaces,
		"delete the books":                                        outside.Unnamed,
	} {
		if verb, table := outside.Statement(text); verb != want || (table == "books") != (want != outside.Unnamed) {
			t.Errorf("%q: %v %q, want %v", text, verb, table, want)
		}
	}
}

// The driver skips a package on this test, so it must find every act. What else it finds costs only time.
func TestMentions(t *testing.T) {
	for _, c := range []struct {
		mention outside.Mention
		source  string
		want    bool
	}{
		{outside.Deleting, "os.RemoveAll(dir)", true},
		{outside.Deleting, "client.VolumeRemove(ctx)", true},
		{outside.Deleting, "remove := os.Remove", true},
		{outside.Deleting, "const q = `\n\tDELETE FROM books`", true},
		{outside.Deleting, `db.Exec("drop table " + name)`, true},
		{outside.Deleting, `http.NewRequest("DELETE", url, nil)`, true},
		{outside.Deleting, "http.NewRequest(http.MethodDelete, url, nil)", true},
		{outside.Deleting, "func (c cloud) InstanceExists(", true},
		{outside.Deleting, "delete(m, k); slices.DeleteFunc(s, f)", false},
		{outside.Deleting, "\t// os.Remove(file)", false},
		{outside.Deleting, `log.Print("delete failed", deleted)`, false},
		{outside.Forgetting, `d.SetId("")`, true},
		{outside.Forgetting, "resp.State.RemoveResource(ctx)", true},
		{outside.Forgetting, "pool.SetIdleTimeout(0)", false},
		{outside.Replacing, "os.Create(file)", true},
		{outside.Replacing, "store.Put(key, value)", true},
		{outside.Replacing, "strings.Replace(input, a, b, 1)", false},
	} {
		if got := c.mention.In([]byte(c.source)); got != c.want {
			t.Errorf("%q: %t, want %t", c.source, got, c.want)
		}
	}
}
