package ssa_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// graph arranges the blocks that edges such as "a>b" join. It starts at a, and returns at z if there is one.
func graph(edges string) map[string]*ssa.Block {
	blocks := map[string]*ssa.Block{}
	block := func(name string) *ssa.Block {
		if blocks[name] == nil {
			blocks[name] = &ssa.Block{}
		}
		return blocks[name]
	}
	for edge := range strings.FieldsSeq(edges) {
		tail, head, _ := strings.Cut(edge, ">")
		from, to := block(tail), block(head)
		from.Succs = append(from.Succs, ssa.Edge{To: to, Slot: len(to.Preds)})
		to.Preds = append(to.Preds, from)
	}
	var f ssa.Func
	if exit := blocks["z"]; exit != nil {
		f.Return = &ssa.Value{Op: ssa.Return, Block: exit}
		exit.Instrs = []*ssa.Value{f.Return}
	}
	f.Arrange(blocks["a"])
	return blocks
}

// where spells the names of the blocks that pass a test.
func where(blocks map[string]*ssa.Block, test func(*ssa.Block) bool) string {
	var names strings.Builder
	for name := 'a'; name <= 'z'; name++ {
		if b := blocks[string(name)]; b != nil && test(b) {
			names.WriteRune(name)
		}
	}
	return names.String()
}

func ExampleBlock_Dominates() {
	g := graph("a>b a>c b>d c>e d>e e>z")
	for _, name := range []string{"a", "b", "c", "e"} {
		fmt.Println(name, "dominates", where(g, g[name].Dominates))
	}
	// Output:
	// a dominates abcdez
	// b dominates bd
	// c dominates c
	// e dominates ez
}

// Block p panics, which does not make c conditional.
func ExampleBlock_Postdominates() {
	g := graph("a>b a>z b>p b>c c>z")
	fmt.Println("c follows", where(g, g["c"].Postdominates))
	fmt.Println("z follows", where(g, g["z"].Postdominates))
	fmt.Println("returning:", where(g, (*ssa.Block).Returns))
	// Output:
	// c follows bc
	// z follows abcz
	// returning: abcz
}

func ExampleLoop() {
	g := graph("a>b b>c b>z c>d d>c c>e e>b")
	outer, inner := g["b"].Loop, g["c"].Loop
	fmt.Println("headers:", where(g, (*ssa.Block).IsHeader))
	fmt.Println("outer:", where(g, outer.Contains))
	fmt.Println("inner:", where(g, inner.Contains), inner.Parent == outer)
	// Output:
	// headers: bc
	// outer: bcde
	// inner: cd true
}

// A goto can enter a cycle at two places, and then neither dominates the other.
func TestCycleWithTwoEntriesIsNoLoop(t *testing.T) {
	g := graph("a>b a>c b>c c>b c>z")
	if headers := where(g, (*ssa.Block).IsHeader); headers != "" {
		t.Errorf("loops start at %s", headers)
	}
	if g["b"].Idom != g["a"] || g["c"].Idom != g["a"] {
		t.Error("the entry is not the immediate dominator of both")
	}
}

func TestEndlessLoopEndsAtItsHeader(t *testing.T) {
	g := graph("a>b b>c b>d c>e d>e e>b")
	if got := where(g, g["b"].Postdominates); got != "abcde" {
		t.Errorf("the header follows %s, want every block", got)
	}
}

func use(op ssa.Op, in *ssa.Block, args ...*ssa.Value) *ssa.Value {
	v := &ssa.Value{Op: op, Block: in, Args: args}
	for _, arg := range args {
		arg.Uses = append(arg.Uses, v)
	}
	return v
}

func ExampleValue_LiveIn() {
	g := graph("a>b b>c b>d c>e d>e e>b e>z")
	inLoop, merged, whole := use(ssa.Opaque, g["a"]), use(ssa.Opaque, g["b"]), use(ssa.Opaque, g["a"])
	use(ssa.Not, g["c"], inLoop)
	use(ssa.Phi, g["e"], use(ssa.Const, g["c"]), merged)
	use(ssa.Not, g["z"], use(ssa.Field, g["a"], whole))

	fmt.Println("used in one arm of the loop:", where(g, inLoop.LiveIn))
	fmt.Println("merged from the other arm:", where(g, merged.LiveIn))
	fmt.Println("with a field used after it:", where(g, whole.LiveIn))
	// Output:
	// used in one arm of the loop: bcde
	// merged from the other arm: d
	// with a field used after it: bcdez
}

func TestNextUse(t *testing.T) {
	g := graph("a>b b>c c>z")
	v := use(ssa.Opaque, g["a"])
	use(ssa.Not, g["c"], v)
	if got := v.NextUse(g["b"].Order); got != g["c"].Order {
		t.Errorf("from b it is next used in block %d, want c", got)
	}
	if got := v.NextUse(g["z"].Order); got != math.MaxInt {
		t.Errorf("from z it is next used in block %d, want none", got)
	}
}
