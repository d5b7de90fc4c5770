// Command singlechecker runs the public analyzer under the stock driver.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/abstainvet/abstainvet/analyzer"
)

func main() { singlechecker.Main(analyzer.Analyzer) }
