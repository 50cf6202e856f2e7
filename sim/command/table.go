package command

import (
	"sync"
)

const (
	moving   = "Moving"
	changing = "Changing"
	looking  = "Looking"
	stopping = "Stopping"
	keeping  = "Loading and keeping"
	learning = "Lessons"
)

var (
	table     []Command
	makeTable sync.Once
)

// Table returns every command, in the order of the help. Callers only read it.
func Table() []Command {
	makeTable.Do(func() { table = commands() })
	return table
}

func commands() []Command {
	return []Command{
		{Name: "step", Short: "s", Usage: "[N] [LEVEL]", Group: moving, Reply: PositionOrHit, run: step, value: tickValue, complete: levelNames,
			Help: "go forward by N steps, or to a breakpoint"},
		{Name: "back", Usage: "[N] [LEVEL]", Group: moving, Reply: Position, run: back, value: tickValue, complete: levelNames,
			Help: "go back by N steps"},
		{Name: "goto", Usage: "TICK[+STEP]|start|end", Group: moving, Reply: Position, run: goTo, value: tickValue,
			complete: first("start", "end"), Help: "go to any tick, past or future; end is the furthest so far"},
		{Name: "continue", Short: "c", Group: moving, Reply: PositionOrHit, run: proceed, value: tickValue,
			Help: "run to the next breakpoint, or to the end"},
		{Name: "rev", Usage: "continue|step", Group: moving, run: reverse, value: tickValue, complete: first("continue", "step"),
			Help: "do the same backwards"},
		{Name: "feed", Usage: "INPUT [TEACHER]", Group: moving, Reply: PositionOrHit, run: feed, value: tickValue,
			Help: "run one tick on these spikes, such as 0x6 or [0,1,1]; without a teacher it does not learn"},
		{Name: "pause", Group: moving, Reply: Position, run: pause, Help: "stop running"},
		{Name: "toggle", Group: moving, Reply: Position, run: toggle, Help: "run at the set speed, or pause"},
		{Name: "speed", Usage: "N|max|auto|slower|faster", Group: moving, run: speed, complete: first("max", "auto", "slower", "faster"),
			Help: "set the ticks per second; auto is the preset's own pace"},
		{Name: "level", Usage: "LEVEL|smaller|larger", Group: moving, run: level, complete: levelNames,
			Help: "set the step size"},

		{Name: "set", Usage: "NAME VALUE", Group: changing, run: set, value: assignedValue, complete: settable,
			Help: "change a parameter or a register; 0x gives raw bits, and += adds"},
		{Name: "nudge", Usage: "NAME up|down", Group: changing, run: nudge, value: namedValue, complete: nudgeable,
			Help: "move a value one notch"},
		{Name: "restart", Group: changing, run: restart, Help: "start again with my values"},
		{Name: "restore", Group: changing, run: restore, Help: "start again with the values it was loaded with"},
		{Name: "undo", Group: changing, run: undo, Help: "take back an edit, restart or restore"},

		{Name: "print", Short: "p", Usage: "[--hex|--raw] NAME|EXPRESSION", Group: looking, Looks: true, run: show, value: printedValue,
			complete: allNames, Help: "show a parameter, a signal or a metric"},
		{Name: "why", Usage: "NAME", Group: looking, run: why, value: namedValue, complete: signalNames,
			Help: "show the equation that last wrote a value"},
		{Name: "signals", Group: looking, Looks: true, run: listSignals, value: signalsValue, Help: "list the signals"},
		{Name: "params", Group: looking, Looks: true, run: listParams, value: paramsValue, Help: "list the parameters"},
		{Name: "checksum", Usage: "[--inputs] [EXPECTED]", Group: looking, run: checksum, value: checksumValue,
			Help: "show the checksum of the state or of the files read, or fail unless it is as expected"},
		{Name: "expect", Usage: "CONDITION", Group: looking, run: expect, complete: allNames, Help: "fail unless the condition holds"},
		{Name: "effect", Usage: "[N|all]", Group: looking, run: effect, value: effectValue, complete: first("all"),
			Help: "compare the score with that of the same run without the last tweak, or the last N edits"},
		{Name: "ghost", Usage: "[on|off]", Group: looking, run: ghost, complete: first("on", "off"),
			Help: "show or hide the run as it would have gone without the last tweak"},
		{Name: "pin", Usage: "[LABEL]", Group: looking, run: pin, Help: "keep this run's curves on the graph"},
		{Name: "unpin", Usage: "[N]", Group: looking, run: unpin, Help: "remove pin N, or all"},
		{Name: "help", Usage: "[COMMAND]", Group: looking, Looks: true, run: help, complete: commandNames, Help: "list the commands"},

		{Name: "break", Short: "b", Usage: "[CONDITION|EVENT]", Group: stopping, run: breakOn, complete: breakable,
			Help: "stop when a condition becomes true; alone, list the breakpoints"},
		{Name: "watch", Usage: "NAME", Group: stopping, run: watch, complete: signalNames, Help: "stop when a value changes"},
		{Name: "delete", Usage: "[N]", Group: stopping, run: deleteBreak, Help: "remove breakpoint N, or all"},

		{Name: "load", Usage: "PRESET [--data FILE] [--set NAME=VALUE] ...", Group: keeping, Reply: Description, run: load, complete: presetNames,
			Help: "go to a preset, with the command line's options"},
		{Name: "save", Usage: "FILE [--force]", Group: keeping, run: save, check: checkSave, Files: true, Help: "save the whole run"},
		{Name: "open", Usage: "FILE [--data FILE] [--test FILE]", Group: keeping, run: open, Files: true, Help: "open a saved run"},
		{Name: "reload", Group: keeping, run: reload, Files: true,
			Help: "read again the files that this run shows, after another program has rewritten them"},
		{Name: "export", Usage: "NAME FILE [--ticks N] [--force]", Group: keeping, run: exportTo, check: checkExport, Files: true,
			complete: exportable, Help: "write a signal (.csv, .npy, .png, .svg), results, script or metrics"},
		{Name: "import", Usage: "NAME FILE", Group: keeping, run: importFrom, Files: true, complete: importable,
			Help: "read weights or registers from .csv, .npy or the model's own format; import data FILE goes on learning from new rows"},

		{Name: "lesson", Usage: "[NAME]", Group: learning, run: openLesson, complete: lessonNames,
			Help: "open a lesson where you left it; alone, list them"},
		{Name: "answer", Usage: "VALUE", Group: learning, run: answer, takesLine: true,
			Help: "answer the lesson's question with the rest of the line"},
	}
}
