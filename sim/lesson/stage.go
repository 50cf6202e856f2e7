package lesson

import (
	"bytes"
	"fmt"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// MaxWork is the longest that it may take to set a step's scene, or to run one of its solutions.
const MaxWork = 10 * time.Second

// ErrTooLong ends commands that have worked for MaxWork.
var ErrTooLong = fmt.Errorf("a step may work for %v, and this one goes on: use a shorter run, or a breakpoint that is reached", MaxWork)

// renamed is a catalog whose every preset takes the lesson's name.
type renamed struct {
	sim.Catalog
	name string
	step int
}

func (c renamed) Load(request sim.Request, files sim.Files) (*sim.Setup, error) {
	setup, err := c.Catalog.Load(request, files)
	if err == nil {
		setup.Preset = c.name
		setup.Scene = c.step + 1
		setup.Next = "" // the preset's own advice would lead out of the lesson
	}
	return setup, err
}

// stage is a workspace without files in which a lesson's commands run, so that a failure leaves the user's as it was.
type stage struct {
	*session.Workspace
	left  time.Duration
	since time.Time
}

func (l *Lesson) newStage(like *session.Workspace, step int) *stage {
	catalog := renamed{like.Catalog, l.Name, step}
	s := &stage{Workspace: &session.Workspace{Catalog: catalog, Files: sim.NoFiles{}, History: like.History, Limits: like.Limits}}
	s.Yield = func() (err error) {
		s.left -= time.Since(s.since)
		if s.left < 0 {
			return ErrTooLong
		}
		if like.Yield != nil {
			err = like.Yield()
		}
		s.since = time.Now() // the time that others had is not the lesson's
		return err
	}
	return s
}

func (s *stage) run(script command.Script) error {
	s.left = MaxWork
	s.since = time.Now()
	_, err := script.Run(s.Workspace)
	s.Pause()
	return err
}

// lastLoad returns the step that the nth carries on from, which is itself if it starts afresh.
func (l *Lesson) lastLoad(n int) int {
	for !l.Steps[n].loads() {
		n--
	}
	return n
}

// leadIn returns what comes before a step's own scene: the scenes and solutions since the last load.
func (l *Lesson) leadIn(n int) (script command.Script) {
	for _, step := range l.Steps[l.lastLoad(n):n] {
		script = append(script, step.scene...)
		for _, task := range step.Tasks {
			script = append(script, task.work()...)
		}
	}
	return withoutClaims(script)
}

// start returns a workspace at the start of a step. That is the same state for everyone, whatever they did before,
// and the one that Check has checked.
func (l *Lesson) start(like *session.Workspace, n int) (*session.Workspace, error) {
	s := l.newStage(like, n)
	return s.Workspace, s.run(append(l.leadIn(n), withoutClaims(l.Steps[n].scene)...))
}

// foresee returns a copy of a workspace's run on which some commands have been run.
func (l *Lesson) foresee(w *session.Workspace, script command.Script) (*session.Session, error) {
	var saved bytes.Buffer
	if err := w.Session().Save(&saved); err != nil {
		return nil, err
	}
	s := l.newStage(w, 0)
	if err := s.Reopen(sim.File{Name: "the run", Bytes: saved.Bytes()}); err != nil {
		return nil, err
	}
	s.Session().StepLevel = w.Session().StepLevel
	err := s.run(script)
	return s.Session(), err
}
