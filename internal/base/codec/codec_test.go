package codec

import (
	"bytes"
	"reflect"
	"testing"
)

type tree struct {
	Name     string
	Children []*tree
}

func encode[T any](t *testing.T, value *T) []byte {
	t.Helper()
	data, err := Encode(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestValuesDecodeInAnyOrder(t *testing.T) {
	trees := []*tree{{Name: "root", Children: []*tree{{Name: "leaf"}}}, {}, {Name: "bare"}}
	var encoded [][]byte
	for _, tree := range trees {
		encoded = append(encoded, encode(t, tree))
		encode(t, &[]int{1}) // another type in between
	}
	for _, i := range []int{2, 0, 1, 0} {
		if got, err := Decode[tree](encoded[i]); err != nil || !reflect.DeepEqual(got, trees[i]) {
			t.Errorf("got %+v and %v, want %+v", got, err, trees[i])
		}
	}
}

func TestEncodingDoesNotDependOnEarlierValues(t *testing.T) {
	encoders.Clear()
	first := encode(t, &tree{Name: "same"})
	encode(t, &tree{Children: []*tree{{Name: "other"}}})
	if again := encode(t, &tree{Name: "same"}); !bytes.Equal(first, again) {
		t.Errorf("first %q, then %q", first, again)
	}
}

func TestShortDataFailsAndSpoilsNothing(t *testing.T) {
	data := encode(t, &tree{Name: "whole"})
	for size := range data {
		if got, err := Decode[tree](data[:size]); err == nil {
			t.Errorf("%d bytes gave %+v", size, got)
		}
		if got, err := Decode[tree](data); err != nil || got.Name != "whole" {
			t.Fatalf("after %d bytes: got %+v and %v", size, got, err)
		}
	}
}
