package zero

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A decoder is a call in a helper that fails if its caller hands it a request with a missing value.
type decoder struct {
	param int // that holds the request
	match event.Match
}

// decoding adds the faults of a call that decodes a request into a Go type which cannot hold a missing value, itself or in a helper.
// They need no run:
//
//	var route struct{ Stops []string `tfsdk:"stops"` }
//	resp.Diagnostics.Append(req.Config.Get(ctx, &route)...)
func (c *collector) decoding(call *ssa.Value) {
	if c.vetted || call.Site.Callee == nil {
		return
	}
	if has(call, preset.Decodes) && !readsOwnValue(call) && c.isPassedOn(call) {
		for _, d := range c.Index.PresetDecodings() {
			target := call.Site.Written - 1
			search := plainSearch{function: c.function, scope: d.Watch.Source, call: call}
			if plain := search.in(call.Args[target].Type, targetName(call, target), locateDecoded(call), target == 2); plain != "" {
				c.addDecoder(call, call.Args[0], event.Match{Instr: call, Cause: call, At: call.Node, Watch: d.Watch, Detail: plain})
			}
		}
	}
	for _, d := range c.program().decoders[call.Site.Callee] {
		if d.match.Caller = call; d.param < call.Site.Written && (c.failureOf(call) < 0 || c.isPassedOn(call)) {
			c.addDecoder(call, call.Args[d.param], d.match)
		}
	}
}

// addDecoder reports a match if what is decoded comes from the function's request, and leaves it to the callers if that is a parameter.
func (c *collector) addDecoder(call, decoded *ssa.Value, match event.Match) {
	scope := match.Watch.Source
	if c.comesFrom(scope, scope.Fields, decoded) {
		decodings := c.Index.PresetDecodings()
		m := decodings[slices.IndexFunc(decodings, func(d preset.Decoding) bool { return d.Watch == match.Watch })].Model
		s := &event.Source{Domain: event.Zero, Root: call, Model: m, State: len(m.States) - 1}
		domain.Locate(s)
		c.runs = append(c.runs, domain.Run{Source: s, Order: c.order, Solve: func(l event.Listener) { l.Raise(event.NoPath{}, match) }})
		return
	}
	param, decoders := withoutRef(decoded), c.program().decoders
	if param.Op == ssa.Field && param.Object == nil { // *config
		param = param.Args[0]
	}
	isListed := func(d decoder) bool { return d.match.At == match.At && d.match.Watch == match.Watch }
	if param.Op == ssa.Param && c.Self != nil && !slices.ContainsFunc(decoders[c.Self], isListed) {
		decoders[c.Self] = append(decoders[c.Self], decoder{param.Index, match})
	}
}

// readsOwnValue recognises GetAttribute(ctx, req.Path, …), whose value the function can test as req.ConfigValue.
func readsOwnValue(call *ssa.Value) bool {
	path := call.Args[2]
	return path.Op == ssa.Field && path.Object != nil && path.Object.Name() == preset.OwnPathField
}
