// Package surveybench looks for slow corners of the whole program: random cases, every command, and inputs of ten times the size.
package surveybench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/synaptick/synaptick/bench/measure"
)

// tolerated is how many times its neighbours' cost a case may have.
const tolerated = 3

// Survey draws random cases, and sets what each costs for a unit of work beside what its neighbours do.
//
// A case's neighbours are two plain runs of the same family: the same model, data and shape, with no further setting,
// breakpoint or edit, through `run`. Their sizes are the powers of two on either side of the case's.
type Survey struct {
	Seed, Count int
	Only        *regexp.Regexp // keeps the cases whose description it matches
	Keep        string         // a folder in which the inputs stay, so that the printed commands can be repeated
	Tables      io.Writer      // takes the findings, as Markdown
}

// finding is what a case cost.
type finding struct {
	job
	cost       cost
	neighbours float64 // their seconds for each unit
}

func (f finding) each() float64  { return f.cost.cpu / f.units() }
func (f finding) ratio() float64 { return f.each() / f.neighbours }

// Run prints each case to out as it is measured. A case that fails is reported, and the rest go on.
func (s *Survey) Run(out io.Writer) ([]measure.Result, error) {
	lab, err := s.newLab()
	if err != nil {
		return nil, err
	}
	var findings []finding
	var failures []error
	for _, j := range draw(uint64(s.Seed), s.Count) {
		if !s.Only.MatchString(j.String()) {
			continue
		}
		f, err := lab.examine(j)
		if err != nil {
			failures = append(failures, fmt.Errorf("%v: %w", j, err))
			continue
		}
		fmt.Fprintf(out, "%5.1fx %8s %v\n", f.ratio(), measure.Duration(f.cost.cpu), j)
		findings = append(findings, f)
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(b.ratio(), a.ratio()) })
	s.writeFamilies(findings)
	s.writeWorst(findings, lab)
	return nil, errors.Join(failures...)
}

// lab runs jobs, and remembers the neighbours that they share.
type lab struct {
	program, folder string
	plain           map[string]float64
}

func (s *Survey) newLab() (*lab, error) {
	program, err := measure.Current()
	if err != nil {
		return nil, err
	}
	folder, err := measure.Scratch()
	if err == nil && s.Keep != "" {
		folder, err = filepath.Abs(s.Keep)
	}
	if err != nil {
		return nil, err
	}
	return &lab{program, folder, map[string]float64{}}, os.MkdirAll(folder, 0o777)
}

func (l *lab) examine(j job) (finding, error) {
	lower := 1 << (bits.Len(uint(j.size)) - 1)
	below, err := l.neighbour(j, lower)
	if err != nil {
		return finding{}, err
	}
	above, err := l.neighbour(j, 2*lower)
	if err != nil {
		return finding{}, err
	}
	// The cost at the case's own size is read off the line between the two, on logarithmic axes.
	f := finding{job: j, neighbours: below * math.Pow(above/below, math.Log2(float64(j.size)/float64(lower)))}
	if f.cost, err = l.cost(j); err != nil {
		return f, err
	}
	if f.ratio() > tolerated && f.ratio() < 2*tolerated { // near enough to the line for a disturbance to have crossed it
		again, err := l.cost(j)
		f.cost.cpu = min(f.cost.cpu, again.cpu)
		return f, err
	}
	return f, nil
}

// neighbour returns the seconds for each unit of a plain run that is shaped like j.
func (l *lab) neighbour(j job, size int) (float64, error) {
	plain := j.plain(size)
	if _, known := l.plain[plain.String()]; !known {
		cost, err := l.cost(plain)
		if err != nil {
			return 0, fmt.Errorf("its neighbour %v: %w", plain, err)
		}
		l.plain[plain.String()] = cost.cpu / plain.units()
	}
	return l.plain[plain.String()], nil
}

func (l *lab) cost(j job) (cost, error) {
	if err := j.writeData(l.folder); err != nil {
		return cost{}, err
	}
	return j.way.measure(l, j)
}

func (s *Survey) writeFamilies(worstFirst []finding) {
	var rows [][]string
	for _, family := range families {
		var costs, ratios []float64
		for _, f := range worstFirst {
			if f.family.name == family.name {
				costs = append(costs, f.each())
				ratios = append(ratios, f.ratio())
			}
		}
		if costs != nil {
			rows = append(rows, []string{
				family.name, fmt.Sprint(len(costs)), measure.Duration(measure.Median(costs)) + " a " + family.unit,
				measure.Times(measure.Median(ratios)), measure.Times(ratios[0]),
			})
		}
	}
	measure.WriteMarkdown(s.Tables, []string{"Family", "Cases", "Median cost", "Beside the neighbours: median", "Worst"}, rows)
}

func (s *Survey) writeWorst(worstFirst []finding, l *lab) {
	var rows [][]string
	for _, f := range worstFirst {
		if f.ratio() <= tolerated {
			break
		}
		ratio := measure.Times(f.ratio())
		if f.cost.stopped {
			ratio = "over " + ratio
		}
		each := measure.Duration(f.each()) + " a " + f.family.unit
		rows = append(rows, []string{fmt.Sprint(f.number), ratio, each, f.way.name, f.changes(), "`" + f.way.show(l, f.job) + "`"})
	}
	fmt.Fprintf(s.Tables, "\nWith seed %d, %d of %d cases cost over %d times their neighbours.\n",
		s.Seed, len(rows), len(worstFirst), tolerated)
	if rows != nil {
		fmt.Fprintln(s.Tables)
		measure.WriteMarkdown(s.Tables, []string{"Case", "Beside the neighbours", "Cost", "Through", "Differs in", "Command"}, rows)
	}
}
