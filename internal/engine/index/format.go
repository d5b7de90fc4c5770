package index

import (
	"go/constant"
	"go/types"
	"strings"

	"honnef.co/go/tools/printf"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Verb is one verb of a format.
type Verb struct {
	Operand int // which of the operands it prints, from 0
	Offset  int // of its letter in the format
}

// Verbs lists the verbs of a format that are spelt with one of the letters.
func Verbs(format, letters string) []Verb {
	var verbs []Verb
	next := 0
	take := func(explicit int) int {
		if explicit > 0 {
			next = explicit - 1
		}
		next++
		return next - 1
	}
	// Verbs are parsed one by one, since fmt goes on after one that is malformed.
	for at := 0; ; {
		start := strings.IndexByte(format[at:], '%')
		if start < 0 {
			return verbs
		}
		verb, size, err := printf.ParseVerb(format[at+start:])
		at += start + max(size, 1)
		if err != nil {
			next++
			continue
		}
		for _, bound := range []printf.Argument{verb.Width, verb.Precision} {
			if star, ok := bound.(printf.Star); ok {
				take(star.Index)
			}
		}
		if verb.Letter == '%' {
			continue
		}
		if operand := take(verb.Value); strings.ContainsRune(letters, verb.Letter) {
			verbs = append(verbs, Verb{operand, at - 1})
		}
	}
}

// Wrapped returns the operands whose errors a call's result wraps: for fmt.Errorf and its like, those under %w.
func (x *Index) Wrapped(call *ssa.Value) []*ssa.Value {
	switch call.Callee().RoleOrNone() {
	case summary.Carry, summary.Combine, summary.Originate:
		return call.Args
	case summary.Errorf:
	default:
		return nil
	}
	format, operands := call.Args[0].Value(), call.Args[1:]
	if format == nil || call.Site.Spread {
		return operands
	}
	var wrapped []*ssa.Value
	for _, verb := range x.wrappingVerbs(constant.StringVal(format)) {
		if i := verb.Operand; i < len(operands) && (x.Kind(operands[i].Type) == Error || types.IsInterface(operands[i].Type)) {
			wrapped = append(wrapped, operands[i])
		}
	}
	return wrapped
}

// wrappingVerbs parses each format once, since every path of every run that meets the call asks for them.
func (x *Index) wrappingVerbs(format string) []Verb {
	verbs, ok := x.wrapping[format]
	if !ok {
		verbs = Verbs(format, "w")
		x.wrapping[format] = verbs
	}
	return verbs
}
