package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var errorType = types.Universe.Lookup("error").Type()

// callback runs an argument, which follows those before, ahead of the call, if the callee is known to call it, and returns its result.
func (b *builder) callback(site *ssa.Site, before []*ssa.Value, arg argument, node ast.Node) *ssa.Value {
	var signature *types.Signature
	if arg.literal != nil {
		signature = b.info.TypeOf(arg.literal).(*types.Signature)
	} else {
		signature, _ = core(arg.value.Type).(*types.Signature)
	}
	if signature == nil || b.mayBePredicate(signature) {
		return nil
	}
	param, _ := site.Param(len(before))
	use := site.Summary.Callback(param)
	if use == nil {
		// A function that takes an operation and returns an error, such as a transaction, runs it.
		if site.Summary.Has(summary.Inferred) || !returnsError(signature) || !returnsError(site.Signature) {
			return nil
		}
		use = &summary.Callback{}
	}
	if len(b.values) > inlineLimit {
		b.fn.Incomplete = true
		return nil
	}
	if site.Summary.Plays(summary.Carry) || site.Summary.Plays(summary.Combine) {
		return b.ifKnown(before, func() *ssa.Value { return b.invoke(signature, arg, before, false, node) }, node)
	}
	once := func() *ssa.Value { return b.invoke(signature, arg, nil, use.Many, node) }
	if use.Repeats && signature.Results().Len() > 0 {
		return b.retry(once, site, param, node)
	}
	if use.Many {
		return b.repeat(once, signature, node)
	}
	if site.Signature.Results().Len() > 0 {
		return once()
	}
	result := &variable{typ: signature.Results()}
	b.detached(func() { b.write(result, once()) })
	return b.read(result)
}

// mayBePredicate picks the callbacks that must stay values, for law 2 to judge.
func (b *builder) mayBePredicate(signature *types.Signature) bool {
	if signature.Results().Len() != 1 || !types.Identical(core(signature.Results().At(0).Type()), boolean) {
		return false
	}
	return signature.Params().Len() == 1 && b.know.Watches(signature.Params().At(0).Type())
}

func returnsError(signature *types.Signature) bool {
	n := signature.Results().Len()
	return n > 0 && types.Identical(signature.Results().At(n-1).Type(), errorType)
}

// invoke calls a function value on unknown arguments, or on the payloads of the outcomes.
func (b *builder) invoke(signature *types.Signature, fn argument, outcomes []*ssa.Value, item bool, node ast.Node) *ssa.Value {
	if fn.expr != nil {
		node = fn.expr
	}
	var params []*ssa.Value
	for param := range signature.Params().Variables() {
		v := b.emit(ssa.Opaque, param.Type(), node)
		v.Object, v.Name = param, &ast.Ident{Name: param.Name()}
		if item {
			v.Item = true
		}
		if len(params) < len(outcomes) {
			v.Args = []*ssa.Value{outcomes[len(params)]}
		}
		params = append(params, v)
	}
	var results []*ssa.Value
	if fn.literal != nil {
		results = b.inline(fn.literal, params)
		b.emit(ssa.Yield, signature.Results(), fn.literal, results...)
	} else {
		site := &ssa.Site{Signature: signature, Spread: signature.Variadic()}
		args := b.resolveValue(site, fn.value)
		b.retarget(site, node.Pos(), nil)
		for _, v := range params {
			args = append(args, argument{value: v})
		}
		results = b.split(b.call(site, args, node))
	}
	if item && !returnsError(signature) {
		b.emit(ssa.Gather, nil, node, results...)
	}
	return b.pack(results, signature.Results(), node)
}

// ifKnown runs a callback unless one of the outcomes abstains.
func (b *builder) ifKnown(outcomes []*ssa.Value, once func() *ssa.Value, node ast.Node) *ssa.Value {
	done := newBlock()
	for _, outcome := range outcomes {
		known := newBlock()
		b.branch(ssa.If, outcome, node, done, known)
		b.at = known
	}
	start := b.at
	value := once()
	result := &variable{typ: value.Type, defs: map[*ssa.Block]*ssa.Value{b.at: value}}
	for _, skip := range done.Preds {
		result.defs[skip] = b.zero(types.Typ[types.UntypedNil], nil)
		result.defs[skip].Block = start
	}
	b.fallInto(done)
	return b.read(result)
}

// retry runs a callback until the callee stops repeating it.
func (b *builder) retry(once func() *ssa.Value, site *ssa.Site, param int, node ast.Node) *ssa.Value {
	header, done := b.open(), newBlock()
	b.fallInto(header)
	result := once()
	results, from := b.split(result), b.at
	b.branch(ssa.Retry, results[len(results)-1], node, header, done)
	from.Last().Site, from.Last().Index = site, param
	if site.Summary.Callback(param).Polls {
		from.Last().Args = append(from.Last().Args, results[0])
	}
	b.seal(header)
	b.at = done
	return result
}

// repeat runs a callback for one item or more, until it fails.
func (b *builder) repeat(once func() *ssa.Value, signature *types.Signature, node ast.Node) *ssa.Value {
	header, done := b.open(), newBlock()
	b.fallInto(header)
	result := once()
	if returnsError(signature) {
		results, more := b.split(result), newBlock()
		b.branch(ssa.If, b.isNil(results[len(results)-1], node), node, more, done)
		b.at = more
	}
	link(b.at, header)
	b.jump(done)
	b.seal(header)
	b.at = done
	return result
}

func (b *builder) isNil(v *ssa.Value, node ast.Node) *ssa.Value {
	return b.binary(token.EQL, v, b.zero(types.Typ[types.UntypedNil], node), boolean, node)
}
