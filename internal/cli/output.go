package cli

import (
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"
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

// survivePipes makes a write to a closed pipe fail, where it would end the process with its work unsaved.
func survivePipes() (stop func()) {
	closed := make(chan os.Signal, 1)
	signal.Notify(closed, syscall.SIGPIPE)
	return func() { signal.Stop(closed) }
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
