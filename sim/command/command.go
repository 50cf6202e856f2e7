// Package command is the one table of commands that keys, the prompt, scripts and lessons all run.
package command

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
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

	run      func(c call) (reply string, err error)
	value    func(c call) (session.Value, error)                  // what the reply tells, for a program; it is called after run
	check    func(c call) error                                   // finds out, before a script starts, that the command could not write its file
	complete func(w *session.Workspace, before []string) []string // the words that may follow those before
}

// ReplyKind says what a command's reply tells, so that a screen can leave out what it shows already.
type ReplyKind int

const (
	News          ReplyKind = iota
	Position                // where the run is
	PositionOrHit           // the same, or the breakpoint that stopped it there
	Description             // what the run is
)

// call is one use of a command.
type call struct {
	*session.Workspace
	command *Command
	rest    string   // the text after the command's name
	args    []string // the same, as words
	where   string   // the script and line that it came from
}

var errUsage = errors.New("wrong arguments")

var (
	// statement matches up to a semicolon or a comment that is not in quotes.
	statement = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^;#]|\b#)+|#.*`)
	// word has no escapes, so that a Windows path needs none, and keeps an index such as [3, 7] whole.
	word   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\[[^\]]*\]|\S)+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
	// typography undoes what word processors and slides do to typed text.
	typography = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "−", "-")
)

func words(s string) []string {
	found := word.FindAllString(s, -1)
	for i := range found {
		found[i] = quoted.ReplaceAllString(found[i], "$1$2")
	}
	return found
}

// Quote returns a word as a command line must have it.
func Quote(s string) string {
	switch {
	case strings.Contains(s, `"`):
		return "'" + s + "'"
	case s == "" || strings.ContainsAny(s, " \t;#'"):
		return `"` + s + `"`
	}
	return s
}

// Find looks a command up by either of its names.
func Find(name string) (*Command, error) {
	table := Table()
	if i := slices.IndexFunc(table, func(c Command) bool { return strings.EqualFold(c.Name, name) || c.Short == name }); i >= 0 {
		return &table[i], nil
	}
	return nil, text.Unknown("command", name, commandNames(nil, nil))
}

// Script is commands whose names are all known.
type Script []call

// Parse reads commands that semicolons or line ends separate. A # starts a comment.
// If the source has a name, errors give it with the line.
func Parse(name, source string) (Script, error) {
	var script Script
	for n, line := range strings.Split(typography.Replace(text.Typed(source)), "\n") {
		for _, span := range statement.FindAllStringIndex(line, -1) {
			// The colon of the app's prompt is often copied along with a command.
			part := strings.TrimSpace(strings.TrimLeft(line[span[0]:span[1]], ": \t"))
			if part == "" || part[0] == '#' {
				continue
			}
			verb := strings.Fields(part)[0]
			c := call{rest: strings.TrimSpace(part[len(verb):])}
			c.args = words(c.rest)
			if name != "" {
				c.where = fmt.Sprintf("%s:%d: ", name, n+1)
			}
			var err error
			if c.command, err = Find(verb); err != nil {
				return nil, fmt.Errorf("%s%w", c.where, err)
			}
			if c.command.takesLine {
				_, rest, _ := strings.Cut(line[span[0]:], verb)
				c.rest = strings.TrimSpace(rest)
				script = append(script, c)
				break
			}
			script = append(script, c)
		}
	}
	return script, nil
}

// ScriptLimit is the size of the longest script.
var ScriptLimit = sim.SizeLimit{Bytes: 4 << 20, Of: "a script"}

// ParseFile reads a file of commands.
func ParseFile(file sim.File) (Script, error) {
	source, err := text.Decode(file.Bytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	script, err := Parse(file.Name, string(source))
	if err == nil && len(script) == 0 {
		err = fmt.Errorf("%s holds no commands: write one to a line, such as continue", file.Name)
	}
	return script, err
}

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

func (c call) isConfined() bool {
	_, confined := c.Files.(sim.NoFiles)
	return confined
}

// carryOut runs the command. With wait, a continue returns only at the run's next stop.
func (c call) carryOut(wait bool) (string, error) {
	if c.command.Files && c.isConfined() {
		return "", fmt.Errorf("%s: %w", c.command.Name, sim.ErrNoFiles)
	}
	if c.command.Usage == "" && len(c.args) > 0 {
		return "", errUsage
	}
	if err := c.held(); err != nil {
		return "", err
	}
	reply, err := c.command.run(c)
	if err == nil && wait && c.command.Name == "continue" && c.Running() {
		return c.Settle()
	}
	return reply, err
}

// blame adds the script's line to an error, and how the command is written if its arguments were wrong.
func (c call) blame(err error) error {
	if errors.Is(err, errUsage) {
		err = fmt.Errorf("cannot read %q: write %s", strings.TrimSpace(c.command.Name+" "+c.rest), c.command.Synopsis())
	}
	return fmt.Errorf("%s%w", c.where, err)
}

// Synopsis returns the name with its arguments.
func (c *Command) Synopsis() string { return strings.TrimSpace(c.Name + " " + c.Usage) }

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
