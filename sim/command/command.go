// Package command is the one table of commands that keys, the prompt, scripts and lessons all run.
package command

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim/session"
)

// Command is one row of the table. Help, completion and the reference page come from it.
type Command struct {
	Name, Usage, Help string
	Short             string // another name for it
	Group             string
	Reply             ReplyKind
	// Looks marks a quick command that changes nothing, and so may run in the middle of another.
	Looks bool
	// Files marks a command that always reads or writes files. A workspace that has sim.NoFiles refuses it.
	Files bool

	takesLine bool // its argument is the rest of the line, with any ; or # in it

	run func(c call) (reply string, err error)
	// value is what the reply tells, for a program. It is called after run.
	value func(c call) (session.Value, error)
	// check finds out, before a script starts, that the command could not write its file.
	check func(c call) error
	// complete returns the words that may follow those before.
	complete func(w *session.Workspace, before []string) []string
}

// ReplyKind says what a command's reply tells, so that a screen can leave out what it shows already.
type ReplyKind int

const (
	News          ReplyKind = iota
	Position                // where the run is
	PositionOrHit           // the same, or the breakpoint that stopped it there
	Description             // what the run is
)

// Find looks a command up by either of its names.
func Find(name string) (*Command, error) {
	table := Table()
	if i := slices.IndexFunc(table, func(c Command) bool { return strings.EqualFold(c.Name, name) || c.Short == name }); i >= 0 {
		return &table[i], nil
	}
	return nil, text.Unknown("command", name, commandNames(nil, nil))
}

// Synopsis returns the name with its arguments.
func (c *Command) Synopsis() string { return strings.TrimSpace(c.Name + " " + c.Usage) }
