package failure

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// reaches judges a call that the failed run has come to, and says whether the path goes on. It ends at a finding, since one test mends the rest.
func (r *run) reaches(p *path, c *call) bool {
	if r.source.status != nil && !p.byStatus {
		return true
	}
	if c.forgets && r.mayForget(p) && slices.ContainsFunc(p.openings, func(o opening) bool { return r.spares(o, c).found }) {
		p.pending = c.Value
	}
	if len(c.accesses) == 0 || p.left {
		return true
	}
	return !r.deletes(p, c) && !r.overwrites(p, c)
}

func (r *run) mayForget(p *path) bool {
	return r.loss(preset.LostState) != nil && r.source.inquiry != summary.Decoding && !p.followed && !r.hasNoState()
}

func (f *function) hasNoState() bool {
	if f.Self != nil && outside.HasNoState(f.Self.Name()) {
		return true
	}
	return slices.ContainsFunc(f.Func.Params, func(param *ssa.Value) bool {
		named := index.Named(param.Type)
		return named != nil && named.Obj().Pkg() != nil && outside.HasNoState(named.Obj().Pkg().Name())
	})
}

// mayGuard says whether the source's answer can be what protects something from deletion. That a command failed is an answer in itself.
func (s *source) mayGuard() bool {
	return (s.inquiry == summary.Lookup || s.inquiry == summary.Request) && !s.assumesPresence()
}

// assumesPresence says whether the source is a helper such as fileExists that answers yes when it cannot tell.
func (s *source) assumesPresence() bool {
	return s.hides && index.IsBasic(s.Root.Type, types.IsBoolean) && s.start.Truth() == summary.True && outside.Membership.In(s.call.name)
}

func harmOf(because label.Set) preset.Harm {
	if because&absent != 0 {
		return preset.LostMember
	}
	return preset.LostInUse
}

// deletes reports a deletion that an answer could have stopped.
func (r *run) deletes(p *path, c *call) bool {
	isExcess := p.AnyHas(c.Written(), excess)
	if r.loss(preset.LostInUse) == nil || len(p.openings) == 0 && !isExcess || !r.source.mayGuard() || p.sized {
		return false
	}
	removed, ok := r.removal(c)
	if !ok || r.wasListed(removed) || namesNothing(p, c) || r.isRollback(c) || r.isRenaming(c) {
		return false
	}
	if isExcess {
		return r.destroy(fault{act: c.Value}, preset.LostListed)
	}
	for _, o := range slices.Backward(p.openings) {
		switch spared := r.spares(o, c); {
		case !spared.found:
		case spared.guard == nil:
			if spared.always && r.leadsStraightTo(o.Target(), c.Block) && r.takesErrorForAbsence(removed) && !r.isIncidental(p) && p.pending == nil {
				p.pending = c.Value
			}
		case r.asksIfDone(spared.guard):
			return false
		case c.Block.Loop != nil && o.because == absent:
			return r.destroy(fault{act: c.Value}, preset.LostMember)
		case !r.isIncidental(p):
			return r.destroy(fault{act: c.Value, refusal: spared.refusal}, preset.LostInUse)
		}
	}
	return false
}

// namesNothing says whether a deletion is told what to delete by the very result that is zero.
//
//	user, _ := users.Get(name)
//	users.Delete(user.ID)
func namesNothing(p *path, c *call) bool {
	_, keys := c.operands()
	return slices.ContainsFunc(keys, func(key *ssa.Value) bool {
		return p.Value(key).Is(zero) && index.Member(key.Type) == nil || p.Value(key).Is(zero) && index.IsText(key.Type)
	})
}

// isRollback says whether the function gives up straight after a deletion, which then only clears away its own work.
func (r *run) isRollback(c *call) bool {
	for b := c.Block; ; {
		next := 0
		if failing := r.failureEdge(b); failing >= 0 {
			next = 1 - failing
		} else if gaveUp := r.givesUp(b); gaveUp || len(b.Succs) != 1 {
			return gaveUp
		}
		if b.Succs[next].To.Order <= b.Order {
			return false
		}
		b = b.Succs[next].To
	}
}

// isRenaming says whether the function goes on to write to the place that it looked at. The check then guards that write.
//
//	if taken, _ := users.Get(newName); taken != nil {
//		return ErrTaken
//	}
//	users.Delete(oldName)
//	users.Save(User{Name: newName})
func (r *run) isRenaming(deletion *call) bool {
	places := r.places()
	writes := func(a access) bool {
		return a.Does == summary.Overwrites && slices.ContainsFunc(places, func(read summary.Place) bool { return len(read.Key) > 0 && r.samePlace(read, a) })
	}
	return slices.ContainsFunc(r.effects, func(c *call) bool {
		return c.ID > deletion.ID && slices.ContainsFunc(c.accesses, writes) && r.between(deletion.Block, c.Block).Has(deletion.Block.Order)
	})
}

// isIncidental says whether a deletion is a step in making or reading something.
// A check before it then guards that work, and what goes is the old version or a leftover.
func (r *run) isIncidental(p *path) bool {
	verb := outside.Unnamed
	if r.Self != nil {
		verb = outside.PurposeOf(r.Self.Name())
	}
	return verb == outside.Creates || verb == outside.Replaces || verb == outside.Looks || p.made && verb != outside.Deletes && verb != outside.Tidies
}

// wasListed says whether the deletion is of the very file or directory that could not be read.
func (r *run) wasListed(removed access) bool {
	if c := r.source.call; c != nil && !c.listed && outside.ListsDirectory.In(c.name) && len(removed.Place.Key) > 0 {
		_, keys := c.operands()
		return includes(r.terms(keys...), nil, removed.Place.Key) // disk.Glob(dir+"/*")
	}
	return removed.Place.Kind == summary.InFile && slices.ContainsFunc(r.places(), func(read summary.Place) bool { return r.samePlace(read, removed) })
}

// takesErrorForAbsence says whether a deletion that only the error leads to clears up after something that is thought to be gone.
// To delete the thing that could not be read is a decision about that thing.
//
//	if _, err := users.Get(ctx, session.User); err != nil {
//		sessions.Delete(ctx, session.ID)
//	}
func (r *run) takesErrorForAbsence(removed access) bool {
	return r.source.inquiry == summary.Lookup && r.source.call != nil && !r.asksIfDone(r.source.Root) && !r.hasBegunWork() &&
		!slices.ContainsFunc(r.places(), func(read summary.Place) bool { return r.samePlace(read, removed) })
}

// leadsStraightTo says whether nothing but another failure can keep one block from leading to another.
func (r *run) leadsStraightTo(from, to *ssa.Block) bool {
	for from != nil && from.Order < to.Order {
		switch failing := r.failureEdge(from); {
		case failing >= 0 && from.Succs[1-failing].To.Order > from.Order:
			from = from.Succs[1-failing].To
		case from.IsHeader() && from.Loop.Contains(to):
			return true
		default:
			from = from.Ipdom
		}
	}
	return from == to
}

// hasBegunWork says whether the function has made something before the source is called. A deletion on the error then undoes that.
func (r *run) hasBegunWork() bool {
	root := r.source.Root
	return slices.ContainsFunc(r.Func.Values[:root.ID], func(v *ssa.Value) bool {
		return r.calls[v] != nil && r.calls[v].makes() && v.Block.Dominates(root.Block)
	})
}

// asksIfDone says whether a guard only keeps the function from doing its work twice.
//
//	if revoked, _ := keys.IsRevoked(ctx, id); revoked {
//		return nil
//	}
func (r *run) asksIfDone(guard *ssa.Value) bool {
	return ssa.Any(guard.Inputs(func(v *ssa.Value) bool { return v == r.source.Root || v.Op == ssa.Phi }), func(v *ssa.Value) bool {
		names := namesOf(v)
		if c := r.calls[v]; c != nil {
			names = append(names, c.name)
		}
		if k := v.Value(); k != nil && k.Kind() == constant.String {
			names = append(names, constant.StringVal(k))
		}
		return slices.ContainsFunc(names, outside.Done.In)
	})
}

// overwrites reports a write to the place that could not be read. A path on which that place is put aside ends, with nothing lost.
func (r *run) overwrites(p *path, c *call) bool {
	if r.loss(preset.LostRecord) == nil || r.source.call == nil || r.source.inquiry == summary.Command || r.source.call.Verb == outside.Probes {
		return false
	}
	places := r.places()
	for _, a := range c.accesses {
		if a.Does == summary.Removes || a.Does == summary.Adds {
			continue
		}
		if !slices.ContainsFunc(places, func(read summary.Place) bool { return r.samePlace(read, a) }) || r.isTransient(c, a) {
			continue
		}
		switch {
		case a.Does == summary.SetsAside:
			return true
		case p.AnyHas(a.data, fallback):
		case (a.Random || slices.ContainsFunc(a.data, r.isRandom)) && r.wouldKeep(p, c) && !p.AnyHas(a.data, short):
			return r.destroy(fault{act: c.Value}, preset.LostSecret)
		case p.AnyHas(a.data, lost), r.wouldMerge(p, places):
			return r.destroy(fault{act: c.Value}, preset.LostRecord)
		}
	}
	return false
}

// wouldKeep says whether a run that had found a secret would have kept it: it skips the write, or writes what it found.
func (r *run) wouldKeep(p *path, c *call) bool {
	return p.AnyHas(c.Written(), lost) || slices.ContainsFunc(p.openings, func(o opening) bool { return r.spares(o, c).found })
}

// wouldMerge says whether the other side of an opening has a write of its own, of what was read.
//
//	if err != nil {
//		return store.Put(key, []string{item})
//	}
//	return store.Put(key, append(items, item))
func (r *run) wouldMerge(p *path, places []summary.Place) bool {
	merges := func(a access) bool {
		return a.Does == summary.Overwrites && slices.ContainsFunc(a.data, r.fromRead) &&
			slices.ContainsFunc(places, func(read summary.Place) bool { return r.samePlace(read, a) })
	}
	return slices.ContainsFunc(p.openings, func(o opening) bool {
		side := r.side(o.Edge)
		return !side.has(r.Block()) && slices.ContainsFunc(r.effects, func(c *call) bool { return side.has(c.Block) && slices.ContainsFunc(c.accesses, merges) })
	})
}

// exit judges what the function returns.
func (r *run) exit(p *path, ret *ssa.Value) {
	p.byStatus = p.byStatus || slices.ContainsFunc(ret.Args, func(result *ssa.Value) bool { return returnsStatus(p, result) })
	if r.source.status != nil && !p.byStatus || p.followed && p.pending == nil && r.source.call != nil {
		return
	}
	reports := slices.ContainsFunc(ret.Args, func(result *ssa.Value) bool {
		isError := r.Kind(result) == index.Error
		return isError && r.truthOf(p, result) == summary.True || !index.TypeIs(result.Type, outside.IsDiagnostics) && p.Value(result).Has(failed|detail)
	})
	switch {
	case p.pending != nil && !reports && r.isForgetting(p.pending):
		r.destroy(fault{act: p.pending}, preset.LostState)
	case p.pending != nil && !reports:
		r.destroy(fault{act: p.pending}, preset.LostInUse)
	case r.isNodeCheck() && r.source.call != nil && r.source.inquiry != summary.Decoding && saysNodeGone(p, ret):
		r.destroy(fault{act: ret}, preset.LostNode)
		return
	}
	r.noteReturn(p, ret)
}

func (r *run) isForgetting(act *ssa.Value) bool {
	return r.calls[act].forgets || slices.ContainsFunc(act.Callee().Failures().Given, func(h summary.Handling) bool { return h.Forgets })
}

func saysNodeGone(p *path, ret *ssa.Value) bool {
	exists, err := p.Value(ret.Args[0]), ret.Args[1]
	saysNo := exists.Is(caused) && exists.Truth() == summary.False && p.Truth(err) == summary.False
	return saysNo || p.Value(err).Wrapper() == outside.NodeGone
}

// A fault is an act, and the refusal that the failed run has passed on its way there, if any. Each has one finding.
// So the calls that lead to one check share a finding, and two checks before one deletion have one each.
type fault struct {
	act     *ssa.Value
	refusal *ssa.Block
}

func (f fault) is(g fault) bool {
	return f.act == g.act && (f.refusal == g.refusal || f.refusal == nil || g.refusal == nil)
}

// destroy tells the rules of an act, and returns true. A parameter's run leaves that to the function's callers.
func (r *run) destroy(at fault, harm preset.Harm) bool {
	s := r.source
	switch {
	case s.call == nil && harm == preset.LostState:
		r.handling.Forgets = true
	case s.call == nil:
		r.handling.Deletes = true
	case !slices.ContainsFunc(r.blamed, at.is) || harm == preset.LostNode:
		r.blamed = append(r.blamed, at)
		e := event.Destroy{Instr: at.act, Loss: r.loss(harm), Cause: r.cause()}
		if s.hides {
			e.Hidden = s.ending.Call
		}
		if r.Self != nil {
			e.Act = r.Self.Name()
		}
		r.listener.Raise(event.NoPath{}, e)
	}
	return true
}

func (r *run) cause() event.Cause {
	s, places := r.source, r.places()
	is := func(kind summary.PlaceKind) bool {
		return slices.ContainsFunc(places, func(place summary.Place) bool { return place.Kind == kind })
	}
	switch {
	case s.status != nil:
		return event.FailedStatus
	case s.call.Iterates:
		return event.FailedLoop
	case s.inquiry == summary.Decoding:
		return event.FailedText
	case is(summary.InFile):
		return event.FailedFile
	case is(summary.InTable) && s.call.listed:
		return event.FailedRow
	}
	return event.FailedCall
}
