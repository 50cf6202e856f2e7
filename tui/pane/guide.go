package pane

// Guide is a pane's own part of the help.
type Guide struct {
	Shows   string
	Symbols []Entry
	Keys    []Entry
}

// Entry is a symbol or a key, and what it means.
type Entry struct{ Name, Meaning string }

var (
	turnPages  = Entry{"arrows", "turn the pages"}
	scrolls    = Entry{"↑ ↓", "scroll"}
	moveCursor = Entry{"arrows", "move the cursor; the message line gives the exact value"}
	typeValue  = Entry{"enter", "type a new value"}
	askOrBreak = Entry{"w b", "why is the value so; stop when it changes"}
)

// GuideTo returns what the help says of a pane.
func GuideTo(p Pane) Guide {
	switch p.(type) {
	case *Network:
		return Guide{"The layers, with their sizes and what their units are doing.",
			[]Entry{
				{"● ◐ ○ −", "a unit that is on, partly on, off, negative"},
				{"◆ ◇", "the target; a unit that should be on"},
				{"✓ ✗", "whether the right answer leads"},
				{"─▶ ╌▶ ┄▶ ─┤", "forward, feedback, teaching, inhibiting"},
				{"━▶ ↺", "the link that has just worked; a link to itself"},
				{"■", "a weight into the selected unit"},
			},
			[]Entry{{"arrows", "select a unit; the other panes follow"}, {"esc", "show the activity again"}, askOrBreak}}
	case *Plot:
		return Guide{"How the run has gone so far.",
			[]Entry{
				{"▲", "an edit"},
				{"╌╌", "another run: a pinned one, or this one without your edit"},
				{"dim", "the future, after you have gone back"},
				{"✓ (fair) ✗", "the score is good; beats its baseline; does not"},
			},
			[]Entry{
				turnPages,
				{":effect", "both scores; :ghost hides the dashed run"},
				{"enter", "linear, log or log-log axes"},
				{"p", "pin this run, to compare it with the next"},
			}}
	case *Raster:
		return Guide{"Recent spikes, with a band for each layer and a line of dots for each neuron. Time sweeps to the right.",
			[]Entry{
				{"│ ┊", "now; where a sample or a phase begins"},
				{"16│", "the first neuron of this line; several may share a dot"},
				{"8/32", "only a sample of the band's neurons shows"},
			},
			[]Entry{turnPages, {"z", "zoom, to see more neurons"}}}
	case *Registers:
		return Guide{"Exact values, with a row for each neuron or position.",
			[]Entry{
				{changedMark, "changed in the last move"},
				{saturatedMark, "at the limit of its format"},
				{differsMark, "differs from the value beside it"},
			},
			[]Entry{moveCursor, typeValue, askOrBreak, {"x", "real, decimal, hexadecimal or binary"}, {"t T", "move this row's own θ"}}}
	case *Grid:
		return Guide{"Values as a picture. The key in the bottom border gives the colours.",
			[]Entry{{"+", "the cursor"}},
			[]Entry{moveCursor, {"enter", "type a new value, or magnify a shrunk image"}, askOrBreak}}
	case *Bars:
		return Guide{"A bar for each value.", []Entry{{"◆", "the target"}, {"✓ ✗", "whether the right bar leads"}}, []Entry{scrolls}}
	case *Table:
		return Guide{"A table of results. The larger a count, the stronger its shade.", nil, []Entry{{"arrows", "scroll"}}}
	case *Wave:
		return Guide{"Values along an axis. A long wave scrolls with the cursor.", []Entry{{"┊", "the cursor"}},
			[]Entry{moveCursor, typeValue, askOrBreak}}
	case *Trace:
		return Guide{"The recent past of single values, tick by tick. Time sweeps to the right.", nil,
			[]Entry{{"↑ ↓", "fewer or more ticks"}}}
	case *Surface:
		return Guide{"The error over two parameters, and the path that the optimiser has taken across it.",
			[]Entry{{"○ ●", "where the path starts, and where it is now"}, {"+", "the lowest error on the map"}}, []Entry{turnPages}}
	case *Tree:
		return Guide{Symbols: []Entry{{"─┐", "a join, as far to the right as the two groups are apart"}}, Keys: []Entry{scrolls}}
	case *Similarity:
		return Guide{Symbols: []Entry{{"+", "the cursor"}}, Keys: []Entry{moveCursor}}
	case *Scatter:
		return Guide{Symbols: []Entry{{"●", "a pattern"}, {"+", "the cursor"}}, Keys: []Entry{{"arrows", "go from pattern to pattern"}}}
	case *Timing:
		return Guide{"Each value over the one that it is compared with, in the ticks around this one.",
			[]Entry{{differsMark, "the two differ"}, {"│", "a value changes"}},
			[]Entry{{"← →", "move by a tick"}, {"d", "go to the next difference"}}}
	}
	return guideToOwn(p)
}

// guideToOwn covers the panes that show no view of a model.
func guideToOwn(p Pane) Guide {
	switch p.(type) {
	case *Models:
		return Guide{"The presets of each model, and the lessons. A run that you leave is kept.",
			[]Entry{{"●", "on the screen"}, {"·", "has a run to come back to"}, {"…", "asks for your own data"}},
			[]Entry{{"↑ ↓", "choose a preset"}, {"← →", "choose a model"}, {"enter", "load it"}}}
	case *Params:
		return Guide{"The model's parameters. Coloured values apply at once, and the others at a restart.",
			[]Entry{{"32→16", "waits for a restart"}},
			[]Entry{{"← →", "nudge the value"}, typeValue, {"r", "restart with your values"}}}
	case *Breakpoints:
		return Guide{"The conditions that stop the run. ◆ on the timeline marks where one did.", nil,
			[]Entry{{"enter", "add one"}, {"delete", "remove this one"}}}
	case *Why:
		return Guide{"The equation behind a value, with the numbers that went into it. It answers while the run is paused or slow.", nil,
			[]Entry{{"↑ ↓", "choose an operand"}, {"enter", "ask why of that"}, {"← →", "scroll the working"}, {"esc", "go back"}}}
	case *Lesson:
		return Guide{"A step of a lesson. Its tasks tick themselves off as you do them.",
			[]Entry{{"▸", "the task in hand"}, {"✓", "done"}},
			[]Entry{scrolls, {"n N", "the next, the previous step"}, {"a", "show an answer"}}}
	}
	return Guide{}
}
