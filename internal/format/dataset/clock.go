package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// This file finds how time runs through a table.

// timeline is a table's rows in the order in which they are cut.
type timeline struct {
	rows     []int32
	devices  int
	restarts map[int]bool // the places in rows where another recording starts
}

// timelineOf puts one device's rows after another's, and sorts each by a column of timestamps, unless that is -1.
// Where a device has long stretches that are each in order, it takes them for recordings, which sorting would shuffle together.
func timelineOf(t *table.Table, devices [][]int32, col, window int) timeline {
	rank := firstRows(t.Rows())
	if col >= 0 {
		for i, row := range timeOrder(t, col) {
			rank[row] = int32(i)
		}
	}
	line := timeline{devices: len(devices), restarts: map[int]bool{}}
	for _, rows := range devices {
		first := len(line.rows)
		if first > 0 {
			line.restarts[first] = true
		}
		line.rows = append(line.rows, rows...)
		var restarts []int
		for i := 1; i < len(rows); i++ {
			if rank[rows[i]] < rank[rows[i-1]] {
				restarts = append(restarts, first+i)
			}
		}
		if (len(restarts)+1)*window > len(rows) {
			slices.SortFunc(line.rows[first:], func(a, b int32) int { return cmp.Compare(rank[a], rank[b]) })
			continue
		}
		for _, place := range restarts {
			line.restarts[place] = true
		}
	}
	return line
}

func (line timeline) notes() (notes []string) {
	if line.devices > 1 {
		notes = append(notes, fmt.Sprintf("its %d devices are cut into windows apart", line.devices))
	}
	if n := len(line.restarts) + 1; n > line.devices {
		notes = append(notes, fmt.Sprintf("its timestamps go back, so it is read as %d recordings, in the file's order", n))
	}
	return notes
}

// isClock reports whether a column rises by nearly the same step in 19 rows of 20. It then holds no signal,
// but its level would tell the network where in the file a window lies.
func isClock(t *table.Table, col int, rows []int32) bool {
	const mostRows, jitter = 4096, 0.25
	var steps []float64
	last := math.NaN()
	for _, row := range rows[:min(len(rows), mostRows)] {
		value, _ := t.NumberOrGap(int(row), col) // readSignal reports the faults
		if step := value - last; !math.IsNaN(step) {
			steps = append(steps, step)
		}
		last = value
	}
	if len(steps) == 0 {
		return false
	}
	slices.Sort(steps)
	usual := steps[len(steps)/2]
	all := len(steps)
	even := slices.DeleteFunc(steps, func(step float64) bool { return math.Abs(step-usual) > jitter*usual })
	return usual > 0 && 20*len(even) >= 19*all
}

var yearFirst = text.Pattern(`^\d{4}[-/.]\d\d[-/.]\d\d`)

// timeOrder lists the rows from the earliest. Numbers and dates that start
// with the year are sorted. In 01/02/2024 either part may be the month, so
// other timestamps keep the file's order.
func timeOrder(t *table.Table, col int) []int32 {
	order := firstRows(t.Rows())
	if t.IsNumber(0, col) {
		if times, err := t.Numbers(col); err == nil {
			slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(times[a], times[b]) })
		}
		return order
	}
	times := t.Text(col)
	if !slices.ContainsFunc(times, func(s string) bool { return !yearFirst().MatchString(s) || strings.ContainsAny(s, "Mm") }) {
		slices.SortStableFunc(order, func(a, b int32) int { return compareTimes(times[a], times[b]) })
	}
	return order
}

// compareTimes orders timestamps that start with the year, with 9:30 before 10:00.
func compareTimes(a, b string) int {
	const dateLength = len("2006-01-02")
	return cmp.Or(strings.Compare(a[:dateLength], b[:dateLength]),
		cmp.Compare(strings.IndexByte(a, ':'), strings.IndexByte(b, ':')), strings.Compare(a, b))
}
