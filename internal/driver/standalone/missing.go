package standalone

import (
	"fmt"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

var (
	// likelyModule matches the start of an import path that is likely to name its module.
	likelyModule = lazy.Regexp(`^((github\.com|gitlab\.com|bitbucket\.org|golang\.org)/[^/]+|[^/]+\.[^/]+)/[^/]+`)

	// particulars matches what the go command adds to the cause for each package.
	particulars = lazy.Regexp(`(?s)( \(imported by |; to add).*`)
)

// mergeMissing gives the packages of a missing module one error between them, so that it is said once.
// The go command repeats it for each package that is imported.
func mergeMissing(packages []*golist.Package) {
	type cause struct{ module, text string }
	groups := map[cause][]*golist.Package{}
	for _, p := range packages {
		if module := likelyModule().FindString(p.Path()); p.Error != nil && p.Dir == "" && module != "" && !inMainModule(p, packages) {
			text := particulars().ReplaceAllString(p.Error.Err, "")
			if !strings.Contains(text, p.Path()+"@") {
				text = strings.ReplaceAll(text, p.Path(), "")
			}
			groups[cause{module, text}] = append(groups[cause{module, text}], p)
		}
	}
	for cause, group := range groups {
		merged := *group[0].Error
		if !strings.Contains(merged.Err, cause.module) {
			merged.Err = group[0].Path() + ": " + merged.Err
		}
		if len(group) > 1 {
			merged.Err += fmt.Sprintf("\n%d of its packages are imported", len(group))
		}
		for _, p := range group {
			p.Error = &merged
		}
	}
}

func inMainModule(missing *golist.Package, packages []*golist.Package) bool {
	return slices.ContainsFunc(packages, func(p *golist.Package) bool {
		return p.Module != nil && p.Module.Main && strings.HasPrefix(missing.Path(), p.Module.Path+"/")
	})
}
