package lesson

import (
	"errors"
	"slices"

	"github.com/synaptick/synaptick/sim/expr"
	"github.com/synaptick/synaptick/sim/session"
)

// A solution is shown by Reveal, by a step that starts from it, and by the screen of a teacher who has done the task.
// Each of those is refused while the solutions are locked, or else goes on the marks of whoever sees it.

// Reveal returns a command line that does the task in hand, once it has been stored that the user has seen it.
func (p *Place) Reveal(w *session.Workspace) (string, error) {
	task := p.InHand()
	switch {
	case task == nil && p.N()+1 == len(p.Lesson.Steps):
		return "", errors.New("this step has nothing left to do, and it is the last")
	case task == nil:
		return "", errors.New("this step has nothing left to do: n goes on")
	case p.IsLocked():
		return "", ErrLocked
	case task.Kind() == Free:
		return "", errors.New("this question has no one right answer: give your own")
	case task.Question.IsPrediction():
		return "", errors.New("make your prediction, and the run will show the answer")
	}
	line := task.Solution()
	if misses, _ := task.Misses(w.Session()); task.Question != nil && (len(misses) == 0 || line == "") {
		examples, err := task.Question.examples(w.Session())
		if err != nil {
			return "", err
		}
		line = "answer " + examples.Right
	}
	return line, p.amend(showSolution, p.sheet.InHand())
}

// builtOn returns the tasks of earlier steps whose solutions the nth step starts from.
func (p *Place) builtOn(n int) (tasks []TaskID) {
	for _, mark := range p.sheet.Marks {
		if p.Lesson.buildsOn(n, mark) {
			tasks = append(tasks, mark.TaskID)
		}
	}
	return tasks
}

func (l *Lesson) buildsOn(n int, mark Mark) bool {
	return mark.Step >= l.lastLoad(n) && mark.Step < n && len(l.taskOf(mark).work()) > 0
}

// Reach returns how near to the nth step a sheet's student may come while solutions are locked: to that step, or else
// to the first whose solution it starts from and they have yet to find. The step that they are at has nothing to hide.
func (l *Lesson) Reach(sheet Sheet, n int) int {
	if sheet.Step == n {
		return n
	}
	for _, mark := range l.Fit(sheet).Marks {
		if !mark.Done && l.buildsOn(n, mark) {
			return mark.Step
		}
	}
	return n
}

// SkippedTo reports whether the present step starts from the solution of a task that the user has not done.
func (p *Place) SkippedTo() bool {
	return slices.ContainsFunc(p.sheet.Marks, func(m Mark) bool { return !m.Done && p.Lesson.buildsOn(p.N(), m) })
}

// OnShow returns the tasks whose solutions can be seen by someone who follows this user's screen.
// They see the answers too unless those are veiled. It only looks at the run, and costs little unless that is paused.
func (p *Place) OnShow(run expr.Scope, paused, veiled bool) []TaskID {
	tasks := p.builtOn(p.N())
	for _, mark := range p.Marks() {
		hasRightAnswer := mark.Kind == Worked || mark.Kind == Chosen
		if mark.Done && (hasRightAnswer && !veiled || p.isSolvedInRun(run, paused, mark)) {
			tasks = append(tasks, mark.TaskID)
		}
	}
	return tasks
}

// isSolvedInRun reports whether the run shows a task that is done. One that was done in a rehearsal stays ticked off
// when the step starts again, and then only its conditions can tell. Those may score the model, so they wait for a pause.
func (p *Place) isSolvedInRun(run expr.Scope, paused bool, mark Mark) bool {
	task := p.Lesson.taskOf(mark)
	switch {
	case len(task.work()) == 0:
		return false
	case mark.Time.After(p.sheet.Since):
		return true
	case len(task.conditions) == 0 || !paused:
		return false
	}
	misses, err := task.Misses(run)
	return err == nil && len(misses) == 0
}

// Witness stores that the user has seen the solutions of some tasks of a lesson, which they need not have opened.
func (p *Progress) Witness(l *Lesson, tasks []TaskID) error {
	return p.placeIn(l).witness(tasks)
}

func (p *Place) witness(tasks []TaskID) error {
	var news []int
	for i, mark := range p.sheet.Marks {
		if !mark.Done && !mark.SawSolution && slices.Contains(tasks, mark.TaskID) {
			news = append(news, i)
		}
	}
	return p.amend(showSolution, news...)
}

func showSolution(m *Mark) { m.SawSolution = true }
