package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// refresh is how often progress is drawn. A run that is quicker shows none.
const refresh = 250 * time.Millisecond

// A progress keeps one line of a terminal up to date.
type progress struct {
	text    atomic.Value // a string
	stopped chan struct{}
	drawing sync.WaitGroup
}

// startProgress starts to draw on w, if that is a terminal.
func startProgress(w io.Writer) *progress {
	p := &progress{stopped: make(chan struct{})}
	p.set("starting")
	if isTerminal(w) {
		p.drawing.Go(func() { p.draw(w) })
	}
	return p
}

func (p *progress) set(text string) { p.text.Store(text) }

func (p *progress) checked(done, total int) {
	p.set(fmt.Sprintf("checked %d of %s", done, count(total, "package")))
}

// stop returns once the line is blank again.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

// draw pads with spaces, which every terminal understands.
func (p *progress) draw(w io.Writer) {
	width := 0
	for ticks := time.Tick(refresh); ; {
		select {
		case <-ticks:
			line := fmt.Sprint("abstainvet: ", p.text.Load())
			width = max(width, len(line))
			fmt.Fprintf(w, "\r%-*s", width, line)
		case <-p.stopped:
			if width > 0 {
				fmt.Fprintf(w, "\r%*s\r", width, "")
			}
			return
		}
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
