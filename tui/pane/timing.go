package pane

import (
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Timing draws single values over their counterparts as a waveform viewer does, in the ticks around the present one.
type Timing struct {
	first        int64 // the tick in the leftmost column
	left, column int   // the cells before it, and those of each tick

	// What was last read, since that takes a replay.
	version session.Version
	asked   string
	lanes   [][]tickValue
}

// tickValue is one element at the end of one tick.
type tickValue struct {
	exists       bool
	value, other string // as the radix writes them; other is "" where there is none
	time         string
	differs      bool
}

const timingHeader = 2 // the lines for the ticks and the times

// Height implements Finite.
func (t *Timing) Height(s Scene) int { return timingHeader + 2*len(s.Page.Signals) }

// presentTick returns the tick that is under way, or else the one that has just ended.
func presentTick(s Scene) int64 {
	at := s.Now().At
	return max(at.Tick-int64(1-min(at.Sub, 1)), 0)
}

func (t *Timing) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(func(signal sim.Signal) bool { return numbers(0)(signal) && signal.Counterpart != nil })
	if len(signals) == 0 {
		return empty(c)
	}
	signals = signals[:min(len(signals), max((c.H-timingHeader)/2, 1))]
	t.left, t.column = 0, realWidth+2
	for _, signal := range signals {
		t.left = max(t.left, c.Width(signal.ref.String())+1, c.Width(signal.Counterpart.Heading)+3)
		if signal.Fixed.Bits > 0 {
			low, _ := signal.Fixed.Limits()
			t.column = max(t.column, len(s.Radix.format(signal.Signal, low))+2)
		}
	}
	count := max((c.W-t.left)/t.column, 1)
	now := presentTick(s)
	t.first = max(now-int64(count/2), 0)
	if err := t.read(s, signals, count); err != nil {
		return notReady(c, err)
	}
	present := int(now - t.first)
	t.drawHeader(c, present)
	for n, signal := range signals {
		y := timingHeader + 2*n
		c.Text(0, y, signal.ref.String(), c.Strong)
		c.Right(t.left-1, y+1, signal.Counterpart.Heading, c.Dim)
		t.drawLane(c, y, t.lanes[n], signal.Kind == sim.Spikes, false)
		t.drawLane(c, y+1, t.lanes[n], signal.Kind == sim.Spikes, true)
	}
	caption := Caption{
		Key:  []draw.Span{{Text: differsMark, Style: c.Bad}, {Text: " " + signals[0].Counterpart.Source + " differs", Style: c.Dim}},
		Help: "← → move by a tick, and a click goes to one",
	}
	if time := t.lanes[0][present].time; time != "" {
		caption.Note = fmt.Sprintf("%v at %s", signals[0].ref, time)
	}
	return caption
}

func (t *Timing) read(s Scene, signals []shown, count int) error {
	asked := fmt.Sprint(s.Page.Signals, len(signals), count, s.Radix)
	if t.version == s.Version() && t.asked == asked {
		return nil
	}
	t.asked = ""
	t.lanes = make([][]tickValue, len(signals))
	for n := range t.lanes {
		t.lanes[n] = make([]tickValue, count)
	}
	err := s.Around(t.first, t.first+int64(count), func(tick int64, all []sim.Signal) {
		for n, signal := range signals {
			t.lanes[n][tick-t.first] = tickValueOf(all, signal, s.Radix)
		}
	})
	if err == nil {
		t.version = s.Version()
		t.asked = asked
	}
	return err
}

func tickValueOf(all []sim.Signal, signal shown, radix Radix) (m tickValue) {
	find := func(name string) (sim.Signal, bool) {
		found, err := sim.FindSignal(all, sim.Ref{Name: name, Index: signal.ref.Index})
		return found, err == nil
	}
	own, exists := find(signal.ref.Name)
	if !exists {
		return m
	}
	m = tickValue{exists: true, value: strings.TrimSpace(radix.format(own, own.At(0)))}
	switch other, found := find(signal.Counterpart.Signal); {
	case !found:
	case signal.Counterpart.Invalid != "" && other.Cell(0) == signal.Counterpart.Invalid:
		m.other = signal.Counterpart.Invalid
		m.differs = true
	case !math.IsNaN(other.At(0)):
		m.other = strings.TrimSpace(radix.format(own, other.At(0)))
		m.differs = other.At(0) != own.At(0)
	}
	if time, found := find(signal.Counterpart.Time); found {
		m.time = time.Cell(0)
	}
	return m
}

// drawHeader writes each tick's number, and the first element's times wherever they have room, the present one's first.
func (t *Timing) drawHeader(c draw.Canvas, present int) {
	x := func(n int) int { return t.left + n*t.column }
	c.Text(0, 0, "tick", c.Dim)
	if time := t.lanes[0][present].time; time != "" {
		c.Text(0, 1, "time", c.Dim)
		c.Text(min(x(present)+1, c.W-len(time)), 1, time, c.Accent)
	}
	free := 0 // the first column that no time has taken
	for n, m := range t.lanes[0] {
		if m.exists {
			c.Text(x(n)+1, 0, fmt.Sprint(t.first+int64(n)), c.Dim)
		}
		end := x(n) + 1 + len(m.time)
		if n == present || x(n) > free && end <= c.W && (n > present || end < x(present)) {
			free = end
			if n != present {
				c.Text(x(n)+1, 1, m.time, c.Dim)
			}
		}
	}
	c.Sub(x(present), 0, t.column, 1).Highlight()
}

// drawLane draws the values or their counterparts: a number as a bus with a mark at each change, and a bit as a level.
func (t *Timing) drawLane(c draw.Canvas, y int, lane []tickValue, isBit, counterpart bool) {
	last := ""
	for n, m := range lane {
		text := m.value
		style := c.Plain
		if counterpart {
			text = m.other
		}
		wrong := counterpart && m.differs
		if wrong {
			style = c.Bad
		}
		cell := c.Sub(t.left+n*t.column, y, t.column, 1)
		switch {
		case text == "":
		case isBit && text == "1":
			cell.Fill('▀', style)
		case isBit && text == "0":
			cell.Fill('_', style)
		case text == last && !wrong:
			cell.Fill('─', c.Rule)
		default:
			cell.Fill('─', c.Rule)
			cell.Set(0, 0, '│', c.Rule)
			cell.Text(1, 0, text+" ", style)
		}
		if wrong {
			cell.Text(0, 0, differsMark, style)
		}
		last = text
	}
}

func (t *Timing) Handle(s Scene, in Input) Action {
	tick := presentTick(s)
	switch {
	case in.Kind == Move && in.X != 0:
		tick += int64(in.X)
	case in.Kind == Click && in.X >= t.left && t.column > 0:
		tick = t.first + int64((in.X-t.left)/t.column)
	default:
		return Action{}
	}
	return Action{Run: fmt.Sprint("goto ", max(tick, 0)+1)}
}
