package pane

import (
	"math"
	"slices"
	"strconv"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Table shows a signal with two axes as text. Counts are shaded.
type Table struct{ top, left int }

// widestCell keeps one long text from pushing the other columns out.
const widestCell = 28

type tableColumn struct {
	width   int
	counts  []float64
	heading string
	cells   []string
	words   bool
}

func (t *Table) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(isTable)
	if len(signals) == 0 {
		return empty(c)
	}
	table := signals[0]
	rows, columns := table.Axes[0], table.Axes[1]
	counts := holdsCounts(table.Signal)
	t.top, t.left = scroll(t.top, t.top, c.H-1, rows.Len), clamp(t.left, columns.Len)
	height := max(min(rows.Len-t.top, c.H-1), 0)
	rowNames, columnNames := tableHeadings(c, table.Signal, t.top, t.left, height, counts)
	labels := widest(c.Theme, rowNames)
	if !counts {
		labels = max(labels, min(c.Width(rows.Name), 10))
	}

	visible := t.readColumns(c, table.Signal, columnNames, height, c.W-labels-1)
	used := labels + 1
	most := 0.0
	for _, column := range visible {
		used += column.width + 1
		most = slices.Max(append(column.counts, most))
	}
	spare := min(max(c.W-used-1, 0)/max(len(visible), 1), 2)
	if counts {
		c = c.Sub((c.W-used-spare*len(visible))/2, (c.H-1-height)/2, c.W, c.H)
	} else {
		c.Sub(1, 0, labels, 1).Text(0, 0, rows.Name, c.Dim)
	}
	for row := range height {
		c.Sub(1, row+1, labels, 1).Text(0, 0, rowNames[row], c.Dim)
	}
	x := labels + 1
	if counts && used+spare*len(visible) < c.W {
		x++ // so that no name touches a shaded cell
	}
	for _, column := range visible {
		part := c.Sub(x, 0, column.width+1+spare, c.H)
		if counts {
			column.drawCounts(part, most)
		} else {
			column.draw(part)
		}
		x += part.W
	}

	caption := Caption{Note: portion("", t.top, height, rows.Len), Help: table.Name + ": " + table.Help}
	if counts {
		caption.Key = dim(c, rows.Name+" ↓  "+columns.Name+" →")
	}
	if len(visible) < columns.Len {
		caption.addKey(dim(c, sideways(t.left, len(visible), columns.Len)))
	}
	return caption
}

func holdsCounts(table sim.Signal) bool { return table.Kind == sim.Whole && table.At != nil }

// readColumns returns the columns that fit some cells, and always one, with the rows that are in view.
func (t *Table) readColumns(c draw.Canvas, table sim.Signal, names []string, height, room int) (visible []tableColumn) {
	for n, name := range names {
		column := tableColumn{heading: name, width: c.Width(name)}
		for row := range height {
			i := (t.top+row)*table.Axes[1].Len + t.left + n
			cell := cellText(table, i)
			column.cells = append(column.cells, cell)
			column.width = max(column.width, c.Width(cell))
			if holdsCounts(table) {
				column.width = max(column.width, 2)
				column.counts = append(column.counts, table.At(i))
			} else if _, err := strconv.ParseFloat(cell, 64); err != nil && len(cell) > 1 && cell[0] > '9' {
				column.words = true
			}
		}
		column.width = min(column.width, widestCell)
		room -= column.width + 1
		if room < 0 && n > 0 {
			break
		}
		visible = append(visible, column)
	}
	return visible
}

// tableHeadings returns the names of the rows in view, and of the columns that might be.
// A table of counts is best seen whole, so its names give way to its columns.
func tableHeadings(c draw.Canvas, table sim.Signal, top, left, height int, counts bool) (rows, columns []string) {
	const leastHeading = 4
	rowWidth := c.W / 2
	columnWidth := min(widestCell, max(c.W/2-2, leastHeading))
	if counts {
		rowWidth = c.W / 3
	}
	rows = cutHeadings(c.Theme, table.Axes[0], top, top+height, rowWidth)
	if counts {
		columnWidth = min(max((c.W-widest(c.Theme, rows)-1)/max(table.Axes[1].Len, 1)-1, leastHeading), widestCell)
	}
	return rows, cutHeadings(c.Theme, table.Axes[1], left, left+c.W/2+1, columnWidth)
}

func (column tableColumn) draw(c draw.Canvas) {
	for y, cell := range append([]string{column.heading}, column.cells...) {
		style := c.Plain
		if y == 0 {
			style = c.Dim
		}
		if column.words {
			c.Text(max(c.W-column.width, 1), y, cell, style)
		} else {
			c.Right(c.W, y, cell, style)
		}
	}
}

func (column tableColumn) drawCounts(c draw.Canvas, most float64) {
	end := c.W - (c.W-column.width)/2
	c.Right(end, 0, column.heading, c.Dim)
	for row, cell := range column.cells {
		style := c.Shaded(column.counts[row] / most)
		c.Sub(0, row+1, c.W, 1).Fill(' ', draw.Style{Back: style.Back})
		if cell == "0" {
			cell = "·"
		}
		c.Right(end, row+1, cell, style)
	}
}

func cellText(s sim.Signal, i int) string {
	if s.Text == nil {
		return brief(s.At(i), 9)
	}
	// A number that is given to its last digit is for export; the eye needs fewer.
	text := s.Text(i)
	if v, err := strconv.ParseFloat(text, 64); err == nil && len(text) > 10 && !math.IsNaN(v) {
		return brief(v, 9)
	}
	return text
}

func (t *Table) Handle(_ Scene, in Input) Action {
	if in.Kind == Move {
		t.top, t.left = max(t.top+in.Y, 0), max(t.left+in.X, 0)
	}
	return Action{}
}

// Height is a line for the headings and one for each row.
func (t *Table) Height(s Scene) int {
	if tables := s.signals(isTable); len(tables) > 0 {
		return 1 + tables[0].Axes[0].Len
	}
	return 1
}

func isTable(s sim.Signal) bool { return len(s.Axes) == 2 }
