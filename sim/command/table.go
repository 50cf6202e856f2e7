package command

import (
	"fmt"
	"sync"
)

const (
	moving   = "Moving"
	changing = "Changing"
	looking  = "Looking"
	stopping = "Stopping"
	keeping  = "Loading and keeping"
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

func knobKeys(lower, raise, name, symbol string) []Key {
	return []Key{{lower, "nudge " + name + " down", "lower " + symbol}, {raise, "nudge " + name + " up", "raise " + symbol}}
}

func commands() []Command {
	knobs := append(append(knobKeys("e", "E", "eta", "η"), knobKeys("m", "M", "mu", "μ")...), knobKeys("t", "T", "theta", "θ")...)
	return []Command{
		{Name: "step", Short: "s", Usage: "[N] [LEVEL]", Group: moving, run: step, complete: levelNames,
			Help: "go forward by N steps, or to a breakpoint", Keys: []Key{{".", "step", "step forward"}}},
		{Name: "back", Usage: "[N] [LEVEL]", Group: moving, run: back, complete: levelNames,
			Help: "go back by N steps", Keys: []Key{{",", "back", "step back"}}},
		{Name: "goto", Usage: "TICK[+STEP]|start|end", Group: moving, run: goTo, complete: first("start", "end"),
			Help: "go to any tick, past or future; end is the furthest so far"},
		{Name: "continue", Short: "c", Group: moving, run: proceed, Help: "run to the next breakpoint, or to the end"},
		{Name: "rev", Usage: "continue|step", Group: moving, run: reverse, complete: first("continue", "step"),
			Help: "do the same backwards"},
		{Name: "pause", Group: moving, run: pause, Help: "stop running"},
		{Name: "toggle", Group: moving, run: toggle, Help: "run at the set speed, or pause", Keys: []Key{{"space", "toggle", "run or pause"}}},
		{Name: "speed", Usage: "N|max|auto|slower|faster", Group: moving, run: speed, complete: first("max", "auto", "slower", "faster"),
			Help: "set the ticks per second; auto is the preset's own pace",
			Keys: []Key{{"-", "speed slower", "slower"}, {"+", "speed faster", "faster"}, {"=", "speed faster", "faster"}}},
		{Name: "level", Usage: "LEVEL|smaller|larger", Group: moving, run: level, complete: levelNames,
			Help: "set the step size", Keys: []Key{{"s", "level smaller", "smaller step"}, {"S", "level larger", "larger step"}}},

		{Name: "set", Usage: "NAME VALUE", Group: changing, run: set, complete: settable,
			Help: "change a parameter or a register; 0x gives raw bits, and += adds"},
		{Name: "nudge", Usage: "NAME up|down", Group: changing, run: nudge, complete: nudgeable, Help: "move a value one notch", Keys: knobs},
		{Name: "restart", Group: changing, run: restart, Help: "start again with my values", Keys: []Key{{"r", "restart", "restart with my values"}}},
		{Name: "restore", Group: changing, run: restore, Help: "start again with the values it was loaded with"},
		{Name: "undo", Group: changing, run: undo, Help: "take back an edit, restart or restore", Keys: []Key{{"u", "undo", "undo"}}},

		{Name: "print", Short: "p", Usage: "[--hex] NAME|EXPRESSION", Group: looking, run: show, complete: allNames,
			Help: "show a parameter, a signal or a metric"},
		{Name: "why", Usage: "NAME", Group: looking, run: why, complete: signalNames, Help: "show the equation that last wrote a value"},
		{Name: "signals", Group: looking, run: listSignals, Help: "list the signals"},
		{Name: "params", Group: looking, run: listParams, Help: "list the parameters"},
		{Name: "checksum", Usage: "[--inputs] [EXPECTED]", Group: looking, run: checksum,
			Help: "show the checksum of the state or of the files read, or fail unless it is as expected"},
		{Name: "expect", Usage: "CONDITION", Group: looking, run: expect, complete: allNames, Help: "fail unless the condition holds"},
		{Name: "pin", Usage: "[LABEL]", Group: looking, run: pin, Help: "keep this run's curves on the graph", Keys: []Key{{"p", "pin", "pin the run"}}},
		{Name: "unpin", Usage: "[N]", Group: looking, run: unpin, Help: "remove pin N, or all"},
		{Name: "help", Usage: "[COMMAND]", Group: looking, run: help, complete: commandNames, Help: "list the commands"},

		{Name: "break", Short: "b", Usage: "[CONDITION|EVENT]", Group: stopping, run: breakOn, complete: breakable,
			Help: "stop when a condition becomes true; alone, list the breakpoints"},
		{Name: "watch", Usage: "NAME", Group: stopping, run: watch, complete: signalNames, Help: "stop when a value changes"},
		{Name: "delete", Usage: "[N]", Group: stopping, run: deleteBreak, Help: "remove breakpoint N, or all"},

		{Name: "load", Usage: "PRESET [--data FILE] [--set NAME=VALUE] ...", Group: keeping, run: load, complete: presetNames,
			Help: "go to a preset, with the command line's options"},
		{Name: "save", Usage: "FILE [--force]", Group: keeping, run: save, check: checkSave, Files: true, Help: "save the whole run"},
		{Name: "open", Usage: "FILE [--test FILE]", Group: keeping, run: open, Files: true, Help: "open a saved run"},
		{Name: "reload", Group: keeping, run: reload, Files: true, Help: "read the dump of hw compare --open again", Keys: []Key{{"ctrl+r", "reload", "reload the dump"}}},
		{Name: "export", Usage: "NAME FILE [--ticks N] [--force]", Group: keeping, run: exportTo, check: checkExport, Files: true, complete: exportable,
			Help: "write a signal (.csv, .npy, .png, .svg), results, script or metrics"},
		{Name: "import", Usage: "NAME FILE", Group: keeping, run: importFrom, Files: true, complete: importable,
			Help: "read weights or registers from .csv, .npy or the model's own format"},
	}
}

func help(c call) (string, error) {
	listed := Table()
	if len(c.args) > 0 {
		one, err := Find(c.args[0])
		if err != nil {
			return "", err
		}
		listed = []Command{*one}
	}
	return columns(listed, func(c Command) string { return fmt.Sprintf("%s\t%s", c.Synopsis(), c.Help) }), nil
}
