package standalone

import "runtime"

// inOrder calls visit for each package after its imports, on all cores, and finished after each visit, on the caller's goroutine.
//
// One worker for each core bounds the packages whose function bodies are in memory.
// A worker also keeps the deep stack that type checking needs, which a goroutine for each package would have to grow again.
func inOrder(nodes []*node, visit, finished func(*node)) {
	ready, visited := make(chan *node, len(nodes)), make(chan *node, len(nodes))
	defer close(ready)
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for n := range ready {
				visit(n)
				visited <- n
			}
		}()
	}

	importers, awaited := make(map[*node][]*node, len(nodes)), make(map[*node]int, len(nodes))
	for _, n := range nodes {
		for _, imported := range n.imports {
			importers[imported] = append(importers[imported], n)
		}
		if awaited[n] = len(n.imports); awaited[n] == 0 {
			ready <- n
		}
	}
	for range nodes {
		n := <-visited
		for _, importer := range importers[n] {
			if awaited[importer]--; awaited[importer] == 0 {
				ready <- importer
			}
		}
		finished(n)
	}
}
