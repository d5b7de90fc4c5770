package directive

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// Prefix starts every directive.
const Prefix = "//abstain:"

// MaxLength is the most bytes that may follow [Prefix].
const MaxLength = 4096

// Kinds lists every kind.
var Kinds = []Kind{Allow, Boundary, Adverse, Forecloses, Effect, Reconciles, Idempotent, Unsent, Carries, Sentinel, Type}

// Parse reads the text after [Prefix], such as "allow compare the cutoff is advisory".
// A second "//" after a space starts a remark, which is ignored.
func Parse(text string) (Directive, error) {
	if len(text) > MaxLength {
		return Directive{}, fmt.Errorf("the directive is longer than %d bytes", MaxLength)
	}
	word, rest := cutWord(withoutRemark(text))
	d := Directive{Kind: Kind(word)}
	var err error
	switch d.Kind {
	case Allow:
		d.Rules, d.Reason, err = parseAllow(rest)
	case Boundary, Idempotent:
		if d.Reason = rest; !isReason(rest) {
			err = fmt.Errorf("%s needs a reason after it", d.Kind)
		}
	case Forecloses:
		d.Name, err = parseForecloses(rest)
	case Type:
		d.Name, d.Known, err = parseTest(rest)
	case Adverse, Effect, Reconciles, Unsent, Carries, Sentinel:
		d.Reason = rest
	default:
		err = fmt.Errorf("unknown directive %q%s", word, suggest.Hint(word, Kinds))
	}
	if err != nil {
		return Directive{}, err
	}
	return d, nil
}

// String gives the text that [Parse] reads.
func (d Directive) String() string {
	words := []string{string(d.Kind)}
	switch {
	case d.Kind == Allow:
		words = append(words, rule.Join(d.Rules))
	case d.Kind == Forecloses:
		words = append(words, d.Name)
	case d.Kind == Type && d.Known:
		words = append(words, "known="+d.Name)
	case d.Kind == Type:
		words = append(words, "unknown="+d.Name)
	}
	if d.Reason != "" {
		words = append(words, d.Reason)
	}
	return strings.Join(words, " ")
}

func parseAllow(text string) (rules []rule.Name, reason string, err error) {
	list, reason := cutWord(text)
	if list == "" {
		return nil, "", errors.New("allow needs a rule and a reason after it")
	}
	if strings.HasSuffix(list, ",") || strings.HasPrefix(reason, ",") {
		return nil, "", errors.New("allow takes its rules with commas between them and no spaces")
	}
	for word := range strings.SplitSeq(list, ",") {
		name, err := rule.Parse(word)
		if err != nil {
			return nil, "", fmt.Errorf("allow names an %w", err)
		}
		if !slices.Contains(rules, name) {
			rules = append(rules, name)
		}
	}
	if !isReason(reason) {
		return nil, "", fmt.Errorf("allow needs a reason after %s, and suppresses nothing without one", list)
	}
	return rules, reason, nil
}

func parseForecloses(text string) (string, error) {
	parts := strings.Split(text, ".")
	if len(parts) > 3 || slices.ContainsFunc(parts, func(part string) bool { return !token.IsIdentifier(part) }) {
		return "", errors.New("forecloses needs exactly one name after it, such as Reject, ledger.Reject or Gate.Reject")
	}
	return text, nil
}

func parseTest(text string) (name string, known bool, err error) {
	key, name, _ := strings.Cut(text, "=")
	if key != "known" && key != "unknown" || !token.IsIdentifier(name) {
		return "", false, errors.New("type needs known=Name or unknown=Name after it, naming a Boolean field or method")
	}
	return name, key == "known", nil
}

func isReason(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func withoutRemark(text string) string {
	for _, start := range []string{" //", "\t//"} {
		text, _, _ = strings.Cut(text, start)
	}
	return text
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
