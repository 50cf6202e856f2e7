package session

import (
	"errors"

	"github.com/synaptick/synaptick/sim"
)

// ErrMadeFromFiles is the refusal to save a Reloader's run.
var ErrMadeFromFiles = errors.New("this run is not saved, since the command that opened it makes it again from its files")

// Reload replaces the current run with that of its files as they are now. Undo brings the old one back.
func (w *Workspace) Reload() (summary string, err error) {
	reloader, ok := w.Session().Model().(sim.Reloader)
	if !ok {
		return "", errors.New("there is nothing to read again: this run does not show files that another program rewrites")
	}
	setup, at, summary, err := reloader.Reload()
	if err == nil {
		err = w.Begin(setup)
	}
	if err != nil {
		return "", err
	}
	return summary, w.Session().Goto(at)
}
