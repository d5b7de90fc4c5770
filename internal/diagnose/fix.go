package diagnose

import "golang.org/x/tools/go/analysis"

func (d description) fix() *analysis.SuggestedFix { return nil }
