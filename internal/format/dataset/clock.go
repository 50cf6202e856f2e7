package dataset

import (
	"cmp"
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
	restarts map[int]bool // the places in rows where the clock starts again, and with it a recording
}

// timelineOf sorts rows by a column of timestamps. Where the file holds long stretches that are each in order, it takes them
// for recordings, such as those of several devices, which sorting would shuffle together.
func timelineOf(t *table.Table, col, window int) timeline {
	sorted := timeOrder(t, col)
	rank := make([]int, len(sorted))
	for i, row := range sorted {
		rank[row] = i
	}
	restarts := map[int]bool{}
	for row := 1; row < len(rank); row++ {
		if rank[row] < rank[row-1] {
			restarts[row] = true
		}
		if (len(restarts)+1)*window > len(rank) {
			return timeline{rows: sorted}
		}
	}
	return timeline{firstRows(t.Rows()), restarts}
}

// isClock reports whether a column rises by nearly the same step in 19 rows of 20. It then holds no signal,
// but its level would tell the network where in the file a window lies.
func isClock(t *table.Table, col int) bool {
	const mostRows, jitter = 4096, 0.25
	var steps []float64
	last := math.NaN()
	for row := range min(t.Rows(), mostRows) {
		value, _ := t.NumberOrGap(row, col) // readSignal reports the faults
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
