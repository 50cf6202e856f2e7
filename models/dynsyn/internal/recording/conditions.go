package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// This file keeps the conditions of an experiment, such as control and drug, out of each other's fit.

// allConditions, as Options.Condition, pools them.
const allConditions = "all"

var conditionNames = text.Pattern(`^(condition|genotype|group|drug|treatment)` + idWords)

// conditionColumns leaves out those that the user has given another role, and those that name protocols such as 20 Hz.
func (rd *Reader) conditionColumns(s *sheet) []int {
	given := slices.Concat(s.listed(rd.Cell), s.listed(rd.Input), s.listed(rd.Label), s.listed(rd.Time))
	return slices.DeleteFunc(s.named(conditionNames()), func(col int) bool { return unitOf(s.Cell(0, col)) != "" || s.isAmong(col, given) })
}

func (s *sheet) isAmong(col int, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		named, err := s.Column(name)
		return name != "" && err == nil && named == col
	})
}

// conditionsOf returns each row's condition: its values in some columns, with slashes between them.
func (s *sheet) conditionsOf(cols []int) []string {
	names := make([]string, s.Rows())
	for _, col := range cols {
		sources := s.sourceRows(col)
		for row := range names {
			source := row
			if sources != nil {
				source = sources[row]
			}
			if col != cols[0] {
				names[row] += "/"
			}
			names[row] += cmp.Or(s.Cell(source, col), "blank")
		}
	}
	return names
}

// chooseCondition leaves the sheet with the rows of one condition, or refuses it if there are several and none is chosen.
// A table to score that has only one is taken as it is.
func (rd *Reader) chooseCondition(s *sheet) error {
	if rd.Setup.Before(2) && rd.Condition == "" || rd.Condition == allConditions {
		return nil
	}
	cols := rd.conditionColumns(s)
	if len(cols) == 0 {
		if rd.Condition != "" && rd.Fitted == nil && len(rd.Setup.Test) == 0 {
			return fmt.Errorf("%s has no column of conditions to choose from: name one condition, drug, treatment, genotype or group",
				s.Name())
		}
		return nil
	}
	names := s.conditionsOf(cols)
	var known []string
	for _, spellings := range Gather(names, plainSpelling) {
		known = append(known, text.Plain(spellings[0]))
	}
	if len(known) == 1 && (rd.Condition == "" || rd.Fitted != nil) {
		return nil
	}
	var rows []int
	wanted := plainSpelling(rd.Condition)
	for row, name := range names {
		if plainSpelling(name) == wanted {
			rows = append(rows, row)
		}
	}
	switch {
	case rd.Condition == "":
		return fmt.Errorf("%s has %d conditions in %s (%.200s), and one fit would blend them: choose one, as with --set condition=%.60q, "+
			"or pool them with --set condition=%s", s.Name(), len(known), s.names(cols), strings.Join(known, ", "), known[0], allConditions)
	case rows == nil:
		return fmt.Errorf("%s: %w", s.Name(), text.Unknown("condition", rd.Condition, known))
	}
	rd.Notes = append(rd.Notes, fmt.Sprintf("%s: only the %d of its %d rows whose %s is %s",
		s.Name(), len(rows), s.Rows(), s.names(cols), text.Plain(names[rows[0]])))
	s.take(slices.DeleteFunc(cols, func(col int) bool { return s.isAmong(col, rd.Train) })...)
	s.keep(rows)
	return nil
}

// keep drops all other rows. A merged cell whose own row is dropped moves to the first row of its block that stays.
func (s *sheet) keep(rows []int) {
	moved := map[[2]int]string{}
	for col := range s.Columns() {
		sources := s.sourceRows(col)
		if sources == nil {
			continue
		}
		for i, row := range rows {
			if i == 0 || sources[row] != sources[rows[i-1]] {
				moved[[2]int{i, col}] = s.Cell(sources[row], col)
			}
		}
	}
	s.Table = s.Select(rows)
	s.moved = moved
}

// Cell is the table's, with the merged cells that keep has moved.
func (s *sheet) Cell(row, col int) string {
	if cell, found := s.moved[[2]int{row, col}]; found {
		return cell
	}
	return s.Table.Cell(row, col)
}
