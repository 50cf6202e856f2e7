package hw

import (
	"context"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/cli/hw/clue"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// window replays the steps around the first wrong value, and resynchronises the model to the dump after every phase.
func (c *Comparison) window(ctx context.Context) (*clue.Window, error) {
	r := c.reading
	room := clue.Room(r.Network().Settings())
	from := max(r.trace.First, c.outcome.tick-room/2)
	t, err := r.play(ctx, from, nil)
	if err != nil {
		return nil, err
	}
	cursors := map[trace.Key]*trace.Cursor{}
	for _, column := range r.trace.Columns {
		cursors[column.Key] = column.Cursor()
	}
	tick := from - 1
	dump := func(k trace.Key) []int64 {
		if tick < r.trace.First {
			return r.shownStart(k)
		} else if cursors[k] != nil && cursors[k].Find(tick) && !t.rests(k, tick) {
			return cursors[k].Values
		}
		return nil
	}
	w := clue.Open(t.Network(), dump)
	recording := *r.script
	recording.beforeTick = func(net *core.Network) {
		if tick, _ = net.Position(); tick >= from {
			w.Begin(net)
		}
	}
	recording.afterPhase = func(t *replica, sub int) {
		if tick >= from {
			w.Resynchronise(t.Network(), sub, dump)
		}
	}
	start := t.clone()
	if len(r.edits) > 0 { // which only a replay from the first step makes in their places
		start = r.clone()
	}
	start.script = &recording
	_, err = start.play(ctx, min(from+room, r.trace.End()), nil)
	return w, err
}

// shownStart returns the dump's own starting values of a register if they are the model's, or else nil.
func (r *reading) shownStart(k trace.Key) []int64 {
	for _, start := range r.trace.Starts {
		if slices.Equal(start[k], k.Values(r.Network())) {
			return start[k]
		}
	}
	return nil
}

// mistakeClues are the listed mistakes that get past the step of the first wrong value, and fail later.
func (c *Comparison) mistakeClues(nearest []trial, wrong []clue.Wrong, e evidence) (clues []clue.Clue) {
	const most = 2
	for _, t := range nearest[:min(len(nearest), most)] {
		explained := slices.IndexFunc(wrong, func(w clue.Wrong) bool { return w.Tick >= t.tick })
		if explained < 0 {
			explained = len(wrong)
		}
		if t.tick <= c.outcome.tick || t.steps <= c.outcome.steps || explained < min(len(wrong), 2) {
			continue
		}
		text := fmt.Sprintf("the first %d steps, but no more, are as if %s", t.steps, causeOf(t, e).Title)
		clues = append(clues, clue.Clue{Text: text, Kind: clue.Mistake, Explains: explained, Of: len(wrong), First: true})
	}
	return clues
}

// mergeClues puts the mistakes after the leading twists that explain as much and spoil nothing, unless one of those explains all.
func mergeClues(found, mistakes []clue.Clue) []clue.Clue {
	isWhole := func(c clue.Clue) bool { return c.Kind == clue.Equation && c.Explains == c.Of && c.Spoils == 0 }
	if len(mistakes) == 0 || slices.ContainsFunc(found, isWhole) {
		return found
	}
	at := slices.IndexFunc(found, func(c clue.Clue) bool {
		return c.Kind == clue.Shape || c.Explains < mistakes[0].Explains || c.Explains == mistakes[0].Explains && c.Spoils > 0
	})
	if at < 0 {
		at = len(found)
	}
	return slices.Insert(found, at, mistakes...)
}
