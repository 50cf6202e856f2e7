package command

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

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
