package recording

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// This file finds how an experiment is laid out: its cells, its sweeps, and columns that repeat.

// across says what several columns of responses stand for.
type across string

const (
	acrossSweeps      across = ""
	acrossCells       across = "cells"
	acrossPulses      across = "pulses"
	acrossFrequencies across = "frequencies"
)

const (
	sweepWords = `trial|sweep|rep|repeat|repetition|trace|episode|sequence`
	cellWords  = `cell|neuron|connection|synapse|recording`
	pulseWords = `p|pulse|stim|a|r|amp|amplitude|peak|response|[ei]ps[cp]`
	idWords    = ` ?(id|name|number|no|nr|num|#)?$`
)

var (
	sweepNames    = text.Pattern(`^(` + sweepWords + `)` + idWords)
	cellNames     = text.Pattern(`^(` + cellWords + `)` + idWords)
	protocolNames = text.Pattern(`^(train|protocol)` + idWords)
	cellStems     = text.Pattern(`(^| )(` + cellWords + `)( |$)`)
	pulseStems    = text.Pattern(`^(` + pulseWords + `)( |$)`)
	responseStems = text.Pattern(`(^| )(y|output|` + sweepWords + `|` + cellWords + `|` + pulseWords + `)( |$)`)
	// asideNames are what else is measured of a response, beside its size.
	asideNames = text.Pattern(`(^| )(latency|onset|rise|decay|width|baseline|time|rs|rin)( |$)`)
	// numbering is what tells the columns of a family apart: the 2 of sweep2, the b of cell b, or an ordinal.
	numbering = text.Pattern(`#?\d+( \d+)?(st|nd|rd|th)?|^first|^second| [a-z]$`)
)

// stem returns a column's name without its number, and whether it has one.
func (s *sheet) stem(col int) (string, bool) {
	name := s.words(col)
	stem := strings.Join(strings.Fields(numbering().ReplaceAllString(name, " ")), " ")
	return stem, stem != name
}

// family returns the largest set of two or more free columns whose names differ only in a number.
func (s *sheet) family() []int {
	numbered := s.free(func(col int) bool {
		stem, has := s.stem(col)
		other := inputNames().MatchString(stem) || timeNames().MatchString(stem) || asideNames().MatchString(stem) || s.holdsErrors(col)
		return has && s.HasHeader() && s.numeric(col) && !other
	})
	var largest []int
	for _, family := range Gather(numbered, func(col int) string { stem, _ := s.stem(col); return stem }) {
		if len(family) > max(len(largest), 1) && len(family) < s.Columns() {
			largest = family
		}
	}
	return largest
}

// takeFamily takes a column for each sweep, cell or pulse, unless one other column has the response's usual name.
// With no columns to spare, two such as ch1 and ch2 are the input and the response.
func (s *sheet) takeFamily(usual *regexp.Regexp, spare bool) []int {
	family := s.family()
	if family == nil {
		return nil
	}
	stem, _ := s.stem(family[0])
	rivals := slices.DeleteFunc(s.named(usual), func(col int) bool { return slices.Contains(family, col) })
	if (len(rivals) == 1 || !spare && len(family) == 2) && !responseStems().MatchString(stem) {
		return nil
	}
	return s.take(family...)
}

// noteResponses records the columns of a response beyond the first.
func (s *sheet) noteResponses(found *columns, cols []int) {
	if len(cols) < 2 {
		return
	}
	found.Responses = cols[1:]
	if stem, _ := s.stem(cols[0]); cellStems().MatchString(stem) {
		found.Across = acrossCells
	}
}

// takeGroups finds the columns that tell trains, sweeps and cells apart.
func (rd *Reader) takeGroups(s *sheet, found *columns) (err error) {
	if found.Trains, err = s.takeAll(rd.Train); err != nil {
		return err
	}
	if len(rd.Train) == 0 {
		found.Trains = s.take(slices.Sorted(slices.Values(append(s.named(protocolNames()), s.named(sweepNames())...)))...)
	}
	among := func(names *regexp.Regexp) []int {
		return slices.DeleteFunc(slices.Clone(found.Trains), func(col int) bool { return !names.MatchString(s.words(col)) })
	}
	found.Sweeps = among(sweepNames())
	if rd.Cell == "" {
		found.Trains = append(s.take(s.named(cellNames())...), found.Trains...)
		found.Cells = among(cellNames())
		return nil
	}
	var others []int
	for _, name := range s.listed(rd.Cell) {
		col, err := s.Column(name)
		if err != nil && rd.Fitted != nil {
			continue
		}
		if err == nil && !slices.Contains(found.Trains, col) {
			_, err = s.takeAll([]string{name})
			others = append(others, col)
		}
		if err != nil {
			return err
		}
		found.Cells = append(found.Cells, col)
	}
	found.Trains = append(others, found.Trains...)
	return nil
}

// group is the rows of one train, or of several that follow each other.
type group struct {
	Train
	rows []int
}

// groups gathers the rows that agree in the columns that tell trains apart, in order of first appearance.
// As of edition 2, values agree if their plain spellings do.
func (s *sheet) groups(found columns) ([]group, error) {
	spellings := map[[2]string]string{}
	known := map[[2]string]string{}
	sources := map[int][]int{}
	for _, col := range found.Trains {
		sources[col] = s.sourceRows(col)
	}
	spelling := func(row, col int) string {
		cell := [2]string{s.ColumnName(col), s.Cell(row, col)}
		if rows := sources[col]; rows != nil {
			cell[1] = s.Cell(rows[row], col)
		}
		if name, seen := known[cell]; seen {
			return name
		}
		name := strings.Join(strings.Fields(cell[1]), " ")
		if !s.setup.Before(2) {
			key := [2]string{cell[0], plainSpelling(name)}
			if _, seen := spellings[key]; !seen {
				spellings[key] = name
			}
			name = spellings[key]
		}
		known[cell] = name
		return name
	}
	key := func(row int, cols []int) string {
		cells := make([]string, len(cols))
		for i, col := range cols {
			cells[i] = spelling(row, col)
		}
		return strings.Join(cells, "\n")
	}
	rows := make([]int, s.Rows())
	for row := range rows {
		rows[row] = row
		for _, col := range found.Trains {
			if sources[col] == nil && s.Cell(row, col) == "" && s.Cell(0, col) != "" {
				return nil, s.Errorf(row, col, "this row names no train: fill the name in on every row")
			}
		}
	}
	if len(found.Trains) == 0 {
		return []group{{rows: rows}}, nil
	}
	var groups []group
	for _, rows := range Gather(rows, func(row int) string { return key(row, found.Trains) }) {
		name := func(cols []int) string { return text.Plain(key(rows[0], cols)) }
		groups = append(groups, group{Train{Name: name(found.Trains), Sweep: name(found.Sweeps), Cell: name(found.Cells)}, rows})
	}
	return groups, nil
}

// plainSpelling leaves out what does not tell two names apart: case, spaces, the Unicode form and a final full stop.
func plainSpelling(name string) string {
	name = strings.ToLower(norm.NFKC.String(name))
	return strings.TrimSuffix(strings.ReplaceAll(name, " ", ""), ".")
}

// sourceRows returns the row that gives each row its value, where a column has one only at the top of each block, as a
// spreadsheet saves merged cells. It is nil for any other column.
func (s *sheet) sourceRows(col int) []int {
	var sources []int
	for row := range s.Rows() {
		filled := s.Cell(row, col) != ""
		switch {
		case row == 0 && !filled, row > 0 && filled && sources[row-1] == row-1:
			return nil
		case filled:
			sources = append(sources, row)
		default:
			sources = append(sources, sources[row-1])
		}
	}
	return sources
}

// inColumn returns the train as one of several columns of responses has it.
func (s *sheet) inColumn(t Train, found columns, col int) Train {
	if found.Responses == nil {
		return t
	}
	name := s.ColumnName(col)
	t.Name = strings.TrimSpace(t.Name + " " + name)
	switch found.Across {
	case acrossCells:
		t.Cell = name
	case acrossSweeps:
		t.Sweep = strings.TrimSpace(t.Sweep + " " + name)
	}
	return t
}

// countsUp reports whether most of a column's numbers are one more than the one above, as an index's are.
func (s *sheet) countsUp(col int) bool {
	values, err := s.fill(col, true)
	if err != nil {
		return false
	}
	rises := 0
	for row := 1; row < len(values); row++ {
		if values[row] == values[row-1]+1 {
			rises++
		}
	}
	return 2*rises >= len(values) && values[0] <= 1
}

// blank reports whether a cell is empty or zero.
func (s *sheet) blank(row, col int) bool {
	v, err := s.Number(row, col)
	return table.IsGap(s.Cell(row, col)) || err == nil && v == 0
}
