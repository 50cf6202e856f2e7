package pane

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
)

// Models lists the presets under their models, and then the lessons. Only the group that holds the cursor is unfolded.
type Models struct {
	Lessons []*lesson.Lesson

	cursor, top int // a preset; a line
	lines       []modelLine
	current     string
}

type modelLine struct {
	preset  int // for a heading, its first
	heading bool
}

func (m *Models) presets(s Scene) []sim.Entry {
	presets := slices.Clip(s.Presets())
	for _, l := range m.Lessons {
		presets = append(presets, sim.Entry{Name: l.Name, Model: lesson.Prefix, ModelTitle: "Lessons", Description: l.Description})
	}
	if s.Preset() != m.current {
		m.current = s.Preset()
		m.cursor = slices.IndexFunc(presets, func(e sim.Entry) bool { return e.Name == m.current })
		if m.cursor < 0 {
			m.cursor = slices.IndexFunc(presets, func(e sim.Entry) bool { return e.Model == s.Family() })
		}
	}
	m.cursor = clamp(m.cursor, len(presets))
	m.lines = m.lines[:0]
	for i, e := range presets {
		if i == 0 || e.Model != presets[i-1].Model {
			m.lines = append(m.lines, modelLine{i, true})
		}
		if e.Model == presets[m.cursor].Model {
			m.lines = append(m.lines, modelLine{i, false})
		}
	}
	return presets
}

// Lines returns how many lines the list has.
func (m *Models) Lines(s Scene) int {
	m.presets(s)
	return len(m.lines)
}

func (m *Models) Draw(s Scene, c draw.Canvas) Caption {
	presets := m.presets(s)
	if len(presets) == 0 {
		return empty(c)
	}
	chosen := presets[m.cursor]
	lines := m.lines
	// Every model's name stays in view if there is room, and its presets scroll between them.
	first := slices.IndexFunc(lines, func(l modelLine) bool { return !l.heading })
	count := len(slices.DeleteFunc(slices.Clone(lines), func(l modelLine) bool { return l.heading }))
	room := c.H - (len(lines) - count)
	if room >= 2 {
		m.top = scroll(m.top, m.cursor-lines[first].preset, room, count)
		m.lines = slices.Concat(lines[:first], lines[first+m.top:first+min(m.top+room, count)], lines[first+count:])
	} else {
		room = c.H
		count = len(lines)
		m.top = scroll(m.top, slices.Index(lines, modelLine{preset: m.cursor}), room, count)
		m.lines = lines[m.top:min(m.top+room, count)]
	}
	for y, line := range m.lines {
		e := presets[line.preset]
		_, name, _ := strings.Cut(e.Name, "/")
		switch {
		case line.heading && e.Model == chosen.Model:
			c.Spans(0, y, draw.Span{Text: "▾ ", Style: c.Dim}, draw.Span{Text: e.ModelTitle, Style: c.Strong})
		case line.heading:
			c.Spans(0, y, draw.Span{Text: "▸ ", Style: c.Dim}, draw.Span{Text: e.ModelTitle})
		case e.Name == m.current:
			c.Text(1, y, "● "+name, c.Accent.With(draw.Bold))
		case e.NeedsData && !s.HasRun(e.Name):
			c.Spans(3, y, draw.Span{Text: name}, draw.Span{Text: "…", Style: c.Dim})
		default:
			c.Text(3, y, name, c.Plain)
			if s.HasRun(e.Name) {
				c.Set(1, y, '·', c.Accent)
			}
		}
		if s.Focused && line == (modelLine{preset: m.cursor}) {
			c.Sub(0, y, c.W, 1).Highlight()
		}
	}
	return Caption{Key: dim(c, more(m.top, room, count)), Help: chosen.Name + ": " + chosen.Description}
}

func (m *Models) Handle(s Scene, in Input) Action {
	clicked := modelLine{preset: -1}
	if in.Kind == Click && in.Y < len(m.lines) {
		clicked = m.lines[in.Y]
	}
	presets := m.presets(s)
	switch {
	case len(presets) == 0:
	case in.Kind == Move && in.X != 0:
		headings := slices.DeleteFunc(slices.Clone(m.lines), func(l modelLine) bool { return !l.heading })
		at := slices.IndexFunc(headings, func(l modelLine) bool { return presets[l.preset].Model == presets[m.cursor].Model })
		m.cursor = headings[clamp(at+in.X, len(headings))].preset
	case in.Kind == Move:
		m.cursor += in.Y
	case clicked.heading:
		m.cursor = clicked.preset
	case clicked.preset >= 0:
		m.cursor = clicked.preset
		fallthrough
	case in.Kind == Enter:
		chosen := clamp(m.cursor, len(presets))
		if n := chosen - (len(presets) - len(m.Lessons)); n >= 0 {
			return Action{Lesson: m.Lessons[n]}
		}
		e := presets[chosen]
		if e.NeedsData && (!s.HasRun(e.Name) || e.Name == m.current) {
			return AskForData(e)
		}
		return Action{Run: "load " + command.Quote(e.Name)}
	}
	return Action{}
}

// AskForData opens the prompt for the path of a preset's data.
func AskForData(e sim.Entry) Action {
	return Action{Prompt: "load " + command.Quote(e.Name) + " --data ", Hint: "type the path of " + e.DataHint}
}
