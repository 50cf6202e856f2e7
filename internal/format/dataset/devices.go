package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// This file tells apart the devices whose rows share one table.

// oneDevice, as the only name in Options.Devices, says that all the rows are one device's.
const oneDevice = "none"

var (
	deviceName = text.Pattern(`^(id|(device|node|machine|station|subject|user)_?(id|name|no|number)?|` +
		`(sensor|channel)_?(id|name|no|number))$`)
	// sensorName is that of a device if the column holds words, and of a reading if it holds numbers.
	sensorName = text.Pattern(`^(sensor|channel)$`)
)

// chooseDevices returns the columns that the user named, or else those that are named like a device and whose values repeat.
func chooseDevices(t *table.Table, o Options) ([]int, error) {
	if slices.Equal(o.Devices, []string{oneDevice}) {
		return nil, nil
	}
	if len(o.Devices) > 0 {
		cols, err := resolve(t, o.Devices)
		if err != nil {
			return nil, fmt.Errorf("device: %w", err)
		}
		return cols, nil
	}
	kept, err := resolve(t, o.Keep)
	var cols []int
	for col := range t.Columns() {
		name := table.Key(t.ColumnName(col))
		named := deviceName().MatchString(name) || sensorName().MatchString(name) && !isNumeric(t, col)
		if named && !slices.Contains(kept, col) && 2*len(rowsByDevice(t, []int{col})) <= t.Rows() {
			cols = append(cols, col)
		}
	}
	return cols, err
}

// rowsByDevice gathers the rows that agree in some columns, in order of first appearance.
func rowsByDevice(t *table.Table, cols []int) (devices [][]int32) {
	if len(cols) == 0 {
		return [][]int32{firstRows(t.Rows())}
	}
	places := map[string]int{}
	cells := make([]string, len(cols))
	for row := range t.Rows() {
		for i, col := range cols {
			cells[i] = t.Cell(row, col)
		}
		name := strings.Join(cells, "\n")
		if _, seen := places[name]; !seen {
			places[name] = len(devices)
			devices = append(devices, nil)
		}
		devices[places[name]] = append(devices[places[name]], int32(row))
	}
	return devices
}

// checkTies refuses a timeline in which over a quarter of the rows repeat the timestamp before theirs.
// They may be another device's, or the clock may be coarse, and the table does not show which.
func (line timeline) checkTies(t *table.Table, col int) error {
	ties := 0
	for i := 1; i < len(line.rows); i++ {
		stamp := t.Cell(int(line.rows[i]), col)
		if !line.restarts[i] && !isBlank(stamp) && stamp == t.Cell(int(line.rows[i-1]), col) {
			ties++
		}
	}
	if 4*ties <= len(line.rows) {
		return nil
	}
	return fmt.Errorf("%s: %s repeat a timestamp in %.40q, as if several devices took turns: train with --set device=COLUMN "+
		"to tell them apart, or with --set device=%s if the rows are one signal with a coarse clock",
		t.Name(), count(ties, "row"), t.ColumnName(col), oneDevice)
}

// checkTurns refuses a column whose words come round in a fixed order in over three quarters of the known devices' rows.
// They may name further devices, or the days of the week, and the table does not show which.
func checkTurns(t *table.Table, col int, known []int) error {
	round := len(rowsByDevice(t, []int{col}))
	turns := 0
	for _, rows := range rowsByDevice(t, known) {
		word := func(i int) string { return t.Cell(int(rows[i]), col) }
		for i := round; i < len(rows); i++ {
			if word(i) != word(i-1) && word(i) == word(i-round) {
				turns++
			}
		}
	}
	if 4*turns <= 3*t.Rows() {
		return nil
	}
	return fmt.Errorf("%s: the %d words of %.40q take turns, as if they named devices: train with --set device=COLUMN "+
		"to cut them apart, or with --set device=%s if the rows are one signal", t.Name(), round, t.ColumnName(col), oneDevice)
}
