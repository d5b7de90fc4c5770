package audit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// secrets says how to word each hidden property, and which marks on the interface method account for it.
var secrets = []struct {
	mark, accounted summary.Mark
	remedy          directive.Kind
	wording         string
}{
	{summary.Carries, summary.Carries, directive.Carries, "may return a carrying error"},
	{summary.Effect, summary.Effect | summary.Idempotent, directive.Effect, "is an effect"},
	{summary.Adverse, summary.Adverse, directive.Adverse, "is adverse"},
}

// blindSpots finds each interface method that lacks a mark which an implementation has.
func blindSpots(packages []Facts) []Entry {
	candidates := map[string][]MethodSet{} // by the ID of a method that has something to hide
	for _, facts := range packages {
		for _, set := range facts.Implementations {
			for _, m := range set {
				if m.Marks&hidden != 0 {
					candidates[m.ID] = append(candidates[m.ID], set)
				}
			}
		}
	}
	var entries []Entry
	for _, facts := range packages {
		for _, iface := range facts.Interfaces {
			for _, abstract := range iface {
				for _, concrete := range candidates[abstract.ID] {
					if abstract.Watched && concrete.implements(iface) {
						m, _ := concrete.find(abstract)
						entries = append(entries, hides(abstract, m)...)
					}
				}
			}
		}
	}
	return entries
}

func hides(abstract, concrete Method) []Entry {
	var entries []Entry
	for _, s := range secrets {
		if concrete.Marks&s.mark != 0 && abstract.Marks&s.accounted == 0 {
			reason := fmt.Sprintf("%s %s; mark the interface method %s%s", concrete.Name, s.wording, directive.Prefix, s.remedy)
			entries = append(entries, Entry{BlindSpot, abstract.Name, reason, abstract.Place})
		}
	}
	return entries
}

func (set MethodSet) implements(iface MethodSet) bool {
	return !slices.ContainsFunc(iface, func(abstract Method) bool {
		_, ok := set.find(abstract)
		return !ok
	})
}

func (set MethodSet) find(abstract Method) (Method, bool) {
	for _, m := range set {
		if m.ID == abstract.ID {
			return m, instanceOf(m.Signature, abstract.Signature) || instanceOf(abstract.Signature, m.Signature)
		}
	}
	return Method{}, false
}

func instanceOf(signature, generic string) bool {
	if !strings.Contains(generic, wildcard) {
		return signature == generic
	}
	matched, err := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(generic), wildcard, ".+")+"$", signature)
	return matched && err == nil
}
