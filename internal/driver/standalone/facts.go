package standalone

import (
	"cmp"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/types/objectpath"

	"github.com/abstainvet/abstainvet/internal/base/codec"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A fact is what an importer may know of an object, in a form that outlives its package's types.
type fact struct {
	Object  objectpath.Path
	Summary *summary.Summary
	Varies  bool // it may be different in another build
}

// facts describe the objects of one package.
type facts map[types.Object]fact

// numberFactTypes must come before anything else is encoded. gob numbers types in the order in which a process meets them,
// so the same facts could otherwise have another digest in the next run, which would check all their importers again.
var numberFactTypes = sync.OnceFunc(func() { _, _ = codec.Encode(new([]fact)) })

// encodeFacts encodes the facts of the objects that an importer can reach.
// Importers always read this form, so that they see the same with the cache as without.
func encodeFacts(checked report.Checked) ([]byte, error) {
	all := facts{}
	for obj, c := range checked.Result.Summaries {
		if c != nil {
			all[obj] = fact{Summary: c}
		}
	}
	for _, obj := range checked.Variants.Objects {
		all[obj] = fact{Summary: all[obj].Summary, Varies: true}
	}
	var list []fact
	var paths objectpath.Encoder
	for obj, f := range all {
		var err error
		if f.Object, err = paths.For(obj); err == nil {
			list = append(list, f)
		}
	}
	if len(list) == 0 {
		return nil, nil
	}
	slices.SortFunc(list, func(a, b fact) int { return cmp.Compare(a.Object, b.Object) })
	return codec.Encode(&list)
}

func decodeFacts(data []byte, pkg *types.Package) (facts, error) {
	if len(data) == 0 {
		return nil, nil
	}
	list, err := codec.Decode[[]fact](data)
	if err != nil {
		return nil, err
	}
	all := make(facts, len(*list))
	for _, f := range *list {
		obj, err := objectpath.Object(pkg, f.Object)
		if err != nil {
			return nil, err
		}
		all[obj] = f
	}
	return all, nil
}

// publish makes a package's facts known to its importers.
func (r *run) publish(n *node, pkg *typed) (*typed, error) {
	all, err := decodeFacts(n.facts, pkg.Package)
	r.facts.Store(pkg.Package, all)
	return pkg, err
}

// factOf returns what is known of a dependency's object.
func (r *run) factOf(obj types.Object) fact {
	if all, ok := r.facts.Load(obj.Pkg()); ok {
		return all.(facts)[obj]
	}
	return fact{}
}

func (r *run) imported(obj types.Object) *summary.Summary { return r.factOf(obj).Summary }

func (r *run) varies(obj types.Object) bool { return r.factOf(obj).Varies }
