package link

import (
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/pointsto"
	"github.com/abstainvet/abstainvet/internal/finding"
)

// A job keeps the summary and the faults of one instance up to date.
type job struct {
	*pointsto.Instance
	group []*pointsto.Instance // it and the literals that are analysed with it

	summary *summary.Summary
	faults  []finding.Fault
	wired   bool // it has been analysed again

	dependents []*job
	queued     bool
	changes    int // of its summary
}

// The summary of a member of a cycle settles within a few changes. After more it is made to grow only, and after many more the link fails.
const (
	widenAfter = 8
	failAfter  = 256
)

// reports says whether the job's faults count. Those of a literal that is analysed with the function around it are that function's.
func (j *job) reports() bool { return j.Outer == nil || j.Func.IsPerCall() }

func (j *job) sites() []*pointsto.Site {
	if len(j.group) == 1 {
		return j.Sites
	}
	var sites []*pointsto.Site
	for _, in := range j.group {
		sites = append(sites, in.Sites...)
	}
	return sites
}

// settle analyses the instances, callees first, until their summaries stop changing.
func (l *linker) settle() {
	for _, in := range l.Program.Instances {
		if in.Outer == nil || in.Func.IsPerCall() {
			l.job(in)
		}
	}
	l.noteFills()
	for queue := slices.Clone(l.jobs); len(queue) > 0 && l.err == nil; queue = l.noteFills() {
		l.drain(queue)
	}
}

// noteFills takes from the summaries what they put in fields. It returns the jobs that read one of which more is now known.
func (l *linker) noteFills() []*job {
	grown := map[wiring.Name]bool{}
	for _, j := range l.jobs {
		if j.summary == nil {
			continue
		}
		for _, fill := range j.summary.Fills {
			switch name := wiring.Name(fill.Field); {
			case fill.Payload == summary.NoPayload && !l.filled[name]:
				l.filled[name], grown[name] = true, true
			case fill.Payload != summary.NoPayload && !slices.Contains(l.payloads[name], fill.Payload):
				l.payloads[name], grown[name] = append(l.payloads[name], fill.Payload), true
			}
		}
	}
	reads := func(in *pointsto.Instance) bool {
		return slices.ContainsFunc(in.Reads, func(read pointsto.Read) bool { return grown[read.Name] })
	}
	var readers []*job
	for _, j := range l.jobs {
		if slices.ContainsFunc(j.group, reads) {
			j.queued, readers = true, append(readers, j)
		}
	}
	return readers
}

// drain runs the jobs, and those that depend on one whose summary changes.
func (l *linker) drain(queue []*job) {
	for ; len(queue) > 0 && l.err == nil; queue = queue[1:] {
		j := queue[0]
		j.queued = false
		before := j.summary
		if l.run(j); j.changes >= widenAfter {
			j.summary = summary.Join(before, j.summary).WithFailuresOf(before)
		}
		if j.summary.Equal(before) {
			j.summary = before
			continue
		}
		if j.changes++; j.changes > failAfter {
			l.err = fmt.Errorf("%s could not be analysed with its wiring, because of a bug in abstainvet: its summary does not settle", j.Func.Title)
		}
		for _, dependent := range j.dependents {
			if !dependent.queued {
				dependent.queued, queue = true, append(queue, dependent)
			}
		}
	}
}

// job returns the job of an instance, and lists it after those that it depends on.
func (l *linker) job(in *pointsto.Instance) *job {
	if j := l.summaries[in]; j != nil {
		return j
	}
	j := &job{Instance: in, group: []*pointsto.Instance{in}, summary: in.Func.Summary, queued: true}
	l.summaries[in] = j
	for i := 0; i < len(j.group); i++ {
		j.group = append(j.group, j.group[i].Inner...)
	}
	sites := slices.Clip(j.sites())
	for _, member := range j.group {
		for _, read := range member.Reads {
			calls, _ := read.Origins()
			sites = append(sites, calls...)
		}
	}
	for _, site := range sites {
		for _, target := range site.Targets {
			if target.Instance == nil || target.Instance.Func.Pos == 0 {
				continue
			}
			if callee := l.job(target.Instance); len(callee.dependents) == 0 || callee.dependents[len(callee.dependents)-1] != j {
				callee.dependents = append(callee.dependents, j)
			}
		}
	}
	l.jobs = append(l.jobs, j)
	return j
}

// run analyses an instance with what is known so far.
func (l *linker) run(j *job) {
	j.faults, j.wired = nil, false
	unsummarised := j.Outer != nil && j.Func.Summary == nil && len(j.dependents) > 0
	if l.request(j, nil, false).IsEmpty() && !unsummarised {
		j.summary = j.Func.Summary
		return
	}
	variants := pointsto.Variants(j.group)
	if variants == nil {
		variants = []*pointsto.Variant{nil}
	}
	summaries := make([]*summary.Summary, len(variants))
	for i, variant := range variants {
		found := l.analyse(j, l.request(j, variant, false))
		summaries[i], j.faults = found.summary, append(j.faults, found.faults...)
	}
	j.summary, j.wired = summary.Join(summaries...), true
}
