package lesson

import (
	"errors"
	"fmt"

	"github.com/synaptick/synaptick/sim/session"
)

// ErrAlreadyDone marks a task whose check holds before anything has been tried.
var ErrAlreadyDone = errors.New("this task's check holds before its solution, so students would pass it by doing nothing")

// ErrUnchecked is the fault of a step that Check has passed over.
var ErrUnchecked = errors.New("it carries on from a faulty step")

// Report is what Check has found in a step.
type Report struct {
	N      int // from 0
	Step   *Step
	Trials []Trial // one for each question
	Fault  error   // the first, or nil
}

// Trial is an answer that a question took, and one that it did not.
type Trial struct{ Right, Wrong string }

// Check goes through a lesson with the catalog and limits of a workspace, which it leaves alone. Every expect must hold,
// every pane must exist, each task's check must fail before its solution and hold after it, and each question must
// take its right answer and not a wrong one. It tells of each step as it goes, and returns the faults.
func (l *Lesson) Check(like *session.Workspace, tell func(Report)) (faults error) {
	var last error
	for n := range l.Steps {
		report := Report{N: n, Step: &l.Steps[n], Fault: ErrUnchecked}
		if last == nil || l.Steps[n].loads() {
			report.Trials, report.Fault = l.checkStep(like, n)
			last = report.Fault
			faults = errors.Join(faults, last)
		}
		tell(report)
		if errors.Is(last, ErrTooLong) {
			break
		}
	}
	return faults
}

func (l *Lesson) checkStep(like *session.Workspace, n int) (trials []Trial, err error) {
	s, step := l.newStage(like, n), &l.Steps[n]
	if err := s.run(append(l.leadIn(n), step.scene...)); err != nil {
		return nil, err
	}
	if err := step.findLooks(s.Session()); err != nil {
		return nil, fmt.Errorf("%s: %w", step.where, err)
	}
	for _, task := range step.Tasks {
		if err := task.checkSolution(s); err != nil {
			return nil, err
		}
		if task.Question == nil {
			continue
		}
		if err := s.run(task.Question.then); err != nil {
			return nil, err
		}
		trial, err := task.Question.try(s.Session())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", task.where, err)
		}
		trials = append(trials, trial)
	}
	return trials, nil
}

func (t *Task) checkSolution(s *stage) error {
	if misses, err := t.Misses(s.Session()); err == nil && len(misses) == 0 && t.Question == nil {
		return fmt.Errorf("%s: %w", t.where, ErrAlreadyDone)
	}
	if err := s.run(t.solution); err != nil {
		return err
	}
	misses, err := t.Misses(s.Session())
	if len(misses) > 0 {
		err = fmt.Errorf("%w at tick %v, after the task's own solution: %v", session.ErrUnexpected, s.Session().Now().At, misses[0])
	}
	if err != nil {
		return fmt.Errorf("%s: %w", t.where, err)
	}
	return nil
}

// try gives a question its right answer and a wrong one, as a student would type them.
func (q *Question) try(run *session.Session) (Trial, error) {
	trial, err := q.examples(run)
	if err != nil {
		return trial, err
	}
	if verdict, err := q.judge(run, trial.Right); err != nil || !verdict.right {
		return trial, fmt.Errorf("the right answer, %s, is not taken: add a tolerance such as ± 1%%", trial.Right)
	}
	if verdict, err := q.judge(run, trial.Wrong); err == nil && verdict.right {
		return trial, fmt.Errorf("the answer is %s, and the wrong one %s is taken too: narrow the tolerance", trial.Right, trial.Wrong)
	}
	return trial, nil
}

func (s *Step) findLooks(run *session.Session) error {
	if s.Select.Name != "" {
		if _, err := run.Signal(s.Select); err != nil {
			return err
		}
	}
	for _, look := range s.Looks {
		if _, _, err := look.Find(run.Model().Views(s.Select)); err != nil {
			return err
		}
	}
	return nil
}
