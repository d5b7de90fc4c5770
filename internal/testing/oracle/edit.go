package oracle

import (
	"regexp"
	"slices"
	"strconv"
)

// An Edit is a kind of change to a lawful program. It may or may not make the program dishonest.
type Edit string

const (
	negateTest     Edit = "negate a test"
	narrowTest     Edit = "narrow a test"
	testAnother    Edit = "test something else"
	dropGuard      Edit = "drop a guard"
	dropExit       Edit = "go on after the test"
	returnDefault  Edit = "return a default"
	assignDefault  Edit = "assign a default"
	askAnother     Edit = "ask a second source"
	countFailure   Edit = "count a failure"
	presenceAsData Edit = "return presence"
	carryAnother   Edit = "carry something else"
	flatten        Edit = "flatten an error"
	dropRecord     Edit = "drop a record"
	skipMember     Edit = "skip a member"
	forget         Edit = "overwrite an abstention"
	ignore         Edit = "ignore an abstention"
	useEarly       Edit = "use a payload early"
	launder        Edit = "get round the type"
	swallow        Edit = "swallow in a defer"
	fabricate      Edit = "answer for a timeout"
	resend         Edit = "send again"
	misreconcile   Edit = "ignore the reconciler"
)

// Edits lists every kind of edit.
var Edits = []Edit{
	negateTest, narrowTest, testAnother, dropGuard, dropExit, returnDefault, assignDefault, askAnother,
	countFailure, presenceAsData, carryAnother, flatten, dropRecord, skipMember, forget, ignore,
	useEarly, launder, swallow, fabricate, resend, misreconcile,
}

// A site is a piece of code that an edit can replace.
type site struct {
	code    string
	changes []change
}

type change struct {
	edit Edit
	code string
}

// to lists what the edit could put at a site.
func (e Edit) to(codes ...string) []change {
	var changes []change
	for _, code := range codes {
		changes = append(changes, change{e, code})
	}
	return changes
}

// only keeps changes that would compile, and stay clear of the linter's stated limits, if ok.
func only(ok bool, changes []change) []change {
	if !ok {
		return nil
	}
	return changes
}

var placeholder = regexp.MustCompile(`@\d+@`)

// site returns a placeholder that stands for the lawful code until an edit is chosen.
func (g *generator) site(lawful string, changes ...[]change) string {
	g.sites = append(g.sites, &site{lawful, slices.Concat(changes...)})
	return "@" + strconv.Itoa(len(g.sites)-1) + "@"
}

func (g *generator) siteOf(mark string) *site {
	index, _ := strconv.Atoi(mark[1 : len(mark)-1]) // placeholder matches digits only
	return g.sites[index]
}

func (g *generator) render(code string) string {
	return placeholder.ReplaceAllStringFunc(code, func(mark string) string { return g.render(g.siteOf(mark).code) })
}

// apply makes one change of a kind, and says whether the program has a place for it.
func (g *generator) apply(edit Edit) bool {
	var candidates []func()
	var search func(code string)
	search = func(code string) {
		for _, mark := range placeholder.FindAllString(code, -1) {
			s := g.siteOf(mark)
			for _, c := range s.changes {
				if c.edit == edit {
					candidates = append(candidates, func() { s.code = c.code })
				}
			}
			search(s.code)
		}
	}
	for _, decl := range slices.Concat(g.decls[:]...) {
		search(decl)
	}
	if len(candidates) == 0 {
		return false
	}
	pick(g, candidates...)()
	return true
}
