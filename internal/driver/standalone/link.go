package standalone

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/link"
)

// linkState is what a package leaves for the link.
type linkState struct {
	key      cache.Key
	wiring   []byte
	indirect bool            // it has a dynamic call
	held     bool            // it or an import has one, so its types are kept
	checked  *report.Checked // its syntax, if that has been kept too
}

// keepLimit bounds the bytes of source whose syntax stays in memory for the link, which is some 40 times as large.
// The link reads any other package again if it has to.
const keepLimit = 4 << 20

func (r *run) extractWiring(n *node, checked report.Checked, e *entry) (err error) {
	unit := checked.Result.Wiring()
	if unit == nil {
		return nil
	}
	size := 0
	for _, file := range checked.Files {
		size += int(file.FileEnd - file.FileStart)
	}
	if n.indirect = unit.Indirect; n.mayBeReopened() && r.kept.Add(int64(size)) <= keepLimit {
		n.checked = &checked
	}
	e.Indirect = unit.Indirect
	e.Wiring, err = unit.Encode()
	return err
}

func (n *node) mayBeReopened() bool {
	return n.indirect || n.linked && slices.ContainsFunc(n.imports, func(m *node) bool { return m.held })
}

// holdForLink keeps the declarations of a package and of its imports, if the link is likely to ask for them.
func (r *run) holdForLink(n *node) {
	if n.held = n.mayBeReopened(); n.held {
		n.holders.Add(1)
	}
}

// program returns the packages to link: one variant of each, a root if there is one. It is nil if linking could change nothing.
func (r *run) program(nodes []*node) []*node {
	var members []*node
	at := map[string]int{}
	for _, n := range nodes {
		i, listed := at[n.Path()]
		switch {
		case n.wiring == nil || n.err != nil:
		case !listed:
			at[n.Path()], members = len(members), append(members, n)
		case n.root:
			members[i] = n
		}
	}
	barred, indirect := func(n *node) bool { return n.barred }, func(n *node) bool { return n.indirect }
	if !slices.ContainsFunc(members, barred) || !slices.ContainsFunc(members, indirect) && !r.Settings.Survey {
		return nil
	}
	return members
}

// A linkEntry is what linking a program gives, and what the cache keeps.
type linkEntry struct {
	Reports map[string]*report.Package // by path, where they may differ from those of the packages on their own
	Calls   wiring.Calls               // for a survey
}

// link replaces the reports that the wiring of the whole program changes.
func (r *run) link(ctx context.Context, nodes []*node) error {
	members := r.program(nodes)
	if members == nil || ctx.Err() != nil {
		return nil
	}
	h := sha256.New()
	for _, n := range members {
		fmt.Fprintf(h, "link %x %t\n", n.key, n.isThirdParty())
	}
	e, cached := cache.Get[linkEntry](r.Cache, sum(h))
	if !cached {
		var err error
		if e, err = r.relink(ctx, members); err != nil {
			return err
		}
		if err := cache.Put(r.Cache, sum(h), e); err != nil {
			return err
		}
	}
	for _, n := range members {
		if revised := e.Reports[n.Path()]; revised != nil {
			n.report = revised
		}
		if r.Settings.Survey {
			n.report.Follow(e.Calls)
		}
	}
	return nil
}

// relink links a program. The memos spare it the packages in which nothing has changed.
func (r *run) relink(ctx context.Context, nodes []*node) (e *linkEntry, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the wiring could not be analysed, because of a bug in abstainvet: %v", cause)
		}
	}()
	members := make([]report.Member, len(nodes))
	for i, n := range nodes {
		members[i].Open = func() (report.Checked, error) { return r.reopen(ctx, n) }
		if members[i].Unit, err = wiring.Decode(n.wiring); err != nil {
			return nil, err
		}
		members[i].Unit.ThirdParty = n.isThirdParty()
		if memo, ok := cache.Get[link.Memo](r.Cache, n.memoKey()); ok {
			members[i].Memo = *memo
		}
	}
	linked, err := report.Link(members, func(path string) (*engine.Package, error) { return r.dependency(ctx, nodes, path) }, r.Settings, link.Options{})
	if err != nil {
		return nil, err
	}
	e = &linkEntry{Reports: map[string]*report.Package{}}
	if r.Settings.Survey {
		e.Calls = linked.Calls()
	}
	for _, n := range nodes {
		if checked, ok := linked.Revised[n.Path()]; ok {
			e.Reports[n.Path()] = report.Resolve(checked, r.Settings)
		}
		if memo, ok := linked.Memos[n.Path()]; ok {
			if err := cache.Put(r.Cache, n.memoKey(), &memo); err != nil {
				return nil, err
			}
		}
	}
	return e, nil
}

func (n *node) isThirdParty() bool { return !n.root && !n.local() }

func (n *node) memoKey() cache.Key { return sha256.Sum256(fmt.Appendf(nil, "memo %x", n.key)) }

// reopen returns a package with its syntax.
func (r *run) reopen(ctx context.Context, n *node) (report.Checked, error) {
	if n.checked != nil {
		return *n.checked, nil
	}
	pkg, err := r.reload(ctx, n)
	if err != nil {
		return report.Checked{}, err
	}
	return r.checkTyped(ctx, n, pkg.Files, pkg.Types, pkg.Info), nil
}

// dependency returns an import of some member with its syntax, or nil if it is not read for its helpers.
func (r *run) dependency(ctx context.Context, members []*node, path string) (*engine.Package, error) {
	for _, member := range members {
		for _, n := range member.imports {
			if n.Path() != path || n.wiring != nil || len(n.CgoFiles) > 0 {
				continue
			}
			size := 0
			for _, file := range n.Sources() {
				if err := r.sources.read(ctx, file, func(text []byte) { size += len(text) }); err != nil || size > wiring.HelperLimit {
					return nil, err
				}
			}
			return r.reload(ctx, n)
		}
	}
	return nil, nil
}

// reload parses and type-checks a package with its function bodies.
func (r *run) reload(ctx context.Context, n *node) (*engine.Package, error) {
	paths, err := r.compiledFiles(ctx, n)
	if err != nil {
		return nil, err
	}
	files, err := r.parse(ctx, paths, func(text []byte) []byte { return text }, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	info := engine.NewInfo(files)
	pkg, err := r.typecheck(n, files, n.usedImports(files), types.Config{GoVersion: n.goVersion()}, info)
	if err != nil {
		return nil, err
	}
	return &engine.Package{Fset: r.fset, Files: files, Types: pkg.Package, Info: info, Imported: r.imported}, nil
}
