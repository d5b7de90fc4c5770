package standalone

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/objectpath"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// contracts describe the objects of one package.
type contracts = map[types.Object]*summary.Summary

// A fact is a contract in the form that outlives its package's types.
type fact struct {
	Object   objectpath.Path
	Contract *summary.Summary
}

// encodeContracts encodes the contracts of the objects that an importer can reach.
// Importers always read this form, so that they see the same with the cache as without.
func encodeContracts(all contracts) ([]byte, error) {
	var facts []fact
	var paths objectpath.Encoder
	for obj, c := range all {
		if path, err := paths.For(obj); err == nil && c != nil {
			facts = append(facts, fact{path, c})
		}
	}
	if len(facts) == 0 {
		return nil, nil
	}
	slices.SortFunc(facts, func(a, b fact) int { return cmp.Compare(a.Object, b.Object) })
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(facts)
	return data.Bytes(), err
}

func decodeContracts(data []byte, pkg *types.Package) (contracts, error) {
	if len(data) == 0 {
		return nil, nil
	}
	var facts []fact
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&facts); err != nil {
		return nil, err
	}
	all := make(contracts, len(facts))
	for _, f := range facts {
		obj, err := objectpath.Object(pkg, f.Object)
		if err != nil {
			return nil, err
		}
		all[obj] = f.Contract
	}
	return all, nil
}

// publish makes a package's contracts known to its importers.
func (r *run) publish(n *node, pkg *typed) (*typed, error) {
	all, err := decodeContracts(n.facts, pkg.Package)
	r.contracts.Store(pkg.Package, all)
	return pkg, err
}

// imported returns the contract of a dependency's object, or nil.
func (r *run) imported(obj types.Object) *summary.Summary {
	if all, ok := r.contracts.Load(obj.Pkg()); ok {
		return all.(contracts)[obj]
	}
	return nil
}
