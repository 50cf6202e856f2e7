package table

import "strings"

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
