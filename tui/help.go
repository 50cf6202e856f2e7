package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

type helpRow struct{ name, help string }

var arrowNames = strings.NewReplacer("left down up right", "arrows", "pgup pgdown", "pgup pgdn", "delete backspace", "delete")

func keyRows(groups []KeyGroup) (rows []helpRow) {
	for _, group := range groups {
		rows = append(rows, helpRow{arrowNames.Replace(strings.Join(group.Names, " ")), group.Help})
	}
	return rows
}

// help lists the keys, in two columns where there is room, and then the commands.
func help(b *board) pane.Pane {
	run, screen := KeyGroups()
	t := b.theme
	lines := section(t, "Keys for the run", keyRows(run))
	right := section(t, "Keys for the screen", keyRows(screen))
	if column := widest(t, lines) + 3; column+widest(t, right) <= b.terminal.width-4 {
		lines = append(lines, make([][]draw.Span, max(len(right)-len(lines), 0))...)
		for i, line := range right {
			lines[i] = slices.Concat(lines[i], []draw.Span{{Text: strings.Repeat(" ", column-t.SpansWidth(lines[i]...))}}, line)
		}
	} else {
		lines = slices.Concat(lines, [][]draw.Span{nil}, right)
	}
	lines = append(lines, nil, []draw.Span{{Text: "The mouse picks panes, values, pages and the footer's keys. A click on the timeline goes there; ▲ is an edit and ◆ a hit.", Style: t.Dim}})

	var groups []string
	rows := map[string][]helpRow{}
	for _, c := range command.Table() {
		if rows[c.Group] == nil {
			groups = append(groups, c.Group)
		}
		rows[c.Group] = append(rows[c.Group], helpRow{":" + c.Synopsis(), c.Help})
	}
	for _, group := range groups {
		lines = append(append(lines, nil), section(t, group, rows[group])...)
	}
	return &pane.Reader{Lines: lines}
}

func section(t *draw.Theme, title string, rows []helpRow) [][]draw.Span {
	const widestName = 32
	width := 0
	for _, row := range rows {
		width = max(width, min(t.Width(row.name), widestName))
	}
	lines := [][]draw.Span{{{Text: title, Style: t.Strong}}}
	for _, row := range rows {
		lines = append(lines, []draw.Span{{Text: row.name + strings.Repeat(" ", max(width-t.Width(row.name), 0)+2), Style: t.Accent}, {Text: row.help}})
	}
	return lines
}

func widest(t *draw.Theme, lines [][]draw.Span) (width int) {
	for _, line := range lines {
		width = max(width, t.SpansWidth(line...))
	}
	return width
}

// about describes the run: what it is, what was read from its data, and its scores as they stand.
func about(b *board) pane.Pane {
	s, t := b.session(), b.theme
	setup := s.Setup()
	lines := [][]draw.Span{{{Text: setup.Preset + "  ", Style: t.Strong}, {Text: setup.Description}}}
	for _, note := range s.Description().Notes {
		lines = append(lines, []draw.Span{{Text: note}})
	}
	var metrics []helpRow
	for _, m := range s.Model().Metrics() {
		metrics = append(metrics, helpRow{m.Name, cmp.Or(m.Text, fmt.Sprintf("%.5g", m.Value))})
	}
	lines = append(append(lines, nil), section(t, fmt.Sprintf("Scores at tick %v, seed %d", s.Now().At, setup.Seed), metrics)...)
	if setup.Next != "" {
		lines = append(lines, nil, []draw.Span{{Text: "Next  ", Style: t.Strong}, {Text: setup.Next}})
	}
	return &pane.Reader{Lines: lines}
}
