package failure

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

// An access is what a call of this function does to a place, with the values that it writes there.
type access struct {
	summary.Access
	data []*ssa.Value
}

var changes = map[outside.Verb]summary.Change{
	outside.Deletes: summary.Removes, outside.Replaces: summary.Overwrites, outside.Creates: summary.Adds, outside.Moves: summary.SetsAside,
}

// accessesOf lists what a call changes outside: as its callee's body shows, or else as its name says.
func (f *function) accessesOf(c *call) []access {
	var all []access
	for _, a := range c.Callee().Failures().Accesses {
		translated := access{Access: a}
		if c.Verb == outside.Creates && a.Does == summary.Overwrites && a.Place.Kind == summary.InStore {
			translated.Does = summary.Adds // CreateUser may end in an upsert, once it has made sure that there is no such user
		}
		translated.Place = f.translate(a.Place, c)
		for i, arg := range c.Written() {
			if param, _ := c.Site.Param(i); a.From&summary.Param(param) != 0 {
				translated.data = append(translated.data, arg)
			}
		}
		all = append(all, translated)
	}
	if written, ok := f.writeThroughHandle(c); ok {
		return append(all, written)
	}
	does, acts := changes[c.Verb]
	if !acts || !c.Asks && !c.listed {
		return all
	}
	// A helper named Save may turn out only to insert or to append, and one named Remove to clear a cache.
	shown := func(a access) bool {
		return a.Does == summary.Adds || a.Place.Kind != summary.InStore && a.Does == does
	}
	if does == summary.Overwrites && slices.ContainsFunc(all, shown) || does == summary.Removes && c.read && (len(all) > 0 || c.onlyLooks()) {
		return all
	}
	named := access{Access: summary.Access{Does: does}}
	_, keys := c.operands()
	switch last := len(keys) - 1; {
	case does != summary.Overwrites:
	case c.File:
		named.data = c.Written()[c.PathArg+1:]
	case c.statement != outside.Unnamed:
		keys, named.data = nil, keys
	case last >= 0:
		for last > 0 && keys[last].Op == ssa.Const && !index.IsText(keys[last].Type) {
			last-- // a mode or a lifetime
		}
		keys, named.data = keys[:last], keys[last:]
	case c.Site.Method:
		named.data = c.Args[:1] // settings.Save()
	}
	named.Place = f.placeOf(c, keys)
	return append(all, named)
}

// writeThroughHandle recognises a write to a file that the function has opened, and perhaps emptied.
//
//	file, err := os.Create(path)
//	json.NewEncoder(file).Encode(settings)
func (f *function) writeThroughHandle(c *call) (access, bool) {
	if c.Site.Written < 2 || c.Callee().Plays(summary.Log) || c.Callee().Plays(summary.Errorf) || c.File {
		return access{}, false
	}
	for i, arg := range c.Written()[:2] {
		opened := f.openedBy(arg)
		if opened == nil {
			continue
		}
		written := access{Access: summary.Access{Does: summary.Overwrites}, data: slices.Delete(slices.Clone(c.Written()), i, i+1)}
		if opened.Temporary {
			written.Place = summary.Place{Kind: summary.InFile, Key: f.terms(opened.Result(0))}
			return written, true
		}
		written.Place = f.placeOf(opened, nil)
		if opened.Site.Written > opened.PathArg+1 && outside.KeepsContent(identifiers(opened.Site.Exprs[opened.PathArg+1])) {
			written.Does = summary.Adds
		}
		return written, true
	}
	return access{}, false
}

// openedBy returns the call that opened the file which v writes to, or nil.
func (f *function) openedBy(v *ssa.Value) *call {
	for index.IsPointer(v.Type) {
		called, result := objectOf(v).ResultOf()
		c := f.calls[called]
		switch {
		case c == nil || result != 0:
			return nil
		case c.Opens, c.Temporary:
			return c
		case c.Site.Written == 0 || c.Site.Method:
			return nil
		}
		v = c.Args[0]
	}
	return nil
}

func identifiers(e ast.Expr) []string {
	var names []string
	if e == nil {
		return nil
	}
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok {
			names = append(names, id.Name)
		}
	}
	return names
}

// followRenames sends a write to where its file ends up. Such a rename puts nothing aside.
//
//	os.WriteFile(path+".new", data, 0o600)
//	os.Rename(path+".new", path)
func (f *function) followRenames() {
	for _, rename := range f.effects {
		if rename.Verb != outside.Moves || !rename.File || rename.Site.Written < rename.PathArg+2 {
			continue
		}
		from, to := f.terms(rename.Args[rename.PathArg]), f.terms(rename.Args[rename.PathArg+1])
		for _, c := range f.effects {
			for i, a := range c.accesses {
				if a.data != nil && c.ID < rename.ID && slices.Equal(a.Place.Key, from) {
					c.accesses[i].Does, c.accesses[i].Place.Key, rename.accesses = summary.Overwrites, to, nil
				}
			}
		}
	}
}

// isTransient says whether an access is to a cache, a temporary file or a lock, by any name that the call has.
func (f *function) isTransient(c *call, a access) bool {
	names := []string{c.name, a.Place.Noun}
	if callee := c.Site.Callee; callee != nil && callee.Pkg() != nil && callee.Pkg() != f.Index.Package {
		names = append(names, callee.Pkg().Name())
	}
	for _, term := range slices.Concat(a.Place.Store, a.Place.Key) {
		if names = append(names, term.Name); term.Param >= 0 && term.Param < len(f.Func.Params) {
			names = append(names, namesOf(f.Func.Params[term.Param])...)
		}
	}
	for _, link := range c.chain {
		if link.Site.Method {
			names = append(names, namesOf(link.Args[0])...)
		}
	}
	if c.File && a.Does == summary.Removes || c.File && slices.Equal(a.Place.Key, f.terms(c.Args[c.PathArg])) {
		names = append(names, identifiers(c.Site.Exprs[c.PathArg])...)
	}
	return slices.ContainsFunc(names, outside.Transient.In)
}

// namesOf gives the names of a value and of its type.
func namesOf(v *ssa.Value) []string {
	var names []string
	if v.Object != nil {
		names = append(names, v.Object.Name())
	}
	if id, ok := v.Name.(*ast.Ident); ok {
		names = append(names, id.Name)
	}
	if named := index.Named(v.Type); named != nil {
		names = append(names, named.Obj().Name())
	}
	return names
}

// isOwn says whether a deletion is of something that the function itself makes, before it or afterwards.
func (f *function) isOwn(c *call, removed access) bool {
	isTemporary := func(v *ssa.Value) bool { return f.calls[v] != nil && f.calls[v].Temporary }
	if slices.ContainsFunc(c.Written(), func(arg *ssa.Value) bool { return ssa.Any(arg.Inputs(nil), isTemporary) }) {
		return true
	}
	return slices.ContainsFunc(f.effects, func(other *call) bool {
		return slices.ContainsFunc(other.accesses, func(a access) bool {
			makes := a.Does == summary.Adds || a.Does == summary.Overwrites && a.Place.Kind == summary.InFile
			return makes && other != c && isSameThing(a.Place, removed.Place)
		})
	})
}

func isSameThing(a, b summary.Place) bool {
	return a.Kind == b.Kind && outside.SameNoun(a.Noun, b.Noun) && slices.Equal(a.Store, b.Store) && len(b.Key) > 0 && includes(a.Key, nil, b.Key)
}

// removal returns the call's deletion of something that lasts and that was there before, if it has one.
func (f *function) removal(c *call) (access, bool) {
	for _, a := range c.accesses {
		if a.Does == summary.Removes && !f.isTransient(c, a) && !f.isOwn(c, a) {
			return a, true
		}
	}
	return access{}, false
}

// isRandom says whether a value is made from a fresh secret.
func (f *function) isRandom(v *ssa.Value) bool {
	opaque := func(v *ssa.Value) bool {
		c := f.calls[v]
		return c != nil && (c.Asks && !c.Callee().Failures().Random || outside.Reproducible.In(c.spelling())) || f.Kind(v) == index.Error
	}
	return ssa.Any(v.Inputs(opaque), func(v *ssa.Value) bool {
		if opaque(v) {
			return false
		}
		// rand.Read(key) fills its argument.
		fills := func(use *ssa.Value) bool {
			return use.Op == ssa.Call && givesEntropy(use) || use.Op == ssa.Slice && slices.ContainsFunc(use.Uses, givesEntropy)
		}
		_, isArray := v.Type.Underlying().(*types.Array)
		return givesEntropy(v) || (v.Op == ssa.Make || v.Op == ssa.Slice || isArray) && slices.ContainsFunc(v.Uses, fills)
	})
}

func givesEntropy(v *ssa.Value) bool {
	if v.Op != ssa.Call {
		return false
	}
	return v.Callee().Failures().Random || v.Site.Callee != nil && outside.IsEntropy(v.Site.Callee) ||
		slices.ContainsFunc(v.Written(), func(arg *ssa.Value) bool { return arg.IsGlobal() && outside.IsEntropy(arg.Object) })
}
