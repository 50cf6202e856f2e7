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
)

// Command is one row of the table. Help, completion and the reference page come from it.
type Command struct {
	Name, Usage, Help string
	Short             string // another name for it
	Group             string
	Keys              []Key
	// Files marks a command that always reads or writes files. A workspace that has sim.NoFiles refuses it.
	Files bool

	run      func(c call) (reply string, err error)
	complete func(w *sim.Workspace, before []string) []string // the words that may follow those before
}

// Key is a key of the app that runs a command line.
type Key struct{ Key, Line, Help string }

// call is one use of a command.
type call struct {
	*sim.Workspace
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
		for _, part := range statement.FindAllString(line, -1) {
			// The colon of the app's prompt is often copied along with a command.
			part = strings.TrimSpace(strings.TrimLeft(part, ": \t"))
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
			script = append(script, c)
		}
	}
	return script, nil
}

// MaxScriptBytes is the size of the longest script.
const MaxScriptBytes = 4 << 20

// ParseFile reads a file of commands.
func ParseFile(file sim.File) (Script, error) {
	if len(file.Bytes) > MaxScriptBytes {
		return nil, fmt.Errorf("%s is past the limit of 4 MiB for a script", file.Name)
	}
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
func (script Script) Run(w *sim.Workspace) ([]string, error) { return script.run(w, true) }

// Exec runs a line that a user has typed. A continue at its end leaves the run going, for a Runner to pace.
func Exec(w *sim.Workspace, line string) ([]string, error) {
	script, err := Parse("", line)
	if err != nil {
		return nil, err
	}
	return script.run(w, false)
}

func (script Script) run(w *sim.Workspace, waitAtEnd bool) (replies []string, err error) {
	_, confined := w.Files.(sim.NoFiles)
	for i, c := range script {
		c.Workspace = w
		reply := ""
		if c.command.Files && confined {
			err = fmt.Errorf("%s: %w", c.command.Name, sim.ErrNoFiles)
		} else if i > 0 && w.Yield != nil {
			err = w.Yield() // many short commands make a long move too
		}
		if err == nil {
			reply, err = c.command.run(c)
		}
		if err == nil && c.command.Name == "continue" && w.Running() && (waitAtEnd || i < len(script)-1) {
			reply, err = w.Settle()
		}
		if errors.Is(err, errUsage) {
			err = fmt.Errorf("cannot read %q: write %s", strings.TrimSpace(c.command.Name+" "+c.rest), c.command.Synopsis())
		}
		if err != nil {
			return replies, fmt.Errorf("%s%w", c.where, err)
		}
		replies = append(replies, reply)
	}
	return replies, nil
}

// Synopsis returns the name with its arguments.
func (c *Command) Synopsis() string { return strings.TrimSpace(c.Name + " " + c.Usage) }

// RunOrFinish runs the commands or, if there are none, takes the run to its end, past any breakpoints.
func (script Script) RunOrFinish(w *sim.Workspace) ([]string, error) {
	if len(script) == 0 {
		return nil, w.Session().Goto(sim.End)
	}
	return script.Run(w)
}

// String returns the commands, one to a line.
func (script Script) String() string {
	var lines []string
	for _, c := range script {
		lines = append(lines, c.command.Name+" "+c.rest)
	}
	return strings.Join(lines, "\n")
}
