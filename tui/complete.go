package tui

import (
	"strings"

	"github.com/synaptick/synaptick/sim/command"
)

// complete finishes a command's word, or else the name of a file.
func (b *board) complete(line string) {
	b.answer.completions = command.Complete(b.workspace, line)
	start := strings.LastIndex(line, " ") + 1
	if len(b.answer.completions) > 0 || start == 0 || b.options.Paths == nil {
		return
	}
	if c, err := command.Find(strings.Fields(line + " ?")[0]); err == nil && (c.Files || c.Name == "load") {
		for _, path := range b.options.Paths(line[start:]) {
			b.answer.completions = append(b.answer.completions, line[:start]+command.Quote(path))
		}
	}
}
