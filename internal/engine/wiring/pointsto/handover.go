package pointsto

import "github.com/abstainvet/abstainvet/internal/engine/wiring"

// A Handover is a call of a helper from a dependency, with what it is given.
type Handover struct {
	*Site

	// Given holds the functions that the helper is given or could call on what it is given, and those whose errors it is given.
	Given []Target

	// Carrying is set if it is given an error that is made from an abstention on the spot.
	Carrying bool
}

func (s *solver) handover(c *call) Handover {
	h := Handover{Site: c.site}
	seen := map[*Value]bool{}
	var visit func(*node)
	visit = func(n *node) {
		for _, v := range n.all() {
			if seen[v] {
				continue
			}
			seen[v], h.Carrying = true, h.Carrying || v.kind == carryingError
			if t := s.types[v.name]; t != nil {
				for _, method := range t.methods {
					h.Given = append(h.Given, s.targetsNamed(method.Func)...)
				}
			}
			switch v = v.content(); v.kind {
			case errorOf:
				h.Given = append(h.Given, v.site.Targets...)
			case function, method:
				h.Given = append(h.Given, s.targetsNamed(v.name)...)
				visit(v.receiver)
			case closure:
				h.Given = append(h.Given, calledBy(v.function.Instances)...)
			case collection:
				visit(&v.members.all)
			default:
			}
		}
	}
	for _, arg := range c.args {
		visit(arg)
	}
	return h
}

func (s *solver) targetsNamed(name wiring.Name) []Target {
	targets := []Target{{Name: name, Summary: s.foreign[name]}}
	if f := s.named[name]; f != nil {
		for _, in := range f.Instances {
			targets = append(targets, Target{Name: name, Instance: in})
		}
	}
	return targets
}

// calledBy returns what some literals call. One that is analysed in line has no summary to say so.
func calledBy(literals []*Instance) []Target {
	var targets []Target
	for _, in := range literals {
		for _, site := range in.Sites {
			targets = append(targets, site.Targets...)
		}
		targets = append(targets, calledBy(in.Inner)...)
	}
	return targets
}
