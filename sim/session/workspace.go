package session

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// The memory that a workspace's snapshots may take. Batch runs have none.
const (
	AppHistory    = 256 << 20
	ServedHistory = 16 << 20
)

// Workspace is what commands act on: a session for each preset that has been opened, and whether the current one runs.
// Only the current session keeps snapshots, so one budget covers them all.
type Workspace struct {
	Catalog  sim.Catalog
	Files    sim.Files
	Exporter Exporter // nil where there are no files
	History  int64    // bytes
	Limits   sim.Limits
	// Yield, if set, is called every millisecond or so during a long move. An error ends the move where it is.
	Yield func() error

	sessions []*Session // the current one last
	running  bool
	speed    float64 // ticks per second, or 0 for the preset's own pace
	notice   string
}

// Session returns the current session, or nil before the first Load.
func (w *Workspace) Session() *Session {
	if len(w.sessions) == 0 {
		return nil
	}
	return w.sessions[len(w.sessions)-1]
}

// Sessions returns the runs that have been opened, the current one last.
func (w *Workspace) Sessions() []*Session { return w.sessions }

// Load opens a preset, its TOML or a saved run. The bare name of a preset that was left returns to that run.
// Anything else takes the place of the preset's run, which undo brings back.
func (w *Workspace) Load(request sim.Request) error {
	if w.returnTo(request.Name, request) {
		return nil
	}
	setup, err := w.Catalog.Load(request, w.Files)
	if errors.Is(err, sim.ErrNotPreset) {
		if files, unread := w.Files.Read(request.Name, sim.AnyFile); unread == nil {
			return w.open(request, files)
		} else if !errors.Is(unread, fs.ErrNotExist) && !errors.Is(unread, sim.ErrNoFiles) {
			return unread
		}
	}
	if err != nil || w.returnTo(setup.Preset, request) {
		return err
	}
	return w.Begin(setup)
}

// returnTo enters a listed preset's run, if it has one. A TOML file is read afresh, since it may have been edited.
func (w *Workspace) returnTo(preset string, request sim.Request) bool {
	return request.IsBare() && slices.ContainsFunc(w.Catalog.List(), func(e sim.Entry) bool { return e.Name == preset }) && w.Return(preset)
}

// Begin starts a run from a setup.
func (w *Workspace) Begin(setup *sim.Setup) error {
	setup.Limits = w.Limits
	return w.install(setup.Preset, "load", func(s *Session) error { return s.begin(setup) })
}

// Open reads the saved run that the request names. Its test data is scored in place of the run's own,
// and its settings are made as edits.
func (w *Workspace) Open(request sim.Request) error {
	files, err := w.Files.Read(request.Name, sim.AnyFile)
	if err != nil {
		return err
	}
	return w.open(request, files)
}

func (w *Workspace) open(request sim.Request, files []sim.File) (err error) {
	if len(files) != 1 {
		return fmt.Errorf("%s is a folder: name the saved run or the preset's TOML in it", request.Name)
	}
	if request.Seed != nil || request.Data != "" {
		return errors.New("a saved run has its seed and its data: --test scores new rows with it, and its preset starts a new run")
	}
	var newRows []sim.File
	if request.Test != "" {
		if newRows, err = w.Files.Read(request.Test, sim.AnyFile); err != nil {
			return err
		}
	}
	if err := w.Reopen(files[0], newRows); err != nil {
		return err
	}
	for _, setting := range request.Settings {
		if now, err := w.Session().Set(setting.Name, setting.Value); err != nil {
			return setting.Blame(err)
		} else if !now {
			return setting.Blame(fmt.Errorf("%s cannot change in a saved run: use the commands \"set %[1]s %s; restart\"", setting.Name, setting.Value))
		}
	}
	return nil
}

// Reopen makes a saved run the current one.
func (w *Workspace) Reopen(file sim.File, newRows []sim.File) error {
	run, err := readSaved(file)
	if err == nil {
		run.Setup.Family, err = w.Catalog.Family(run.Model)
	}
	if err == nil {
		run.Setup.Limits, run.Setup.NewRows = w.Limits, newRows
		err = w.install(run.Setup.Preset, "open", func(s *Session) error { return s.open(run) })
	}
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", file.Name, err)
	}
	return nil
}

// install puts a run into the session of that name, or into a new one.
func (w *Workspace) install(name, what string, start func(*Session) error) error {
	s := &Session{history: history{budget: w.History}, yield: w.Breathe}
	var err error
	if i := w.indexOf(name); i >= 0 {
		s = w.sessions[i]
		err = s.replace(what+" "+name, func() error { return start(s) })
	} else {
		err = start(s)
	}
	if err == nil {
		w.enter(s)
	}
	return err
}

func (w *Workspace) indexOf(preset string) int {
	return slices.IndexFunc(w.sessions, func(s *Session) bool { return s.setup.Preset == preset })
}

func (w *Workspace) enter(s *Session) {
	if current := w.Session(); current != nil && current != s {
		current.leave()
	}
	w.sessions = append(slices.DeleteFunc(w.sessions, func(other *Session) bool { return other == s }), s)
	w.running = false
	w.speed = 0
	w.notice = ""
	if limit := w.Limits.MaxSessions; limit > 0 && len(w.sessions) > limit {
		i := slices.IndexFunc(w.sessions[:limit], func(s *Session) bool { return s.reached == sim.Position{} && len(s.undo) == 0 })
		if i < 0 {
			i = 0
			w.notice = fmt.Sprintf("%d runs can be open here, so the oldest, %s, has been closed", limit, w.sessions[0].setup.Preset)
		}
		w.sessions = slices.Delete(w.sessions, i, i+1)
	}
}

// Adopt takes over another workspace's current run and its speed, in place of the run of that name.
// What was done to the run so far cannot be undone.
func (w *Workspace) Adopt(from *Workspace) {
	s := from.Session()
	s.yield, s.undo = w.Breathe, nil
	w.sessions = slices.DeleteFunc(w.sessions, func(old *Session) bool { return old.setup.Preset == s.setup.Preset })
	w.enter(s)
	w.speed = from.speed
}

// Return enters the run of that name as it was left, and reports whether there is one.
func (w *Workspace) Return(name string) bool {
	i := w.indexOf(name)
	if i >= 0 {
		w.enter(w.sessions[i])
	}
	return i >= 0
}

// Park pauses the run and drops its snapshots, for a user who has gone and may come back.
func (w *Workspace) Park() {
	w.Pause()
	w.Session().leave()
}

// Breathe is called every millisecond or so during long work. An error ends the work where it is.
func (w *Workspace) Breathe() error {
	if w.Yield == nil {
		return nil
	}
	return w.Yield()
}
