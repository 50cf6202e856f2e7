package table

import (
	"slices"
	"strings"
)

// The heading is judged from the start of the file.
const (
	sampleRecords = 120
	sampleCells   = 2048 // ends the sample early, once it has sampleAtLeast wide records
	sampleAtLeast = 24
)

// record is a sampled row that holds something.
type record struct {
	from   scanner // stands at its start
	cells  []string
	bounds []uint32
	remark string // the comment on the line above, if any
	spaced bool   // an empty row or a comment comes before it
}

// hashed reports whether the record starts with a #, as both a comment and a
// cell such as #N/A do.
func (r record) hashed() bool { return r.from.data[r.from.pos] == '#' }

func (r record) quoted(col int) bool {
	return strings.HasPrefix(strings.TrimSpace(r.from.data[r.bounds[col]:r.bounds[col+1]-1]), `"`)
}

// sample returns the first records. It stops at one that it cannot split, and returns why.
func sample(s scanner) (records []record, err error) {
	var bounds []uint32
	next := record{}
	cells := 0
	wide := 0
	for !s.done() && len(records) < sampleRecords && (cells < sampleCells || wide < sampleAtLeast) {
		if isRemark(s.data[s.pos:]) {
			next = record{remark: s.peekLine(), spaced: true}
			s.skipLine()
			continue
		}
		next.from = s
		if bounds, err = s.record(bounds[:0]); err != nil {
			return records, err
		}
		if filled(s.data, bounds, 1) == 0 {
			next.spaced = true
			continue
		}
		next.cells = cellsOf(s.data, bounds)
		next.bounds = slices.Clone(bounds)
		records = append(records, next)
		cells += len(next.cells)
		if len(next.cells) > sampleCells/sampleRecords {
			wide++
		}
		next = record{}
	}
	return records, nil
}

func cellsOf(data string, bounds []uint32) []string {
	cells := make([]string, len(bounds)-1)
	for i := range cells {
		cells[i] = clean(data[bounds[i] : bounds[i+1]-1])
	}
	return cells
}

// usualWidth returns the commonest number of cells, the larger on a tie.
func usualWidth(records []record) int {
	counts := map[int]int{}
	best := 0
	for _, r := range records {
		n := len(r.cells)
		counts[n]++
		if counts[n] > counts[best] || counts[n] == counts[best] && n > best {
			best = n
		}
	}
	return best
}

// usedWidth returns the number of cells, up to the last that is not empty,
// that most records reach.
func usedWidth(records []record) int {
	widths := make([]int, len(records))
	for i, r := range records {
		n := len(r.cells)
		for r.cells[n-1] == "" {
			n--
		}
		widths[i] = n
	}
	slices.Sort(widths)
	return widths[(len(widths)-1)/2]
}

func columnOf(records []record, col int) []string {
	var cells []string
	for _, r := range records {
		if col < len(r.cells) {
			cells = append(cells, r.cells[col])
		}
	}
	return cells
}

// distinct counts the different cells that are not empty.
func distinct(cells []string) int {
	seen := make(map[string]bool, len(cells))
	for _, cell := range cells {
		seen[cell] = true
	}
	delete(seen, "")
	return len(seen)
}
