package sim

import "errors"

// Reloader is a model that shows files which another program rewrites, such as a simulator's dump.
// Its run is made again from those files, so it is never saved.
type Reloader interface {
	// Reload reads the files again, and returns the new run, the position to show and a line on what it found.
	Reload() (setup *Setup, at Position, summary string, err error)
}

// ErrMadeFromFiles is the refusal to save a Reloader's run.
var ErrMadeFromFiles = errors.New("a comparison is not saved, since hw compare makes it again from the dump")

// Reload replaces the current run with that of its files as they are now. Undo brings the old one back.
func (w *Workspace) Reload() (summary string, err error) {
	reloader, ok := w.Session().Model().(Reloader)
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
