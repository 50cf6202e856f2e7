// Bench times Synaptick beside its peers and prints each suite's table as Markdown. It installs nothing.
//
//	go run -C bench . [SUITE...] [--only REGEXP] [--seed N] [--count N] [--keep DIR]
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/bench/appbench"
	"github.com/synaptick/synaptick/bench/armbench"
	"github.com/synaptick/synaptick/bench/classbench"
	"github.com/synaptick/synaptick/bench/dynsynbench"
	"github.com/synaptick/synaptick/bench/hwbench"
	"github.com/synaptick/synaptick/bench/leabrabench"
	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/bench/mlpbench"
	"github.com/synaptick/synaptick/bench/releasebench"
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

// These suites take options, and write tables of their own.
var (
	release = &releasebench.Suite{Table: os.Stdout}
	neon    = &armbench.Suite{}
	survey  = &surveybench.Survey{Tables: os.Stdout}
)

// usual is what runs when no suite is named: the tables of docs/performance.md.
var usual = []suite{
	{"release", release.Run},
	{"mlp", mlpbench.Run},
	{"samact", samactbench.Run},
	{"dynsyn", dynsynbench.Run},
	{"dynsyn-network", dynsynbench.Networks},
	{"leabra", leabrabench.Run},
	{"snnfwt", snnfwtbench.Run},
	{"hardware", hwbench.Run},
	{"neon", neon.Run},
	{"survey", survey.Run},
}

// further suites run only by name.
var further = []suite{
	{"travel", travelbench.Run},
	{"breakpoints", travelbench.Breakpoints},
	{"reopened", travelbench.Reopened},
	{"keeping", travelbench.Keeping},
	{"app", appbench.Run},
	{"textures", appbench.Textures},
	{"growth", surveybench.Growth},
	{"commands", surveybench.Commands},
	{"lockstep", hwbench.Lockstep},
	{"mutants", hwbench.Mutants},
	{"leabra-presets", leabrabench.Study},
	{"class", classbench.Run},
}

func main() {
	only := pflag.String("only", "", "in release, neon and survey, measure only the rows that match this `REGEXP`")
	pflag.IntVar(&survey.Seed, "seed", 1, "draw the survey's cases from the seed `N`")
	pflag.IntVar(&survey.Count, "count", 200, "draw `N` cases")
	pflag.StringVar(&survey.Keep, "keep", "", "leave the survey's inputs in `DIR`, for repeating its commands")
	pflag.Parse()
	filter, badFilter := regexp.Compile(*only)
	chosen, badName := choose(pflag.Args())
	if err := errors.Join(badFilter, badName); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	release.Only = filter
	neon.Only = filter
	survey.Only = filter

	var failures []error
	for _, s := range chosen {
		fmt.Printf("\n### %s\n\n", s.name)
		start := time.Now()
		results, err := s.run(os.Stderr)
		if len(results) > 0 {
			measure.WriteTable(os.Stdout, results)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
		fmt.Fprintf(os.Stderr, "%s took %.0f s\n", s.name, time.Since(start).Seconds())
	}
	if err := errors.Join(append(failures, measure.Clean())...); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// choose returns the suites of these names, or the usual ones for none.
func choose(wanted []string) (chosen []suite, err error) {
	if len(wanted) == 0 {
		return usual, nil
	}
	suites := slices.Concat(usual, further)
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	for _, name := range wanted {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("there is no suite %q; choose from %v", name, names)
		}
		chosen = append(chosen, suites[i])
	}
	return chosen, nil
}
