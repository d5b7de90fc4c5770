package ir_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/ir"
)

// graph arranges the blocks that edges such as "a>b" join. It starts at a, and returns at z if there is one.
func graph(edges string) map[string]*ir.Block {
	blocks := map[string]*ir.Block{}
	block := func(name string) *ir.Block {
		if blocks[name] == nil {
			blocks[name] = &ir.Block{}
		}
		return blocks[name]
	}
	for edge := range strings.FieldsSeq(edges) {
		tail, head, _ := strings.Cut(edge, ">")
		from, to := block(tail), block(head)
		from.Succs = append(from.Succs, ir.Edge{To: to, Slot: len(to.Preds)})
		to.Preds = append(to.Preds, from)
	}
	var f ir.Func
	if exit := blocks["z"]; exit != nil {
		f.Return = &ir.Value{Op: ir.Return, Block: exit}
		exit.Instrs = []*ir.Value{f.Return}
	}
	f.Arrange(blocks["a"])
	return blocks
}

// where spells the names of the blocks that pass a test.
func where(blocks map[string]*ir.Block, test func(*ir.Block) bool) string {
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
	fmt.Println("returning:", where(g, (*ir.Block).Returns))
	// Output:
	// c follows bc
	// z follows abcz
	// returning: abcz
}

func ExampleLoop() {
	g := graph("a>b b>c b>z c>d d>c c>e e>b")
	outer, inner := g["b"].Loop, g["c"].Loop
	fmt.Println("headers:", where(g, (*ir.Block).IsHeader))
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
	if headers := where(g, (*ir.Block).IsHeader); headers != "" {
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

func use(op ir.Op, in *ir.Block, args ...*ir.Value) *ir.Value {
	v := &ir.Value{Op: op, Block: in, Args: args}
	for _, arg := range args {
		arg.Uses = append(arg.Uses, v)
	}
	return v
}

func ExampleValue_LiveIn() {
	g := graph("a>b b>c b>d c>e d>e e>b e>z")
	inLoop, merged, whole := use(ir.Opaque, g["a"]), use(ir.Opaque, g["b"]), use(ir.Opaque, g["a"])
	use(ir.Not, g["c"], inLoop)
	use(ir.Phi, g["e"], use(ir.Const, g["c"]), merged)
	use(ir.Not, g["z"], use(ir.Field, g["a"], whole))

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
	v := use(ir.Opaque, g["a"])
	use(ir.Not, g["c"], v)
	if got := v.NextUse(g["b"].Order); got != g["c"].Order {
		t.Errorf("from b it is next used in block %d, want c", got)
	}
	if got := v.NextUse(g["z"].Order); got != math.MaxInt {
		t.Errorf("from z it is next used in block %d, want none", got)
	}
}
