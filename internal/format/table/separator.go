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
	counts, best := map[int]int{}, 0
	for _, r := range records {
		n := len(r.cells)
		counts[n]++
		if counts[n] > counts[best] || counts[n] == counts[best] && n > best {
			best = n
		}
	}
	return best
}

// chooseSeparator sets the separator that Excel's sep= line names, or else the
// one that splits the sample most evenly. A comma loses ties, since it also
// appears in numbers, and blanks must win clearly, since they also appear in text.
func (s *scanner) chooseSeparator(decimal Decimal) {
	first := strings.Trim(s.peekLine(), `" `)
	if len(first) >= 5 && strings.EqualFold(first[:4], "sep=") && strings.IndexByte(",;\t|", first[4]) >= 0 {
		s.sep = first[4]
		s.skipLine()
		return
	}
	best, bestScore := byte(';'), 0 // in a single column, commas belong to the cells
	for _, sep := range []byte{'\t', ';', ',', '|', blanks} {
		if sep != blanks && strings.IndexByte(s.data, sep) < 0 {
			continue
		}
		if sep == ',' && decimal == DecimalComma && !strings.Contains(s.data, `"`) {
			continue
		}
		trial := *s
		trial.sep = sep
		score := evenness(trial)
		if sep == blanks {
			score = score * 4 / 5
		}
		if score > bestScore {
			best, bestScore = sep, score
		}
	}
	s.sep = best
}

// evenness scores a separator by the share of sampled records that it splits
// into the usual number of cells. A record counts half if its unquoted text holds
// another separator. Blanks only separate what is largely numbers.
func evenness(s scanner) int {
	records, err := sample(s)
	if len(records) == 0 && err != nil {
		return 1 // better than no separator, so that the error is reported
	}
	var split []record
	for _, r := range records {
		if len(r.cells) > 1 {
			split = append(split, r)
		}
	}
	width := usualWidth(split)
	score := 0
	even := 0
	numbers := 0
	for _, r := range split {
		if len(r.cells) != width {
			continue
		}
		points := 1000
		for col, cell := range r.cells {
			if isNumber(cell) {
				numbers++
			} else if strings.ContainsAny(cell, ",;\t") && !r.quoted(col) {
				points = 500
			}
		}
		score += points
		even++
	}
	if even == 0 || len(records[len(records)-1].cells) == 1 && 4*even < len(records) ||
		s.sep == blanks && 3*numbers < even*width {
		return 0
	}
	if err != nil {
		score -= score / 4 // so that a separator that splits the whole sample wins
	}
	return score / len(records)
}
