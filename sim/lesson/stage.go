package lesson

import (
	"errors"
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
}

func (c renamed) Load(request sim.Request, files sim.Files) (*sim.Setup, error) {
	setup, err := c.Catalog.Load(request, files)
	if err == nil {
		setup.Preset, setup.Next = c.name, "" // the preset's own advice would lead out of the lesson
	}
	return setup, err
}

// stage is a workspace without files in which a lesson's commands run, so that a failure leaves the user's as it was.
type stage struct {
	*session.Workspace
	left  time.Duration
	since time.Time
}

func (l *Lesson) newStage(like *session.Workspace) *stage {
	s := &stage{Workspace: &session.Workspace{Catalog: renamed{like.Catalog, l.Name}, Files: sim.NoFiles{}, History: like.History, Limits: like.Limits}}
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
	s.left, s.since = MaxWork, time.Now()
	_, err := script.Run(s.Workspace)
	s.Pause()
	return err
}

// leadIn returns what comes before a step's own scene: the scenes and solutions since the last load.
func (l *Lesson) leadIn(n int) (script command.Script) {
	first := n
	for !l.Steps[first].loads() {
		first--
	}
	for _, step := range l.Steps[first:n] {
		script = append(script, step.scene...)
		for _, task := range step.Tasks {
			script = append(script, task.solution...)
		}
	}
	return withoutClaims(script)
}

// set brings a workspace to the start of a step. That is the same state for everyone, whatever they did before,
// and the one that Check has checked.
func (l *Lesson) set(w *session.Workspace, n int) error {
	s := l.newStage(w)
	if err := s.run(append(l.leadIn(n), withoutClaims(l.Steps[n].scene)...)); err != nil {
		return err
	}
	w.Adopt(s.Workspace)
	return nil
}

// ErrAlreadyDone marks a task whose check holds before anything has been tried.
var ErrAlreadyDone = errors.New("this task's check holds before its solution, so students would pass it by doing nothing")

// Check goes through a lesson with the catalog and limits of a workspace, which it leaves alone. Every expect must hold,
// every pane must exist, and each task's check must fail before its solution and hold after it.
// It tells passed of each step that is sound, and returns the first fault of each other one.
func (l *Lesson) Check(like *session.Workspace, passed func(n int, step *Step)) (faults error) {
	var last error
	for n := range l.Steps {
		if last != nil && !l.Steps[n].loads() {
			continue // it carries on from a faulty step
		}
		last = l.checkStep(like, n)
		if last == nil {
			passed(n, &l.Steps[n])
		}
		faults = errors.Join(faults, last)
		if errors.Is(last, ErrTooLong) {
			break
		}
	}
	return faults
}

func (l *Lesson) checkStep(like *session.Workspace, n int) error {
	s, step := l.newStage(like), &l.Steps[n]
	if err := s.run(append(l.leadIn(n), step.scene...)); err != nil {
		return err
	}
	if err := step.findLooks(s.Session()); err != nil {
		return fmt.Errorf("%s: %w", step.where, err)
	}
	for _, task := range step.Tasks {
		if s.run(task.check) == nil {
			return fmt.Errorf("%s: %w", task.where, ErrAlreadyDone)
		}
		if err := s.run(task.solution); err != nil {
			return err
		}
		if err := s.run(task.check); err != nil {
			return fmt.Errorf("%w (after the task's own solution)", err)
		}
	}
	return nil
}

func (s *Step) findLooks(session *session.Session) error {
	if s.Select.Name != "" {
		if _, err := session.Signal(s.Select); err != nil {
			return err
		}
	}
	for _, look := range s.Looks {
		if _, _, err := look.Find(session.Model().Views(s.Select)); err != nil {
			return err
		}
	}
	return nil
}
