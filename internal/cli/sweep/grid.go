// Package sweep runs a preset over a grid of parameter values and seeds.
package sweep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// MaxRuns is the size of the largest grid.
const MaxRuns = 100_000

// Axis is a parameter and the values that it takes.
type Axis struct {
	Name   string
	Values []string
}

// ParseAxis reads "NAME=A,B,C".
func ParseAxis(s string) (Axis, error) {
	name, list, _ := strings.Cut(s, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	for value := range strings.SplitSeq(list, ",") {
		value = strings.TrimSpace(value)
		if value == "" {
			return axis, fmt.Errorf("--vary %s: write it as NAME=A,B,C, such as --vary eta=7,8,9", s)
		} else if !slices.Contains(axis.Values, value) {
			axis.Values = append(axis.Values, value)
		}
	}
	return axis, nil
}

// ParseSeeds reads "1-5" or "1,3,10-12".
func ParseSeeds(s string) (seeds []uint64, err error) {
	for part := range strings.SplitSeq(s, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		low, badLow := strconv.ParseUint(strings.TrimSpace(from), 10, 63)
		high, badHigh := strconv.ParseUint(strings.TrimSpace(to), 10, 63)
		if badLow != nil || badHigh != nil || high < low {
			return nil, fmt.Errorf("--seeds %s: write a range or a list, such as 1-5 or 1,3,7", s)
		}
		if high-low+uint64(len(seeds)) >= MaxRuns {
			return nil, fmt.Errorf("--seeds %s is past the limit of %d runs", s, MaxRuns)
		}
		for seed := low; seed <= high; seed++ {
			seeds = append(seeds, seed)
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}

// Shard is part Index, from 1, of Count equal parts of a sweep.
type Shard struct{ Index, Count int }

// ParseShard reads "2/8".
func ParseShard(s string) (Shard, error) {
	index, count, _ := strings.Cut(s, "/")
	i, badIndex := strconv.Atoi(index)
	n, badCount := strconv.Atoi(count)
	if badIndex != nil || badCount != nil || i < 1 || i > n {
		return Shard{}, fmt.Errorf("--shard %s: write I/N with I from 1 to N, as for a Slurm --array=1-N", s)
	}
	return Shard{i, n}, nil
}

// Point is one combination of the axes' values.
type Point []sim.Setting

// Flags returns the point as it is given to run.
func (p Point) Flags() []string {
	var flags []string
	for _, setting := range p {
		flags = append(flags, "--set", setting.Name+"="+setting.Value)
	}
	return flags
}

// grid returns every combination, the last axis moving fastest.
func grid(axes []Axis, seeds int) ([]Point, error) {
	points := []Point{nil}
	for i, axis := range axes {
		if slices.ContainsFunc(axes[:i], func(a Axis) bool { return strings.EqualFold(a.Name, axis.Name) }) {
			return nil, fmt.Errorf("--vary %s is given twice: list all its values in one", axis.Name)
		}
		if len(points)*len(axis.Values)*seeds > MaxRuns {
			return nil, fmt.Errorf("the grid is past the limit of %d runs: vary fewer values", MaxRuns)
		}
		var wider []Point
		for _, point := range points {
			for _, value := range axis.Values {
				wider = append(wider, append(slices.Clip(point), sim.Setting{Name: axis.Name, Value: value, Origin: "--vary"}))
			}
		}
		points = wider
	}
	return points, nil
}
