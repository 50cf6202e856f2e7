// Bench times Synaptick beside its peers and prints the table of ratios. It installs nothing.
//
//	go run -C bench . [SUITE...]
package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/synaptick/synaptick/bench/appbench"
	"github.com/synaptick/synaptick/bench/classbench"
	"github.com/synaptick/synaptick/bench/dynsynbench"
	"github.com/synaptick/synaptick/bench/hwbench"
	"github.com/synaptick/synaptick/bench/leabrabench"
	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/bench/samactbench"
	"github.com/synaptick/synaptick/bench/snnfwtbench"
	"github.com/synaptick/synaptick/bench/surveybench"
	"github.com/synaptick/synaptick/bench/travelbench"
)

// suite is a set of comparisons. Its remarks, such as how far the two sides' results agree, go to out.
type suite struct {
	name string
	run  func(out io.Writer) ([]measure.Result, error)
}

var suites = []suite{
	{"samact", samactbench.Run},
	{"dynsyn", dynsynbench.Run},
	{"leabra", leabrabench.Run},
	{"leabra-presets", leabrabench.Study},
	{"snnfwt", snnfwtbench.Run},
	{"hardware", hwbench.Run},
	{"lockstep", hwbench.Lockstep},
	{"mutants", hwbench.Mutants},
	{"travel", travelbench.Run},
	{"keeping", travelbench.Keeping},
	{"growth", surveybench.Growth},
	{"commands", surveybench.Commands},
	{"app", appbench.Run},
	{"class", classbench.Run},
}

func main() {
	chosen := os.Args[1:]
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			fmt.Fprintf(os.Stderr, "there is no suite %q; choose from %v\n", name, names)
			os.Exit(2)
		}
	}
	var results []measure.Result
	status := 0
	for _, s := range suites {
		if len(chosen) > 0 && !slices.Contains(chosen, s.name) {
			continue
		}
		found, err := s.run(os.Stderr)
		results = append(results, found...)
		if err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", s.name, err)
			status = 1
		}
	}
	measure.WriteTable(os.Stdout, results)
	if err := measure.Clean(); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(status)
}
