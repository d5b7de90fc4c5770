package main

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

func (a *app) lineageWhy() *cobra.Command {
	return command("why ENTRY", "Draw an entry's abstention down to the inputs that were missing", func(ctx context.Context, args []string) error {
		seq, err := strconv.ParseInt(args[0], 10, 64)
		if err != nil {
			return fmt.Errorf("%q is not the number of an entry: lineage search --abstention finds one by id", args[0])
		}
		return a.usingLog(ctx, readOnly, func(log *lineage.Log) error {
			r, err := log.Get(ctx, seq)
			if err != nil {
				return fmt.Errorf("entry %d: %w", seq, err)
			}
			return a.draw(r)
		})
	})
}

//abstain:boundary it shows the abstention to the operator
func (a *app) draw(r lineage.Record) error {
	if r.Abstention == nil {
		return fmt.Errorf("entry %d has no abstention", r.Seq)
	}
	if a.json {
		return a.printJSON(struct {
			Abstention *abstaintype.Abstention   `json:"abstention"`
			Origins    []*abstaintype.Abstention `json:"origins"`
		}{r.Abstention, r.Abstention.Origins()})
	}
	for n := range tree(r.Abstention) {
		note := ""
		if n.repeat {
			note = "  (as above)"
		} else if len(n.link.Causes()) == 0 {
			note = "  ← missing since " + cell(n.link.Time())
		}
		a.println("%s%s%s%s", n.indent, n.branch, describe(n.link), note)
	}
	return nil
}

// describe gives one record of a chain, without its causes.
//
//abstain:boundary it shows the abstention to the operator
func describe(link *abstaintype.Abstention) string {
	words := []string{string(link.Class())}
	for _, part := range [][2]string{{"at", link.Stage()}, {"without", link.Input()}, {"for", link.Subject()}} {
		if part[1] != "" {
			words = append(words, part[:]...)
		}
	}
	return strings.Join(words, " ")
}

// A node is one line of a drawing.
type node struct {
	link           *abstaintype.Abstention
	indent, branch string
	repeat         bool // a shared cause, which was drawn with its own causes before
}

// maxIndent, in bytes, keeps the drawing of a very deep chain from growing with the square of its depth.
const maxIndent = 120

var under = map[string]string{"├─ ": "│  ", "└─ ": "   "}

//abstain:boundary it walks a chain in order to show it
func tree(root *abstaintype.Abstention) iter.Seq[node] {
	return func(yield func(node) bool) {
		drawn := map[string]bool{} // IDs are unique within a chain that was decoded
		for stack := []node{{link: root}}; len(stack) > 0; {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			n.repeat, drawn[n.link.ID()] = drawn[n.link.ID()], true
			if !yield(n) {
				return
			}
			if n.repeat {
				continue
			}
			indent, branch := n.indent, "└─ "
			if len(indent) < maxIndent {
				indent += under[n.branch]
			}
			for _, cause := range slices.Backward(n.link.Causes()) {
				stack, branch = append(stack, node{link: cause, indent: indent, branch: branch}), "├─ "
			}
		}
	}
}

//abstain:boundary it selects entries by their abstentions
func inChain(root *abstaintype.Abstention, id string) bool {
	for n := range tree(root) {
		if n.link.ID() == id {
			return true
		}
	}
	return false
}
