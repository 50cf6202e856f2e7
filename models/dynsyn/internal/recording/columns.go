package recording

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

const Absent = -1

// role is a column that a fit needs.
type role struct {
	param    string         // the parameter that names it
	given    string         // that parameter's value
	usual    *regexp.Regexp // the names that need no saying
	optional bool
	chosen   []int // its columns, if they have been found already
}

func (r role) open() bool { return r.given == "" && r.chosen == nil }

var (
	inputNames     = text.Pattern(`^(x|input|in|stimulus)( |$)`)
	commandNames   = text.Pattern(`^(stim|command|cmd)( |\d|$)`)
	outputNames    = text.Pattern(`^(y|d|output|out|target|response)( |$)`)
	timeNames      = text.Pattern(`^((stim|stimulus|pulse|spike) )?(t|times?|timestamp)( |$)`)
	amplitudeNames = text.Pattern(`^(mean )?(amplitudes?|amp|response|y|[ei]ps[cp])( |$)`)
	trainNames     = text.Pattern(`^(train|protocol|trial|sweep)( id| name| number)?$`)
	wordBreaks     = text.Pattern(`[\s_\-./()\[\]]+`)
)

// seconds holds the units of time that may end a column's name.
var seconds = map[string]float64{"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "msec": 1e-3, "us": 1e-6, "µs": 1e-6, "μs": 1e-6}

// sheet is a user's table, whose columns are given their roles one by one.
type sheet struct {
	*table.Table
	taken []int
	setup *sim.Setup
	part  string // that the table has in the run

	factors map[int]float64   // that turn a column into another unit
	moved   map[[2]int]string // merged cells, by row and column
}

// columns are the roles that a table's columns were given. Saved runs hold them as JSON.
type columns struct {
	Pair   [2]int `json:"pair"`             // the input or the pulses' time, and the response
	Time   int    `json:"time"`             // of samples
	Trains []int  `json:"trains,omitempty"` // all that tell trains apart, of which:
	Cells  []int  `json:"cells,omitempty"`
	Sweeps []int  `json:"sweeps,omitempty"`

	Inputs    []int   `json:"inputs,omitempty"`    // a network's, after the first
	Responses []int   `json:"responses,omitempty"` // after the first
	Across    across  `json:"across,omitempty"`
	Timing    timing  `json:"timing,omitempty"`
	Pulse     []int   `json:"pulse,omitempty"` // the pulse's number in its train
	Weight    []int   `json:"weight,omitempty"`
	Weighs    measure `json:"weighs,omitempty"`
}

func (c columns) inputs() []int { return append([]int{c.Pair[0]}, c.Inputs...) }

func (c columns) responses() []int { return append([]int{c.Pair[1]}, c.Responses...) }

// columns returns the roles that the run has recorded, or else those that find gives.
func (s *sheet) columns(find func(*sheet) (columns, error)) (columns, error) {
	found, err := tables.Derive(s.setup, s.part, "columns", func() (columns, error) { return find(s) })
	if err != nil {
		return found, err
	}
	needed := slices.Concat(found.inputs(), found.Trains, found.Cells, found.Sweeps, found.Responses, found.Pulse, found.Weight)
	all := append([]int{found.Pair[1], found.Time}, needed...)
	if s.part == tables.Data {
		needed = append(needed, found.Pair[1])
	}
	if slices.Min(needed) < 0 || slices.Min(all) < Absent || slices.Max(all) >= s.Columns() {
		return found, fmt.Errorf("%s lacks a column that was recorded for it", s.Name())
	}
	return found, nil
}

func openSheet(setup *sim.Setup, part string, files []sim.File, ignore []string) (*sheet, error) {
	if len(files) != 1 {
		return nil, fmt.Errorf("give one table, not %d files", len(files))
	}
	t, err := tables.Read(setup, part, files[0])
	if err != nil {
		return nil, err
	}
	s := &sheet{Table: t, setup: setup, part: part, factors: map[int]float64{}}
	_, err = s.takeAll(ignore)
	return s, err
}

// words returns a column's name as lower-case words: "Time (ms)" and "time_ms" both give "time ms".
func (s *sheet) words(col int) string {
	name := s.ColumnName(col)
	if !s.setup.Before(2) {
		name = norm.NFKC.String(name) // full-width brackets and no-break spaces
	}
	return strings.TrimSpace(wordBreaks().ReplaceAllString(strings.ToLower(name), " "))
}

// timeUnit returns the factor that turns a column into seconds and "s", or 1 and "" if its name gives no unit.
func (s *sheet) timeUnit(col int) (float64, string) {
	name := s.words(col)
	if factor, ok := seconds[name[strings.LastIndex(name, " ")+1:]]; ok {
		return factor, "s"
	}
	return 1, ""
}

// free lists the columns without a role that pass the test.
func (s *sheet) free(test func(col int) bool) []int {
	var cols []int
	for col := range s.Columns() {
		if !slices.Contains(s.taken, col) && test(col) {
			cols = append(cols, col)
		}
	}
	return cols
}

func (s *sheet) named(usual *regexp.Regexp) []int {
	return s.free(func(col int) bool { return usual.MatchString(s.words(col)) })
}

func (s *sheet) takeAll(names []string) ([]int, error) {
	var cols []int
	for _, name := range names {
		col, err := s.Column(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(s.taken, col) {
			return nil, fmt.Errorf("%s: column %s is given two roles", s.Name(), s.ColumnName(col))
		}
		cols, s.taken = append(cols, col), append(s.taken, col)
	}
	return cols, nil
}

// takeGiven returns the column that the user named for a role, if any.
func (s *sheet) takeGiven(r role) (int, error) {
	if r.chosen != nil {
		return r.chosen[0], nil
	}
	if r.given == "" {
		return Absent, nil
	}
	if _, err := s.Column(r.given); err != nil && r.optional {
		return Absent, nil
	}
	cols, err := s.takeAll([]string{r.given})
	if err != nil {
		return Absent, err
	}
	return cols[0], nil
}

// listed splits names at their commas, unless the whole is one column's name.
func (s *sheet) listed(given string) []string {
	if _, whole := s.Find(given); whole {
		return []string{given}
	}
	names := strings.Split(given, ",")
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

// takeListed returns the columns that the user named for a role, with commas between them.
func (s *sheet) takeListed(r role) ([]int, error) {
	var cols []int
	for _, name := range s.listed(r.given) {
		r.given = name
		col, err := s.takeGiven(r)
		if err != nil {
			return nil, err
		}
		if col != Absent {
			cols = append(cols, col)
		}
	}
	return cols, nil
}

// take gives columns a role, and returns them, or nil if there are none.
func (s *sheet) take(cols ...int) []int {
	if len(cols) == 0 {
		return nil
	}
	s.taken = append(s.taken, cols...)
	return cols
}

// takeFirst takes the first of some columns, if there are any.
func (s *sheet) takeFirst(cols []int) []int { return s.take(cols[:min(len(cols), 1)]...) }

// names lists columns for a note.
func (s *sheet) names(cols []int) string {
	const most = 4
	if cols[0] == Absent {
		return "no column"
	}
	if len(cols) > most {
		return s.ColumnName(cols[0]) + " to " + s.ColumnName(cols[len(cols)-1])
	}
	names := make([]string, len(cols))
	for i, col := range cols {
		names[i] = s.ColumnName(col)
	}
	return english.WordSeries(names, "and")
}

// takeUsual returns the column with a role's usual name, if there is just one.
func (s *sheet) takeUsual(r role) int {
	cols := s.named(r.usual)
	if len(cols) != 1 {
		return Absent
	}
	s.taken = append(s.taken, cols[0])
	return cols[0]
}

// takePair finds two columns: as the user named them, or by their usual names, or as the only numbers that are left
// once others has had its pick.
func (s *sheet) takePair(roles [2]role, others func() error) (cols [2]int, err error) {
	for i, r := range roles {
		if cols[i], err = s.takeGiven(r); err != nil {
			return cols, err
		}
	}
	var open []int
	for i, r := range roles {
		if r.open() {
			cols[i] = s.takeUsual(r)
		}
		if r.open() && cols[i] == Absent {
			open = append(open, i)
		}
	}
	if err := others(); err != nil {
		return cols, err
	}
	left := s.free(s.numeric)
	if len(left) != len(open) && len(open) > 0 && roles[open[len(open)-1]].optional {
		open = open[:len(open)-1]
	}
	for k, i := range open {
		if len(left) != len(open) {
			return cols, fmt.Errorf("%s: cannot tell which column is the %s among %.200s: name it with --set %s=COLUMN",
				s.Name(), roles[i].param, strings.Join(s.Names(), ", "), roles[i].param)
		}
		cols[i], s.taken = left[k], append(s.taken, left[k])
	}
	return cols, nil
}

// numeric reports whether a column's first value is a number, or most of its first few, so that one bad cell does not hide it.
func (s *sheet) numeric(col int) bool {
	const few = 9
	var values, numbers int
	for row := 0; row < s.Rows() && values < few; row++ {
		if table.IsGap(s.Cell(row, col)) {
			continue
		}
		values++
		if s.IsNumber(row, col) {
			numbers++
		}
		if numbers == values || s.setup.Before(2) {
			break
		}
	}
	return 2*numbers > values
}
