package tui

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// statusLine makes the top line of the screen.
type statusLine struct {
	theme     *draw.Theme
	workspace *session.Workspace
	activity  runner.Activity
	score     sim.Score
	moving    bool // the run is going forward, by itself or in a long command
	following bool
}

func (l statusLine) items() []item {
	s := l.workspace.Session()
	t := l.theme
	status := s.Status()
	one := func(text string, style draw.Style) []draw.Span { return []draw.Span{{Text: text, Style: style}} }
	state, style := l.state()
	items := []item{
		{spans: one("synaptick", t.Accent.With(draw.Bold)), dropRank: 9},
		{spans: append(one(s.Setup().Preset, t.Strong), one(" ▾", t.Dim)...), dropRank: 1, key: "o"},
		{spans: one(" "+state+" ", style.With(draw.Reverse|draw.Bold)), key: "space"},
	}
	if l.following {
		items = slices.Insert(items, 1, item{spans: one(" FOLLOWING ", t.Accent.With(draw.Reverse|draw.Bold)), key: "f"})
	}
	items = append(items, l.scoreItems()...)
	if status.Warning != "" {
		items = append(items, item{spans: one("warning", t.Warn.With(draw.Bold)), dropRank: 2})
	}
	for i, coordinate := range status.Place {
		name := coordinate.Name
		value := coordinate.Value
		if name != "" {
			name += " "
		}
		// The large units matter most, unless the user is stepping through a tick.
		dropRank := 4
		if within := !l.moving && s.StepLevel < s.Description().Tick; !within && i > 1 || within && i < len(status.Place)-2 {
			dropRank = 6
		}
		items = append(items, item{spans: []draw.Span{{Text: name, Style: t.Dim}, {Text: value}}, dropRank: dropRank})
	}
	level := item{dropRank: 3, atEnd: true, key: "S"}
	speed := item{dropRank: 7, atEnd: true}
	level.spans = []draw.Span{{Text: "step: ", Style: t.Dim}, {Text: s.Description().Levels[s.StepLevel]}}
	speed.spans = l.speedSpans()
	if l.moving {
		level.dropRank, speed.dropRank = speed.dropRank, level.dropRank
	}
	return append(items, level, speed)
}

// scoreItems gives the headline score with its verdict and, where there is room, what it is judged against.
func (l statusLine) scoreItems() (items []item) {
	score := l.score
	if verdict := l.theme.Verdict(score); verdict.Text != "" {
		items = append(items, item{spans: []draw.Span{verdict}, dropRank: 1})
	}
	if score.Known() && score.Note != "" {
		const briefNote = 16 // such as a second score, which matters more than the place
		note := item{spans: []draw.Span{{Text: score.Note}}, dropRank: 5}
		if l.theme.Width(score.Note) <= briefNote {
			note.dropRank = 3
		}
		items = append(items, note)
	}
	if score.Verdict() != sim.Unjudged {
		items = append(items, item{spans: []draw.Span{{Text: "baseline " + score.Write(score.Baseline), Style: l.theme.Dim}}, dropRank: 8})
	}
	return items
}

func (l statusLine) state() (string, draw.Style) {
	s := l.workspace.Session()
	t := l.theme
	reached, _ := s.Reached()
	switch outcome := s.Model().Outcome(); {
	case l.activity.Busy:
		return "WORKING", t.Warn
	case l.workspace.Running():
		return "RUNNING", t.Accent
	case outcome == sim.Diverged:
		return "DIVERGED", t.Bad
	case outcome == sim.Halted:
		return "HALTED", t.Warn
	case outcome != sim.Going:
		return strings.ToUpper(string(outcome)), t.Plain
	case s.Now().At.Before(reached):
		return "PAUSED in the past", t.Warn
	}
	return "PAUSED", t.Warn
}

// speedSpans gives the speed that is aimed for, or the one that is reached if that falls short.
func (l statusLine) speedSpans() []draw.Span {
	speed, _ := l.workspace.Speed()
	unit := draw.Span{Text: " ticks/s", Style: l.theme.Dim}
	switch rate := l.activity.Rate; {
	case rate > 0 && speed == sim.FlatOut:
		return []draw.Span{{Text: "max " + draw.Short(rate)}, unit}
	case speed == sim.FlatOut:
		return []draw.Span{{Text: "flat out"}}
	case rate > 0 && rate < speed/2 && speed > blurSpeed:
		speed = rate
	case speed > 10:
		speed = float64(int(speed))
	}
	return []draw.Span{{Text: draw.Short(speed)}, unit}
}
