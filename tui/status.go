package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

// item is a part of the status line or the footer.
type item struct {
	spans  []draw.Span
	spare  int // those with the most go first when room is short
	atEnd  bool
	action string // the key that a click presses
}

// fit drops items until the rest fit, with a gap between them.
func fit(t *draw.Theme, items []item, width, gap int) []item {
	for len(items) > 0 {
		used, sparest := 2-gap, 0
		for i, it := range items {
			used += t.SpansWidth(it.spans...) + gap
			if it.spare >= items[sparest].spare {
				sparest = i
			}
		}
		if used <= width || items[sparest].spare == 0 {
			break
		}
		items = slices.Delete(items, sparest, sparest+1)
	}
	return items
}

func (b *board) paintItems(c draw.Canvas, y int, items []item) {
	gap := 3
	if c.W < 110 {
		gap = 2
	}
	items = fit(c.Theme, items, c.W, gap)
	end := c.W - 1 + gap
	for _, it := range items {
		if it.atEnd {
			end -= c.SpansWidth(it.spans...) + gap
		}
	}
	x := 1
	for _, it := range items {
		if it.atEnd {
			x = max(x, end)
		}
		start := x
		x = c.Spans(x, y, it.spans...) + gap
		if it.action != "" {
			b.hotspots = append(b.hotspots, hotspot{draw.Rect(start, y, x-gap-start, 1), func() { b.press(it.action) }})
		}
	}
}

func (b *board) paintStatus(c draw.Canvas) {
	s := b.session()
	status := s.Model().Status()
	one := func(text string, style draw.Style) []draw.Span { return []draw.Span{{Text: text, Style: style}} }
	state, style := b.state()
	items := []item{
		{spans: one("synaptick", c.Accent.With(draw.Bold)), spare: 9},
		{spans: one(s.Setup().Preset, c.Strong), spare: 1},
		{spans: one(" "+state+" ", style.With(draw.Reverse|draw.Bold)), action: "space"},
	}
	if b.following {
		items = slices.Insert(items, 1, item{spans: one(" FOLLOWING ", c.Accent.With(draw.Reverse|draw.Bold)), action: "f"})
	}
	if status.Warning != "" {
		items = append(items, item{spans: one("warning", c.Warn.With(draw.Bold)), spare: 2})
	}
	const digits = "0123456789"
	for i, where := range status.Where {
		name, value := "", where
		if first, rest, found := strings.Cut(where, " "); found && !strings.ContainsAny(first, digits) && (strings.ContainsAny(rest, digits) || rest != strings.ToLower(rest)) {
			name, value = first+" ", rest
		}
		// The large units matter most, unless the user is stepping through a tick.
		spare := 4
		if within := b.speed() == 0 && s.StepLevel < s.Description().Tick; !within && i > 1 || within && i < len(status.Where)-2 {
			spare = 6
		}
		items = append(items, item{spans: []draw.Span{{Text: name, Style: c.Dim}, {Text: value}}, spare: spare})
	}
	level := item{spare: 3, atEnd: true, action: "S"}
	speed := item{spare: 7, atEnd: true}
	level.spans = []draw.Span{{Text: "step: ", Style: c.Dim}, {Text: s.Description().Levels[s.StepLevel]}}
	speed.spans = b.speedSpans()
	if b.speed() > 0 {
		level.spare, speed.spare = speed.spare, level.spare
	}
	b.paintItems(c, 0, append(items, level, speed))
}

func (b *board) state() (string, draw.Style) {
	s, t := b.session(), b.theme
	reached, _ := s.Reached()
	switch outcome := s.Model().Outcome(); {
	case b.activity.Busy:
		return "WORKING", t.Warn
	case b.workspace.Running():
		return "RUNNING", t.Good
	case outcome == sim.Diverged:
		return "DIVERGED", t.Bad
	case outcome != sim.Going:
		return strings.ToUpper(string(outcome)), t.Accent
	case s.Now().At.Before(reached):
		return "PAUSED in the past", t.Warn
	}
	return "PAUSED", t.Warn
}

// speedSpans gives the speed that is aimed for, or the one that is reached if that falls short.
func (b *board) speedSpans() []draw.Span {
	speed, _ := b.workspace.Speed()
	unit := draw.Span{Text: " ticks/s", Style: b.theme.Dim}
	switch rate := b.activity.Rate; {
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

// footerKeys are the keys that the footer offers, with a word for each. Those with the most to spare go first.
var footerKeys = []struct {
	key, label string
	spare      int
}{
	{"esc", "close", 1}, {"space", "run", 1}, {".", "step", 2}, {",", "back", 2}, {"s", "step size", 7}, {"-", "slower", 6}, {"+", "faster", 5},
	{"tab", "pane", 3}, {"]", "page", 4}, {"z", "zoom", 8}, {"w", "why", 4}, {"b", "break", 9}, {"p", "pin", 10}, {"r", "restart", 10},
	{"u", "undo", 10}, {"i", "scores", 11}, {":", "command", 3}, {"?", "help", 0}, {"q", "quit", 0},
}

// paintFooter shows as many keys as fit, and always ends in help and quit.
func (b *board) paintFooter(c draw.Canvas) {
	var items []item
	add := func(key, label string, spare int) {
		spans := []draw.Span{{Text: key, Style: c.Accent.With(draw.Bold)}, {Text: " " + label, Style: c.Dim}}
		items = append(items, item{spans, spare, spare == 0, key})
	}
	for _, f := range footerKeys {
		switch {
		case b.following && !slices.Contains(lookingKeys, f.key):
			continue
		case f.key == "?":
			b.addClassKeys(add)
			if code := b.options.Class.Code; code != "" { // always in sight, since a dropped connection leaves this screen behind
				items = append(items, item{spans: []draw.Span{{Text: "resume " + code, Style: c.Dim}}, spare: 1, atEnd: true})
			}
		case f.key == "esc" && b.popup == nil && !b.zoomed && b.focus != b.why, f.key == "]" && len(b.focus.view.Pages) < 2:
			continue
		case f.key == "space" && b.speed() > 0:
			f.label = "pause"
		}
		add(f.key, f.label, f.spare)
	}
	b.paintItems(c, c.H-1, items)
}

// lookingKeys are those of the footer that change nothing in the run.
var lookingKeys = []string{"esc", "tab", "]", "z", "w", "i", "?", "q"}

func (b *board) addClassKeys(add func(key, label string, spare int)) {
	switch class := b.options.Class; {
	case b.following:
		add("F", "fork", 1)
		add("f", "my run", 1)
	case class.Teacher != nil:
		add("f", "follow", 2)
	case class.Roster != nil:
		here, _ := pane.Present(class.Roster())
		add("c", fmt.Sprintf("class of %d", here), 1)
	}
}
