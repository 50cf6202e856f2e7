package tui

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/tui/pane"
)

// Key is a row of the one table of keys. Dispatch, the help, the footer and the reference page all come from it.
type Key struct {
	Name   string // as Bubble Tea has it
	Help   string // neighbours that have the same share a line of the help
	Line   string // the command that it runs, if that is all it does
	Effect Effect
	Stops  bool // during a long command, it ends that instead

	press  func(*board) // in place of Line
	knob   knob         // what Line nudges
	asks   bool         // it may open the prompt or change seats, so later keys wait for its answer
	closes bool         // while something is open that it closes, it does not stop a command
	footer footerHint
}

// Effect is how far a key reaches.
type Effect int

const (
	// Looks works the screen. It acts at once during a long command, and a follower may press it.
	// A change that the focused pane makes of it is treated as any other.
	Looks Effect = iota
	// Changes alters the run. It waits its turn during a long command, and is refused to a follower.
	Changes
	// OpensPrompt, Suspends, Quits and QuitsNow are the App's own, and never wait for the simulation.
	OpensPrompt
	Suspends
	Quits
	QuitsNow // even ahead of keys that are held back
)

// knob is a notch of "eta", "mu" or "theta".
type knob struct{ name, direction string }

func (k knob) line(target string) string { return "nudge " + target + " " + k.direction }

func knobKey(name string, k knob, help string) Key {
	return Key{Name: name, Help: help, Line: k.line(k.name), Effect: Changes, knob: k}
}

func commandKey(name, line, help string) Key {
	return Key{Name: name, Help: help, Line: line, Effect: Changes}
}

func screenKey(name, help string, press func(*board)) Key {
	return Key{Name: name, Help: help, press: press}
}

func moveKey(name, help string, x, y int) Key {
	return screenKey(name, help, func(b *board) { b.move(image.Pt(x, y)) })
}

func layoutKey(number int) Key {
	return screenKey(strconv.Itoa(number), "show a layout", func(b *board) { b.showLayout(number - 1) })
}

func paneKey(name, help string, kind pane.InputKind) Key {
	return screenKey(name, help, func(b *board) { b.handle(b.active(), pane.Input{Kind: kind}) })
}

func (k Key) changing() Key {
	k.Effect = Changes
	return k
}

func (k Key) asking() Key {
	k.asks = true
	return k
}

// inFooter offers the key in the footer. The highest ranks go first when room is short.
func (k Key) inFooter(label string, dropRank int) Key {
	return k.inFooterAs(func(*board) (string, int) { return label, dropRank })
}

func (k Key) inFooterAs(hint footerHint) Key {
	k.footer = hint
	return k
}

// Keys returns the table, in the order of the help and the footer.
func Keys() []Key {
	const allTheWay = 1 << 24
	return []Key{
		Key{Name: "esc", Help: "close, or go back", Stops: true, closes: true, press: (*board).close}.inFooterAs(closeHint),

		Key{Name: "space", Help: "run or pause", Line: "toggle", Effect: Changes, Stops: true}.inFooterAs(runHint),
		commandKey(".", "step", "step forward").inFooter("step", 2),
		commandKey(",", "back", "step back").inFooter("back", 2),
		commandKey("s", "level smaller", "smaller step").inFooter("step size", 7),
		commandKey("S", "level larger", "larger step"),
		commandKey("-", "speed slower", "slower").inFooter("slower", 6),
		commandKey("+", "speed faster", "faster").inFooter("faster", 5),
		commandKey("=", "speed faster", "faster"),
		knobKey("e", knob{"eta", "down"}, "lower η"),
		knobKey("E", knob{"eta", "up"}, "raise η"),
		knobKey("m", knob{"mu", "down"}, "lower μ"),
		knobKey("M", knob{"mu", "up"}, "raise μ"),
		knobKey("t", knob{"theta", "down"}, "lower θ"),
		knobKey("T", knob{"theta", "up"}, "raise θ"),

		layoutKey(1), layoutKey(2), layoutKey(3), layoutKey(4), layoutKey(5),
		screenKey("o", "the list of models", func(b *board) { b.toggleList(b.models) }).inFooterAs(modelsHint),
		screenKey("P", "the list of parameters", func(b *board) { b.toggleList(b.params) }).inFooterAs(paramsHint),
		screenKey("tab", "next, previous pane", func(b *board) { b.turnFocus(+1) }).inFooter("pane", 4),
		screenKey("shift+tab", "next, previous pane", func(b *board) { b.turnFocus(-1) }),
		moveKey("left", "move in the pane", -1, 0),
		moveKey("down", "move in the pane", 0, +1),
		moveKey("up", "move in the pane", 0, -1),
		moveKey("right", "move in the pane", +1, 0),
		moveKey("h", "the same as the arrows", -1, 0),
		moveKey("j", "the same as the arrows", 0, +1),
		moveKey("k", "the same as the arrows", 0, -1),
		moveKey("l", "the same as the arrows", +1, 0),
		screenKey("pgup", "move by a paneful", func(b *board) { b.moveByPane(-1) }),
		screenKey("pgdown", "move by a paneful", func(b *board) { b.moveByPane(+1) }),
		moveKey("home", "move to the top, the bottom", 0, -allTheWay),
		moveKey("end", "move to the top, the bottom", 0, +allTheWay),
		screenKey("[", "previous, next page", func(b *board) { b.flip(b.focus, -1) }),
		screenKey("]", "previous, next page", func(b *board) { b.flip(b.focus, +1) }).inFooterAs(pageHint),
		paneKey("enter", "choose, or type a value", pane.Enter).asking(),
		screenKey("z", "zoom the pane", func(b *board) { b.zoomed = !b.zoomed }).inFooter("zoom", 8),
		screenKey("x", "change the radix", (*board).turnRadix),
		screenKey("g", "change the glyphs", (*board).turnGlyphs),
		screenKey("w", "why is this value so?", (*board).toggleWhy).inFooter("why", 3),
		screenKey("b", "break on this value, or not", (*board).toggleBreak).changing().asking().inFooter("break", 9),
		paneKey("delete", "remove the breakpoint or saved run", pane.Delete).changing(),
		paneKey("backspace", "remove the breakpoint or saved run", pane.Delete).changing(),
		screenKey("d", "the next value that differs from a dump's", (*board).nextDifference).changing().inFooterAs(differenceHint),
		screenKey("<", "jump along the timeline", func(b *board) { b.jump(-1) }).changing(),
		screenKey(">", "jump along the timeline", func(b *board) { b.jump(+1) }).changing(),

		commandKey("p", "pin", "pin the run").inFooter("pin", 10),
		commandKey("r", "restart", "restart with my values").inFooter("restart", 10),
		commandKey("u", "undo", "undo").inFooter("undo", 10),
		commandKey("ctrl+r", "reload", "reload the run's files"),

		screenKey("i", "the run's data and scores", func(b *board) { b.togglePopup("About this run", about) }).inFooter("scores", 11),
		screenKey("R", "resume an earlier run", (*board).offerSaved),
		screenKey("n", "next, previous step of a lesson", func(b *board) { b.turnStep(+1) }).changing(),
		screenKey("N", "next, previous step of a lesson", func(b *board) { b.turnStep(-1) }).changing(),
		screenKey("a", "a solution to the step's task", (*board).revealAnswer),
		Key{Name: ":", Help: "type a command", Effect: OpensPrompt}.inFooterAs(commandHint),
		screenKey("F", "fork the teacher's run", (*board).forkRun).asking().inFooterAs(forkHint),
		screenKey("f", "follow the teacher, or stop", (*board).toggleFollow).asking().inFooterAs(followHint),
		screenKey("H", "raise your hand, or lower it", (*board).toggleHand).inFooterAs(handHint),
		screenKey("c", "your resume code; teacher: the class", (*board).showClass).inFooterAs(rosterHint),
		screenKey("A", "teacher: the class's answers", forTeacher((*board).toggleAnswers)),
		screenKey("G", "teacher: bring all to my step", forTeacher((*board).gather)),
		screenKey("L", "teacher: lock the solutions", forTeacher((*board).toggleLock)),
		screenKey("?", "help", func(b *board) { b.togglePopup("Help", help) }).inFooter("help", 0),
		{Name: "ctrl+z", Help: "back to the shell, until fg", Effect: Suspends},
		Key{Name: "q", Help: "quit", Effect: Quits}.inFooter("quit", 0),
		{Name: "ctrl+c", Help: "quit", Effect: QuitsNow},
	}
}

// KeyGroup is neighbours in the table that share their help.
type KeyGroup struct {
	Key   // the first
	Names []string
}

// KeyGroups returns the lines of the help: those that run a command, and those that work the screen.
func KeyGroups() (run, screen []KeyGroup) {
	for _, key := range Keys() {
		groups := &screen
		if key.Line != "" {
			groups = &run
		}
		if last := len(*groups) - 1; last >= 0 && (*groups)[last].Help == key.Help {
			(*groups)[last].Names = append((*groups)[last].Names, key.Name)
		} else {
			*groups = append(*groups, KeyGroup{key, []string{key.Name}})
		}
	}
	return run, screen
}

// findKey returns the zero Key, which does nothing, for a name that is not in the table.
func findKey(name string) Key {
	keys := Keys()
	if i := slices.IndexFunc(keys, func(k Key) bool { return k.Name == name }); i >= 0 {
		return keys[i]
	}
	return Key{}
}

// knobKeys returns the keys that nudge each knob: "e/E" for "eta".
func knobKeys() map[string]string {
	names := map[string][]string{}
	for _, key := range Keys() {
		if key.knob.name != "" {
			names[key.knob.name] = append(names[key.knob.name], key.Name)
		}
	}
	labels := map[string]string{}
	for knob := range names {
		labels[knob] = strings.Join(names[knob], "/")
	}
	return labels
}
