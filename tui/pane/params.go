package pane

import (
	"cmp"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Params lists the parameters. A value that waits for a restart follows the one in use.
type Params struct {
	KnobKeys map[string]string // the keys that nudge a parameter: "e/E" for "eta"

	list
	drawn []paramLine
	names paramNames
}

// paramNames keeps the parameters' names as they are cut, apart from each other, to each width that has been needed.
type paramNames struct {
	whole   []string
	theme   *draw.Theme
	byWidth map[int][]string
}

func (n *paramNames) cut(t *draw.Theme, params []sim.Param, i, width int) string {
	if t.Width(params[i].Name) <= width {
		return params[i].Name
	}
	if whole := sim.ParamNames(params); t != n.theme || !slices.Equal(whole, n.whole) {
		*n = paramNames{whole, t, map[int][]string{}}
	}
	if n.byWidth[width] == nil {
		n.byWidth[width] = t.Labels(n.whole, width)
	}
	return n.byWidth[width][i]
}

type paramLine struct {
	param  int
	reason string // if set, the line is a part of why the parameter above does not apply
}

const knobs = 3 // η, μ and θ, with which every table starts

// ordered puts the advanced parameters last.
func ordered(s Scene) []sim.Param {
	params := slices.Clone(s.Params())
	slices.SortStableFunc(params, func(a, b sim.Param) int { return cmp.Compare(rank(a), rank(b)) })
	return params
}

func rank(p sim.Param) int {
	if p.Advanced {
		return 1
	}
	return 0
}

func (p *Params) Draw(s Scene, c draw.Canvas) Caption {
	params := ordered(s)
	waiting := false
	lines := p.lines(c, params)
	inLines := list{slices.IndexFunc(lines, func(l paramLine) bool { return l.param == clamp(p.cursor, len(params)) }), p.top}
	caption := inLines.draw(s, c, len(lines), func(n int, line draw.Canvas) {
		i := lines[n].param
		param := params[i]
		if lines[n].reason != "" {
			line.Text(2, 0, lines[n].reason, c.Dim)
			return
		}
		name := draw.Span{Text: param.Name}
		value := []draw.Span{{Text: param.Display(), Style: c.Accent}}
		if param.Unused != "" {
			name.Style = c.Dim
			value[0].Style = c.Dim
		} else if !param.Live {
			value[0].Style = c.Plain
		}
		if next, found := s.Pending(param.Name); found {
			value = []draw.Span{{Text: param.Value.Get(), Style: c.Dim}, {Text: "→" + next, Style: c.Warn.With(draw.Bold)}}
			waiting = true
		}
		if i < knobs {
			p.drawKnob(line, param, name.Style, value)
			return
		}
		name.Text = p.names.cut(c.Theme, params, i, max(line.W-c.SpansWidth(value...)-1, line.W*2/5))
		x := line.Spans(0, 0, name)
		line.Spans(max(line.W-c.SpansWidth(value...), x+1), 0, value...)
	})
	p.cursor = clamp(p.cursor, len(params))
	p.top = inLines.top
	p.drawn = lines
	if waiting {
		caption.Key = []draw.Span{{Text: "r", Style: c.Warn.With(draw.Bold)}, {Text: " restarts", Style: c.Warn}}
	}
	switch param := params[p.cursor]; {
	case param.Unused != "":
		caption.Help = param.Name + ": " + param.Unused
	case param.Live:
		caption.Help = param.Name + " = " + param.Display() + ": " + param.Help
	default:
		caption.Help = param.Name + " = " + param.Display() + " (needs a restart): " + param.Help
	}
	return caption
}

// lines gives a knob that does not apply its reason underneath, if there is room. The message line has it in any case.
func (p *Params) lines(c draw.Canvas, params []sim.Param) (lines []paramLine) {
	const roomy = 10
	for i, param := range params {
		lines = append(lines, paramLine{param: i})
		if i < knobs && param.Unused != "" && c.H >= roomy {
			for _, part := range c.Wrap(param.Unused, c.W-4) {
				lines = append(lines, paramLine{i, part})
			}
		}
	}
	return lines
}

func (p *Params) drawKnob(line draw.Canvas, param sim.Param, style draw.Style, value []draw.Span) {
	x := line.Text(0, 0, cmp.Or(param.Symbol, param.Name), style.With(draw.Bold)) + 1
	x = line.Spans(x, 0, value...)
	if keys := p.KnobKeys[param.Name]; param.Unused == "" && x+len(keys) < line.W {
		line.Right(line.W, 0, keys, line.Dim)
	}
}

func (p *Params) Handle(s Scene, in Input) Action {
	params := ordered(s)
	if in.Kind == Click && p.top+in.Y < len(p.drawn) {
		in.Y = p.drawn[p.top+in.Y].param - p.top
	}
	chosen := p.handle(in, len(params))
	switch param := params[p.cursor]; {
	case in.Kind == Move && in.X < 0:
		return Action{Run: "nudge " + param.Name + " down"}
	case in.Kind == Move && in.X > 0, chosen && param.Unused != "": // which then says why it does not apply
		return Action{Run: "nudge " + param.Name + " up"}
	case chosen:
		return Action{Prompt: "set " + param.Name + " ", Hint: "now " + param.Value.Get() + " (" + param.Value.Range + "): " + param.Help}
	}
	return Action{}
}
