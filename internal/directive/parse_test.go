package directive_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var wellFormed = map[string]directive.Directive{
	"effect":                   {Kind: directive.Effect},
	"unsent  the dial failed ": {Kind: directive.Unsent, Reason: "the dial failed"},
	"boundary see https://example.com/gauges": {Kind: directive.Boundary, Reason: "see https://example.com/gauges"},
	"allow\tcompare,coerce agreed // remark":  {Kind: directive.Allow, Rules: []rule.Name{rule.Compare, rule.Coerce}, Reason: "agreed"},
	"allow unanalysed 生成された表":                 {Kind: directive.Allow, Rules: []rule.Name{rule.Unanalysed}, Reason: "生成された表"},
	"forecloses bank.Gate.Close":              {Kind: directive.Forecloses, Name: "bank.Gate.Close"},
	"type known=Valid":                        {Kind: directive.Type, Name: "Valid", Known: true},
	"type unknown=IsMissing":                  {Kind: directive.Type, Name: "IsMissing"},
}

func TestParse(t *testing.T) {
	for text, want := range wellFormed {
		if got, err := directive.Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"allow":                        "needs a rule and a reason",
		"allow compare":                "needs a reason",
		"allow compare --":             "needs a reason",
		"allow compare // remark":      "needs a reason",
		"allow compare, coerce why":    "no spaces",
		"allow comparison why":         `unknown rule "comparison"; the nearest is "compare"`,
		"boundary":                     "needs a reason",
		"idempotent":                   "needs a reason",
		"forecloses":                   "exactly one name",
		"forecloses Deny Freeze":       "exactly one name",
		"type Valid":                   "known=Name or unknown=Name",
		"type known=A unknown=B":       "known=Name or unknown=Name",
		"efect":                        `did you mean "effect"?`,
		strings.Repeat("effect ", 1e6): "longer than 4096 bytes",
	} {
		if _, err := directive.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range wellFormed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := directive.Parse(text)
		if err != nil {
			return
		}
		if again, err := directive.Parse(d.String()); err != nil || !reflect.DeepEqual(again, d) {
			t.Errorf("%q reads as %+v, but %q as %+v, %v", text, d, d.String(), again, err)
		}
	})
}
