package tui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

var arrowNames = strings.NewReplacer("left down up right", "arrows", "pgup pgdown", "pgup pgdn", "delete backspace", "delete")

func keyRows(groups []KeyGroup) (rows []pane.Entry) {
	for _, group := range groups {
		rows = append(rows, pane.Entry{Name: arrowNames.Replace(strings.Join(group.Names, " ")), Meaning: group.Help})
	}
	return rows
}

// help opens on the focused pane. Then it lists the keys, in two columns where there is room, and the commands.
func help(b *board) pane.Pane {
	const mouse = "The mouse picks panes, values, pages and keys. A click on the timeline goes there; ▲ is an edit and ◆ a hit."
	run, screen := KeyGroups()
	t := b.theme
	width := min(b.terminal.width, widestPopup) - 4
	keys := sideBySide(t, section(t, "Keys for the run", keyRows(run)), section(t, "Keys for the screen", keyRows(screen)), width)
	lines := slices.Concat(paneHelp(t, b.focus, width), gap, keys, gap, [][]draw.Span{{{Text: mouse, Style: t.Dim}}})

	var groups []string
	rows := map[string][]pane.Entry{}
	for _, c := range command.Table() {
		if rows[c.Group] == nil {
			groups = append(groups, c.Group)
		}
		rows[c.Group] = append(rows[c.Group], pane.Entry{Name: ":" + c.Synopsis(), Meaning: c.Help})
	}
	for _, group := range groups {
		lines = append(append(lines, nil), section(t, group, rows[group])...)
	}
	return &pane.Reader{Lines: lines}
}

// gap is a blank line.
var gap = [][]draw.Span{nil}

// paneHelp says what a pane shows, and gives its symbols and its keys.
func paneHelp(t *draw.Theme, x *box, width int) [][]draw.Span {
	guide := pane.GuideTo(x.Pane)
	if len(x.view.Pages) > 1 {
		guide.Keys = append(guide.Keys, pane.Entry{Name: "[ ]", Meaning: "the previous, the next page"})
	}
	shows := strings.TrimSpace(guide.Shows + " " + x.view.Help)
	about := [][]draw.Span{{{Text: x.view.Title + "  ", Style: t.Accent.With(draw.Bold)}, {Text: shows}}}
	return slices.Concat(about, gap, sideBySide(t, section(t, "Its symbols", guide.Symbols), section(t, "Its keys", guide.Keys), width))
}

// sideBySide joins two sections across if they fit a width, and else down.
func sideBySide(t *draw.Theme, left, right [][]draw.Span, width int) [][]draw.Span {
	const between = 3
	switch {
	case left == nil || right == nil:
		return slices.Concat(left, right)
	case widest(t, left)+between+widest(t, right) > width:
		return slices.Concat(left, gap, right)
	}
	padded := lipgloss.NewStyle().PaddingRight(between).Render(t.Render(left...))
	return draw.Parse(lipgloss.JoinHorizontal(lipgloss.Top, padded, t.Render(right...)))
}

// section lists entries under a title, or is nil if there are none.
func section(t *draw.Theme, title string, entries []pane.Entry) [][]draw.Span {
	const widestName = 32
	if len(entries) == 0 {
		return nil
	}
	width := 0
	for _, entry := range entries {
		width = max(width, min(t.Width(entry.Name), widestName))
	}
	lines := [][]draw.Span{{{Text: title, Style: t.Strong}}}
	for _, entry := range entries {
		name := entry.Name + strings.Repeat(" ", max(width-t.Width(entry.Name), 0)+2)
		lines = append(lines, []draw.Span{{Text: name, Style: t.Accent}, {Text: entry.Meaning}})
	}
	return lines
}

func widest(t *draw.Theme, lines [][]draw.Span) (width int) {
	for _, line := range lines {
		width = max(width, t.SpansWidth(line...))
	}
	return width
}
