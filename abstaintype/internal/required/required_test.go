package required_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/required"
)

type (
	item struct {
		Price int `json:"price"`
	}
	base struct {
		ID   string `json:"id"`
		Note string `json:"note"`
	}
	embeds struct {
		base
		Note string `json:"note,omitempty"`
	}
	Tree struct {
		*Tree
		Label    string
		Children []Tree `json:",omitempty"`
	}
	optional struct {
		Pointer *item
		Outcome abstaintype.Outcome[item]
		Empty   int `json:",omitempty"`
		Zero    int `json:",omitzero"`
		Skipped int `json:"-"`
		_       int
	}
	collections struct {
		List  []item
		ByKey map[string]item
	}
	opaque struct {
		At  time.Time
		Raw json.RawMessage
		Any any
	}
)

func TestMissing(t *testing.T) {
	for _, c := range []struct {
		into  any
		doc   string
		nulls required.Nulls
		want  string
	}{
		{into: item{}, doc: `{"price": 0}`},
		{into: item{}, doc: `{"PRICE": 1}`},
		{into: item{}, doc: `{"cost": 1}`, want: "price"},
		{into: item{}, doc: `{"price": null}`, want: "price"},
		{into: &item{}, doc: `{}`, want: "price"},
		{into: embeds{}, doc: `{}`, want: "id"},
		{into: Tree{}, doc: `{"label": "a", "children": [{}]}`, want: "Children.Label"},
		{into: optional{}, doc: `{}`},
		{into: optional{}, doc: `{"Pointer": null, "Outcome": null, "Empty": null}`},
		{into: optional{}, doc: `{"Pointer": {}, "Outcome": {}}`, want: "Outcome.price Pointer.price"},
		{into: optional{}, doc: `{"Outcome": ["$known", {}]}`, want: "Outcome.price"},
		{into: optional{}, doc: `{"Outcome": ["$abstention", {}]}`},
		{into: collections{}, doc: `{"List": [], "ByKey": {}}`},
		{into: collections{}, doc: `{"List": [{}, {}], "ByKey": {"a\nb": {}}}`, want: "ByKey.price List.price"},
		{into: collections{}, doc: `{"List": [null], "ByKey": {}}`, want: "List"},
		{into: collections{}, doc: `{"List": null, "ByKey": null}`, want: "ByKey List"},
		{into: collections{}, doc: `{"List": null, "ByKey": null}`, nulls: required.NullIsEmpty},
		{into: collections{}, doc: `{}`, nulls: required.NullIsEmpty, want: "ByKey List"},
		{into: struct{ Point [2]int }{}, doc: `{"Point": [1]}`, want: "Point"},
		{into: opaque{}, doc: `{"At": "2026-01-02T03:04:05Z", "Raw": null, "Any": null}`},
		{into: opaque{}, doc: `{"At": null}`, want: "Any At Raw"},
	} {
		var doc any
		if err := json.Unmarshal([]byte(c.doc), &doc); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(required.Missing(reflect.TypeOf(c.into), doc, c.nulls), " "); got != c.want {
			t.Errorf("%s as %T lacks %q, want %q", c.doc, c.into, got, c.want)
		}
	}
}
