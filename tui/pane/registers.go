package pane

import (
	"cmp"
	"image"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Registers lists single values, and under them signals with one axis as columns, or a matrix.
type Registers struct {
	inList            bool // the cursor is on item, and not at row and column
	item, row, column int
	listTop, top      int
	left, across      int // the first column in view; the items in a line of the list
	targets           []registerTarget
	changes           changes
	marks             marksInView
}

// marksInView says which marks the key must explain.
type marksInView struct {
	changed, saturated bool
	differsFrom        string
}

type registerTarget struct {
	image.Rectangle
	inList      bool
	item, index int // the list's item, or the column and its row
}

// sheet is a page's registers.
type sheet struct {
	list, vectors []register
	matrix        bool // vectors holds one signal with two axes
	rows          sim.Axis
	height, width int // in rows and columns
}

func (p *Registers) sheet(s Scene) (sh sheet) {
	signals := s.signals(func(s sim.Signal) bool { return len(s.Axes) <= 2 })
	for _, signal := range signals {
		switch r := s.register(signal, &p.changes); {
		case len(signal.Axes) == 0:
			sh.list = append(sh.list, r)
		case len(signal.Axes) == 2 && len(sh.vectors) == 0:
			sh.vectors = []register{r}
			sh.matrix = true
			sh.height = signal.Axes[0].Len
			sh.width = signal.Axes[1].Len
		case len(signal.Axes) == 1 && !sh.matrix:
			sh.vectors = append(sh.vectors, r)
			sh.height = max(sh.height, signal.Len())
			sh.width++
		}
	}
	p.item = clamp(p.item, len(sh.list))
	p.column = clamp(p.column, sh.width)
	if sh.width > 0 {
		sh.rows = sh.vectors[0].Axes[0]
		p.row = clamp(p.row, sh.columnOf(p.column).Axes[0].Len)
	}
	p.inList = sh.width == 0 || p.inList && len(sh.list) > 0
	return sh
}

func (sh sheet) columnOf(column int) register {
	if sh.matrix {
		return sh.vectors[0]
	}
	return sh.vectors[column]
}

func (sh sheet) index(row, column int) int {
	if sh.matrix {
		return row*sh.width + column
	}
	return row
}

func (p *Registers) Draw(s Scene, c draw.Canvas) Caption {
	p.changes.update(s)
	sh := p.sheet(s)
	if len(sh.list)+sh.width == 0 {
		return empty(c)
	}
	p.targets = p.targets[:0]
	p.marks = marksInView{}
	cursor := p.Cursor(s)
	marked := s.Focused || s.Selected.String() == cursor.String()
	room := c.H
	if sh.width > 0 {
		room = max(c.H/2, c.H-sh.height-2)
	}
	y, key := p.drawList(c.Sub(0, 0, c.W, room), sh.list, marked && p.inList)
	if y > 0 && y+sh.height+1 < c.H {
		y++
	}
	if sh.width > 0 {
		key = p.drawColumns(c, y, sh, marked && !p.inList)
	}
	caption := Caption{Help: s.describe(cursor)}
	p.explainMarks(c, &caption)
	for _, part := range key {
		longer := caption
		longer.addKey(dim(c, part))
		if c.SpansWidth(longer.Key...)+2 <= c.W {
			caption = longer
		}
	}
	if signal, err := s.Signal(cursor); err == nil && signal.Fixed.Bits > 0 {
		caption.Note = signal.Fixed.String() + " " + s.Radix.String()
	}
	return caption
}

func (p *Registers) explainMarks(c draw.Canvas, caption *Caption) {
	add := func(inView bool, mark, meaning string, style draw.Style) {
		if inView {
			caption.addKey([]draw.Span{{Text: mark, Style: style}, {Text: " " + meaning, Style: c.Dim}})
		}
	}
	add(p.marks.differsFrom != "", differsMark, p.marks.differsFrom+" differs", c.Bad)
	add(p.marks.saturated, saturatedMark, "at its limit", c.Bad)
	add(p.marks.changed, changedMark, "changed", c.Warn)
}

func (p *Registers) put(c draw.Canvas, out reading, width int, target registerTarget, cursor bool) {
	out.draw(c.Part(target.Rectangle), width, cursor)
	p.targets = append(p.targets, target)
	p.marks.changed = p.marks.changed || out.mark.Text == changedMark
	p.marks.saturated = p.marks.saturated || out.mark.Text == saturatedMark
	p.marks.differsFrom = cmp.Or(p.marks.differsFrom, out.differsFrom)
}

// drawList fills lines from left to right, with no more items in each than it must. It returns how many it took.
func (p *Registers) drawList(c draw.Canvas, list []register, cursor bool) (lines int, key []string) {
	if len(list) == 0 {
		return 0, nil
	}
	readings := make([]reading, len(list))
	names := 0
	values := realWidth
	cells := 0
	for i, r := range list {
		readings[i] = r.read(c.Theme, 0)
		names = max(names, c.Width(r.title))
		values = max(values, min(c.Width(readings[i].value.Text), c.W*2/3))
	}
	for _, r := range list {
		cells = max(cells, r.cells(values)+c.Width(r.Unit))
	}
	names = max(min(names, c.W-cells-2), 1)
	pitch := names + cells + 3
	p.across = max(min((c.W+1)/pitch, ceilDiv(len(list), max(c.H, 1))), 1)
	lines = ceilDiv(len(list), p.across)
	p.listTop = scroll(p.listTop, p.item/p.across, c.H, lines)
	for i, r := range list {
		x, y := 1+i%p.across*pitch, i/p.across-p.listTop
		if y >= 0 && y < c.H {
			c.Sub(x, y, names, 1).Text(0, 0, r.title, c.Dim)
			p.put(c, readings[i], values, registerTarget{draw.Rect(x+names+1, y, cells, 1), true, i, 0}, cursor && i == p.item)
			c.Text(x+names+1+r.cells(values), y, r.Unit, c.Dim)
		}
	}
	return min(lines, c.H), []string{more(p.listTop, c.H, lines)}
}

type registerColumn struct {
	register
	heading  string
	readings []reading
	width    int
}

func (p *Registers) readColumn(c draw.Canvas, sh sheet, index, rows int) registerColumn {
	column := registerColumn{register: sh.columnOf(index)}
	column.heading = column.title
	if sh.matrix {
		column.heading = column.Axes[1].Heading(index)
	}
	column.width = min(c.Width(column.heading), 2*realWidth)
	if column.other != nil {
		column.width = max(column.width, c.Width(column.Counterpart.Heading))
	}
	for row := p.top; row < min(p.top+rows, column.Axes[0].Len); row++ {
		out := column.read(c.Theme, sh.index(row, index))
		column.readings = append(column.readings, out)
		column.width = max(column.width, c.Width(out.value.Text), c.Width(out.other.Text))
	}
	return column
}

func (p *Registers) drawColumns(c draw.Canvas, y int, sh sheet, cursor bool) (key []string) {
	rows := max(min(c.H-y-1, sh.height), 0)
	p.top = scroll(p.top, p.row, rows, sh.height)
	labels := 2
	for row := p.top; row < p.top+rows; row++ {
		labels = max(labels, min(c.Width(rowLabel(sh.rows, row)), c.W/3))
	}
	columns := p.visibleColumns(c, sh, rows, c.W-labels-1, (c.H-y)/(rows+1))
	x := labels + 2
	for n, column := range columns {
		if n > 0 && x+column.cells(column.width) > c.W {
			x, y = labels+2, y+rows+1
		}
		for row := 0; row < rows && x == labels+2; row++ {
			c.Sub(1, y+1+row, labels, 1).Right(labels, 0, rowLabel(sh.rows, p.top+row), c.Dim)
			if cursor && p.top+row == p.row {
				c.Set(0, y+1+row, '▸', c.Accent)
			}
		}
		c.Sub(x, y, column.width, 1).Right(column.width, 0, column.heading, c.Strong)
		if column.other != nil {
			c.Sub(x, y, c.W, 1).Right(2*column.width+2, 0, column.Counterpart.Heading, c.Dim)
		}
		for row, out := range column.readings {
			target := registerTarget{draw.Rect(x, y+1+row, column.cells(column.width), 1), false, p.left + n, p.top + row}
			p.put(c, out, column.width, target, cursor && target.item == p.column && target.index == p.row)
		}
		x += column.cells(column.width) + 1
	}
	down := portion(sh.rows.Name, p.top, rows, sh.rows.Len)
	if down == "" || p.top >= sh.rows.Len {
		down = sh.rows.Name + " ↓"
	}
	switch {
	case sh.matrix:
		return []string{down, sh.vectors[0].Axes[1].Name + " →"}
	case len(columns) < sh.width:
		return []string{sideways(p.left, len(columns), sh.width), down}
	}
	return []string{down}
}

// visibleColumns scrolls sideways until the cursor's column is whole. Short columns go on in further bands below.
func (p *Registers) visibleColumns(c draw.Canvas, sh sheet, rows, room, bands int) (columns []registerColumn) {
	bands = max(bands, 1)
	overflows := func() bool {
		band := 1
		used := 0
		for _, column := range columns {
			width := column.cells(column.width) + 1
			if used > 0 && used+width > room {
				band++
				used = 0
			}
			used += width
		}
		return band > bands
	}
	p.left = max(min(p.left, p.column), p.column-bands*max(room, 0)/3, 0)
	for index := p.left; index < sh.width; index++ {
		columns = append(columns, p.readColumn(c, sh, index, rows))
		if index > p.column && overflows() {
			return columns[:len(columns)-1]
		}
		for overflows() {
			columns = columns[1:]
			p.left++
		}
	}
	return columns
}

func rowLabel(axis sim.Axis, row int) string {
	if row >= axis.Len {
		axis.Label = nil
	}
	return axis.Heading(row)
}

// Height is a line for each single value, one for the headings and one for each row.
func (p *Registers) Height(s Scene) int {
	sh := (&Registers{}).sheet(s) // another page's sheet must not move the cursor
	return len(sh.list) + 1 + sh.height
}
