package command

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Script is commands whose names are all known.
type Script []call

// Run runs the commands up to the first error, and returns their replies. A continue waits for the run's next stop.
func (script Script) Run(w *session.Workspace) ([]string, error) { return script.run(w, true) }

// Exec runs a line that a user has typed. A continue at its end leaves the run going, for a Runner to pace.
func Exec(w *session.Workspace, line string) ([]string, error) {
	script, err := Parse("", line)
	if err != nil {
		return nil, err
	}
	return script.Exec(w)
}

// Exec is Run for a line that a user has typed: see the function Exec.
func (script Script) Exec(w *session.Workspace) ([]string, error) { return script.run(w, false) }

// Commands returns the table's row for each of the script's commands.
func (script Script) Commands() []*Command {
	commands := make([]*Command, len(script))
	for i, c := range script {
		commands[i] = c.command
	}
	return commands
}

// OnlyLooks reports whether every command is marked Looks.
func (script Script) OnlyLooks() bool {
	return !slices.ContainsFunc(script, func(c call) bool { return !c.command.Looks })
}

func (script Script) run(w *session.Workspace, waitAtEnd bool) (replies []string, err error) {
	if err := script.Check(w); err != nil {
		return nil, err
	}
	for i, c := range script {
		c.Workspace = w
		if i > 0 {
			if err := w.Breathe(); err != nil { // many short commands make a long move too
				return replies, c.blame(err)
			}
		}
		reply, err := c.carryOut(waitAtEnd || i < len(script)-1)
		if err != nil {
			return replies, c.blame(err)
		}
		replies = append(replies, reply)
	}
	return replies, nil
}

// Check tries the destination of each command that writes a file, so that none is refused only after long work.
func (script Script) Check(w *session.Workspace) error {
	for _, c := range script {
		c.Workspace = w
		if c.command.check == nil || c.isConfined() {
			continue
		}
		if err := c.command.check(c); err != nil {
			return c.blame(err)
		}
	}
	return nil
}

// RunOrFinish runs the commands or, if there are none, takes the run to its end, past any breakpoints.
func (script Script) RunOrFinish(w *session.Workspace) ([]string, error) {
	if len(script) == 0 {
		return nil, w.Session().Goto(sim.End)
	}
	return script.Run(w)
}

// String returns the commands, one to a line.
func (script Script) String() string { return strings.Join(script.Lines(), "\n") }

// Lines returns each command as it would be typed.
func (script Script) Lines() []string {
	var lines []string
	for _, c := range script {
		lines = append(lines, strings.TrimSpace(c.command.Name+" "+c.rest))
	}
	return lines
}
