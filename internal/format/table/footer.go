package table

import (
	"math"

	"github.com/synaptick/synaptick/internal/text"
)

var summaryWord = text.Pattern(`(?i)^((grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|median|std|stdev|sd|min|max|count|合計|平均):?$`)

// dropFooter leaves out the last rows if they are totals or lone remarks.
func (t *Table) dropFooter(width int) {
	const mostRows = 8
	end := len(t.rows)
	for end > 1 && len(t.rows)-end < mostRows && t.isFooter(end-1, width) {
		end--
	}
	if len(t.rows)-end == mostRows {
		return // so many are the table's own kind of row
	}
	for row := end; row < len(t.rows); row++ {
		first, _ := t.firstFilled(row)
		t.notef("line %d is left out: %.40q is a total or a remark below the table", t.Line(row), first)
	}
	t.rows = t.rows[:end]
}

func (t *Table) isFooter(row, width int) bool {
	cell, place := t.firstFilled(row)
	if isNumber(cell) || isTime(cell) || IsMissing(cell) {
		return false
	}
	r := t.rows[row]
	_, margin := t.firstFilled(0)
	lone := place <= margin && filled(t.data, t.bounds[r.first:r.first+r.cells+1], 2) == 1 && (width > 2 || int(r.cells) < width)
	if !lone && !summaryWord().MatchString(cell) {
		return false
	}
	for other := range row { // a word that other rows hold is a value, such as a class
		if clean(t.raw(other, place)) == cell {
			return false
		}
	}
	return true
}

func (t *Table) firstFilled(row int) (cell string, place int) {
	for ; ; place++ {
		cell = clean(t.raw(row, place))
		if cell != "" {
			return cell, place
		}
	}
}

// dropSums leaves out a last row that has no caption but adds up the rows
// above. Two of its sums must be of several positive values, which rules out chance.
func (t *Table) dropSums() {
	const several = 5
	last := len(t.rows) - 1
	telling := 0
	for col := range t.columns {
		total, err := t.Number(last, col)
		if err != nil {
			continue
		}
		sum := 0.0
		positive := 0
		negative := false
		for row := range last {
			value, err := t.Number(row, col)
			if err != nil {
				return
			}
			sum += value
			negative = negative || value < 0
			if value > 0 {
				positive++
			}
		}
		if math.Abs(sum-total) > 1e-6*math.Abs(total) {
			return
		}
		if positive >= several && !negative {
			telling++
		}
	}
	if telling >= 2 {
		t.notef("line %d is left out: it is the sum of the rows above", t.Line(last))
		t.rows = t.rows[:last]
	}
}
