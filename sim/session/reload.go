package session

import (
	"errors"

	"github.com/synaptick/synaptick/sim"
)

// ErrMadeFromFiles is the refusal to save a Reloader's run.
var ErrMadeFromFiles = errors.New("a comparison is not saved, since hw compare makes it again from the dump")

// Reload replaces the current run with that of its files as they are now. Undo brings the old one back.
func (w *Workspace) Reload() (summary string, err error) {
	reloader, ok := w.Session().Model().(sim.Reloader)
	if !ok {
		return "", errors.New("there is no dump to read again: open one with synaptick hw compare --open")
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
