// Package releasebench measures the work on which the released program was slow, in that program and in this one.
package releasebench

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
)

// Suite writes a table of its own, since a row may be a cost, a speed or a time.
type Suite struct {
	Only  *regexp.Regexp // keeps the rows whose work it matches
	Table io.Writer
}

// row takes the same reading of both programs, and holds this one's to an aim.
type row struct {
	work string
	read func(program string) (reading, error)
	aim  aim
}

// reading is the seconds of the work, and of what it is compared with in the same program, if anything.
type reading struct {
	work, base times
	remark     string
}

// times are CPU seconds. Stepping is 0 where it cannot be told apart.
type times struct{ whole, stepping float64 }

// aim words and judges one kind of time: the whole command's, or the stepping's.
type aim struct {
	text         string
	cells        func(released, now figure) (string, string)
	met          func(released, now figure) bool
	steppingOnly bool
}

type figure struct{ work, base float64 }

func (f figure) ratio() float64 { return f.work / f.base }

func (r reading) whole() figure    { return figure{r.work.whole, r.base.whole} }
func (r reading) stepping() figure { return figure{r.work.stepping, r.base.stepping} }

// within aims at a cost of at most so many times the base's.
func within(most float64, base string) aim {
	cell := func(f figure) string { return measure.Duration(f.work) + ", " + measure.Times(f.ratio()) }
	return aim{
		text:  fmt.Sprintf("at most %gx %s", most, base),
		cells: func(released, now figure) (string, string) { return cell(released), cell(now) },
		met:   func(_, now figure) bool { return now.ratio() <= most },
	}
}

// ahead aims at a speed of at least so many times the base's.
func ahead(least float64, base string) aim {
	cell := func(f figure) string { return measure.Duration(f.work) + ", " + measure.Times(1/f.ratio()) }
	return aim{
		text:  fmt.Sprintf("%gx the speed of %s", least, base),
		cells: func(released, now figure) (string, string) { return cell(released), cell(now) },
		met:   func(_, now figure) bool { return 1/now.ratio() >= least },
	}
}

// faster aims at so many times the released program's speed.
func faster(least float64) aim {
	return aim{
		text: fmt.Sprintf("%gx the speed of %s", least, measure.Release),
		cells: func(released, now figure) (string, string) {
			return measure.Duration(released.work), measure.Duration(now.work) + ", " + measure.Times(released.work/now.work)
		},
		met: func(released, now figure) bool { return released.work/now.work >= least },
	}
}

func under(seconds float64) aim {
	return aim{
		text: fmt.Sprintf("under %g s", seconds),
		cells: func(released, now figure) (string, string) {
			return measure.Duration(released.work), measure.Duration(now.work)
		},
		met: func(_, now figure) bool { return now.work < seconds },
	}
}

func (a aim) inStepping() aim {
	a.text = "stepping at " + a.text
	a.steppingOnly = true
	return a
}

func (a aim) verdict(released, now reading) string {
	whole := a.met(released.whole(), now.whole())
	stepping := whole
	if now.work.stepping > 0 {
		stepping = a.met(released.stepping(), now.stepping())
	}
	if now.work.whole == 0 {
		whole = stepping
	}
	switch {
	case stepping && (whole || a.steppingOnly):
		return "yes"
	case stepping:
		return "stepping only"
	case whole && !a.steppingOnly:
		return "whole only"
	}
	return "no"
}

func (r row) cells(released, now reading) []string {
	cells := make([]string, 7)
	cells[0] = r.work + now.remark
	if now.work.whole > 0 {
		cells[1], cells[2] = r.aim.cells(released.whole(), now.whole())
	}
	if now.work.stepping > 0 {
		cells[3], cells[4] = r.aim.cells(released.stepping(), now.stepping())
	}
	cells[5] = r.aim.text
	cells[6] = r.aim.verdict(released, now)
	return cells
}

// Run prints each row to out as it is measured. A row that fails is reported, and the rest go on.
func (s *Suite) Run(out io.Writer) ([]measure.Result, error) {
	released, err := measure.Released()
	if err != nil {
		return nil, err
	}
	current, err := measure.Current()
	if err != nil {
		return nil, err
	}
	var table [][]string
	var failures []error
	for _, r := range rows() {
		if !s.Only.MatchString(r.work) {
			continue
		}
		before, errBefore := r.read(released)
		now, errNow := r.read(current)
		if err := errors.Join(errBefore, errNow); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.work, err))
			continue
		}
		table = append(table, r.cells(before, now))
		fmt.Fprintln(out, strings.Join(table[len(table)-1], " | "))
	}
	heads := []string{"Work", "Whole: " + measure.Release, "Now", "Stepping: " + measure.Release, "Now", "Aim", "Met"}
	measure.WriteMarkdown(s.Table, heads, table)
	return nil, errors.Join(failures...)
}
