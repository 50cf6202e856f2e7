package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"

	"github.com/synaptick/synaptick/internal/text"
)

// output is standard output. It notes the first write that fails, so that the work goes on and the exit status tells.
type output struct {
	io.Writer
	failure error
}

func (o *output) Write(p []byte) (int, error) {
	if o.failure == nil {
		_, o.failure = o.Writer.Write(p)
	}
	return len(p), nil
}

// terminalOf returns the terminal that a writer leads to, or nil.
func terminalOf(w io.Writer) *os.File {
	if o, ok := w.(*output); ok {
		w = o.Writer
	}
	if f, ok := w.(*os.File); ok && term.IsTerminal(f.Fd()) {
		return f
	}
	return nil
}

func isTerminal(w io.Writer) bool { return terminalOf(w) != nil }

// printLines prints text that may hold users' words, which must not reach the terminal as escape sequences.
func printLines(w io.Writer, message string) {
	for line := range strings.Lines(message) {
		fmt.Fprintln(w, text.Plain(strings.TrimSuffix(line, "\n")))
	}
}
