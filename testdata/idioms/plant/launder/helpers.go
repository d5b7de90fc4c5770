package launder

import (
	"encoding/json"
	"reflect"
	"strconv"
)

func asInt(x any) int {
	if n, ok := x.(int); ok {
		return n
	}
	return 0
}

func decode[T any](b []byte) T { var v T; _ = json.Unmarshal(b, &v); return v }

func parse(t string) int { n, _ := strconv.Atoi(t); return n }

func convert[T any](x any) (v T) { b, _ := json.Marshal(x); _ = json.Unmarshal(b, &v); return }

func plain(b []byte) (n int) { _ = json.Unmarshal(b, &n); return }

func encode(x any) []byte { b, _ := json.Marshal(x); return b }

func field(x any) int64 { return reflect.ValueOf(x).Field(0).Int() }

func weight(x any) float64 {
	switch n := x.(type) {
	case float64:
		return n
	default:
		return 0.5
	}
}
