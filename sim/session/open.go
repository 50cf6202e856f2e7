package session

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// Open reads the saved run that the request names. Its test data is scored in place of the run's own,
// and its settings are made as edits. So is its data, with which learning goes on.
func (w *Workspace) Open(request sim.Request) error {
	source, err := w.Files.Open(request.Name)
	if err != nil {
		return err
	}
	return w.open(request, source)
}

// Reopen makes a saved run that is held in memory the current one.
func (w *Workspace) Reopen(file sim.File) error {
	start := func(s *Session, run *savedRun) error { return s.open(file.Name, run, nil, nil) }
	return w.openSaved(file.Name, bytes.NewReader(file.Bytes), start)
}

func (w *Workspace) open(request sim.Request, source sim.Source) error {
	defer source.Close()
	if request.Seed != nil {
		return errors.New("a saved run has its seed: its preset starts a new run with another")
	}
	return w.openSaved(request.Name, source, func(s *Session, run *savedRun) error {
		var imports []sim.Edit
		settings, reading := request.Settings, ""
		if request.Data != "" || request.Test != "" {
			settings, reading = sim.CutReading(settings)
		}
		for _, e := range []sim.Edit{{Name: sim.FurtherTest, Value: request.Test}, {Name: sim.FurtherData, Value: request.Data}} {
			if e.Value == "" {
				continue
			}
			var err error
			if e.Files, err = w.Files.Read(e.Value, run.Setup.Family.LimitFor(e.Value)); err != nil {
				return err
			}
			e.Files = sim.WithReading(e.Files, reading)
			imports = append(imports, e)
		}
		if request.Data == "" && request.Test != "" {
			run.Setup.NewRows = imports[0].Files
			imports = nil
		}
		return s.open(request.Name, run, settings, imports)
	})
}

func (w *Workspace) openSaved(name string, source sizedReader, start func(*Session, *savedRun) error) error {
	run, err := readSaved(source)
	if err == nil {
		run.Setup.Family, err = w.Catalog.Family(run.Model)
	}
	if err != nil {
		return errOpening(name, err)
	}
	run.Setup.Limits = w.Limits
	run.Setup.Preset = text.Plain(run.Setup.Preset)
	return w.install(run.Setup.Preset, "open", func(s *Session) error { return start(s, run) })
}

// errOpening is for a fault of the saved run itself, and not of the files or settings that were given with it.
func errOpening(name string, err error) error { return fmt.Errorf("cannot open %s: %w", name, err) }

// opensWithoutNewRows reports whether a run that failed to open has only its new test rows to blame.
func (run savedRun) opensWithoutNewRows() bool {
	if run.Setup.NewRows == nil {
		return false
	}
	run.Setup.NewRows = nil
	_, err := run.livePlayer()
	return err == nil
}

// open makes the session the saved run, with some settings and then some imports made as edits.
// After an error the session is as it was.
func (s *Session) open(name string, run *savedRun, settings []sim.Setting, imports []sim.Edit) error {
	opened := Session{workspace: &Workspace{}}
	if err := opened.takeUp(run); err != nil {
		if run.opensWithoutNewRows() {
			return err
		}
		return errOpening(name, err)
	}
	for _, setting := range settings {
		now, err := opened.Set(setting.Name, setting.Value)
		if err == nil && !now {
			err = fmt.Errorf("%s cannot change in a saved run: use the commands \"set %[1]s %s; restart\"", setting.Name, setting.Value)
		}
		if err != nil {
			return setting.Blame(err)
		}
	}
	for _, e := range imports {
		if !slices.ContainsFunc(sim.Formats(opened.Model()), func(f sim.Format) bool { return f.Name == e.Name }) {
			return errors.New("this run cannot go on with other data: --test scores new rows with it, and its preset starts a new run")
		}
		if err := opened.edit(e); err != nil {
			return err
		}
	}
	if n := len(opened.undo); len(imports) > 1 { // the test rows came with the data, and go with it
		opened.undo[n-2].what = opened.undo[n-1].what
		opened.undo = opened.undo[:n-1]
	}
	if s.setup == nil { // otherwise undo brings back the run that this one replaces
		s.undo = opened.undo
	}
	s.breakpoints = opened.breakpoints
	s.pins.replace(opened.pins.list)
	s.adopt(opened.timeline, opened.live)
	s.history.keep(s.live)
	if len(settings)+len(imports) == 0 {
		s.kept = s.revision() // it is on the disk already
	}
	return nil
}

// takeUp fills an empty session. The state is read, not replayed, so it is the same on any machine.
func (s *Session) takeUp(run *savedRun) error {
	setup := &run.Setup
	setup.Description = text.Plain(setup.Description)
	setup.Next = text.Plain(setup.Next)
	live, err := run.livePlayer()
	if err != nil {
		return err
	}
	if live.model.Position() != run.Now || run.Reached.Before(run.Now) || len(run.Pins) > MaxPins+1 || len(run.Breakpoints) > maxBreakpoints {
		return damaged(errors.New("its parts disagree"))
	}
	for i := range run.Hits {
		run.Hits[i].Text = text.Plain(run.Hits[i].Text)
	}
	s.breakpoints = slices.DeleteFunc(run.Breakpoints, func(b Breakpoint) bool { return b.String() != text.Plain(b.String()) })
	s.pins.replace(run.Pins)
	s.adopt(timeline{
		id:       newID(),
		setup:    setup,
		opened:   true,
		pending:  run.Pending,
		edits:    run.Edits,
		trails:   run.Trails,
		reached:  run.Reached,
		furthest: run.Furthest,
		hits:     run.Hits,
	}, live)
	return nil
}

// livePlayer builds the model, gives its parameters their edits so far, and reads its state.
func (run *savedRun) livePlayer() (*player, error) {
	if run.Setup.Edition > sim.CurrentEdition {
		return nil, errNewer("edition", run.Setup.Edition, sim.CurrentEdition)
	}
	if known := max(run.Setup.Family.StateVersion, 1); run.StateVersion > known {
		return nil, errNewer("a state of version", run.StateVersion, known)
	}
	model, err := build(&run.Setup)
	if err != nil {
		return nil, err
	}
	live := &player{model: model}
	if err := checkEdits(run.Edits, live); err != nil {
		return nil, err
	}
	for _, e := range run.Edits {
		if run.Now.Before(e.At) {
			break
		}
		target, unknown := live.find(e.Name)
		isParam := unknown == nil && target.Param != nil && e.Files == nil
		isLasting := func(f sim.Format) bool { return f.Lasting && f.Name == e.Name && e.Files != nil }
		if !isParam && !slices.ContainsFunc(sim.Formats(model), isLasting) {
			live.applied++ // what it wrote is in the state
		} else if err := live.apply(&e); err != nil {
			return nil, err
		}
	}
	live.forgetTables()
	return live, sim.DecodeStateOf(run.StateVersion, model, run.state)
}
