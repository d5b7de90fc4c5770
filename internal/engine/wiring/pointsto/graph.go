package pointsto

import "slices"

// A node is a set of values that only grows. A nil node is always empty.
type node struct {
	values   []*Value
	index    map[*Value]bool // once it has more values than a search should go through
	sent     int             // how many of them its successors and watchers have had
	queued   bool
	succs    []*node
	watchers []func(*Value)

	// preds and owner only explain how a value got here.
	preds []*node
	owner *Instance
}

const searchLimit = 8

func (n *node) all() []*Value {
	if n == nil {
		return nil
	}
	return n.values
}

func (n *node) has(v *Value) bool {
	if n != nil && n.index != nil {
		return n.index[v]
	}
	return slices.Contains(n.all(), v)
}

type edge struct{ from, to *node }

// A graph moves values along its edges.
type graph struct {
	edges map[edge]bool
	queue []*node
	work  int // how many more values may be added before no function gets a further context
}

func (g *graph) add(n *node, v *Value) {
	if n == nil || n.has(v) {
		return
	}
	g.work--
	if n.values = append(n.values, v); n.index != nil {
		n.index[v] = true
	} else if len(n.values) > searchLimit {
		n.index = map[*Value]bool{}
		for _, v := range n.values {
			n.index[v] = true
		}
	}
	if !n.queued {
		n.queued, g.queue = true, append(g.queue, n)
	}
}

// connect lets every value of one node into another.
func (g *graph) connect(from, to *node) {
	if from == nil || to == nil || from == to || g.edges[edge{from, to}] {
		return
	}
	g.edges[edge{from, to}] = true
	from.succs, to.preds = append(from.succs, to), append(to.preds, from)
	for _, v := range from.values[:from.sent] {
		g.add(to, v)
	}
}

// watch calls see once for each value that the node has or gets.
func (g *graph) watch(n *node, see func(*Value)) {
	if n == nil {
		return
	}
	n.watchers = append(n.watchers, see)
	for _, v := range n.values[:n.sent] {
		see(v)
	}
}

// holding returns a new node with one value.
func (g *graph) holding(v *Value) *node {
	n := &node{}
	g.add(n, v)
	return n
}

func (g *graph) flow() {
	for len(g.queue) > 0 {
		n := g.queue[0]
		g.queue = g.queue[1:]
		for n.sent < len(n.values) {
			v := n.values[n.sent]
			n.sent++
			// A successor or watcher that is added meanwhile has had v already.
			succs, watchers := n.succs, n.watchers
			for _, succ := range succs {
				g.add(succ, v)
			}
			for _, see := range watchers {
				see(v)
			}
		}
		n.queued = false
	}
}

// lookup returns the node under a key, which it makes if there is none.
func lookup[K comparable](nodes map[K]*node, key K) *node {
	n := nodes[key]
	if n == nil {
		n = &node{}
		nodes[key] = n
	}
	return n
}
