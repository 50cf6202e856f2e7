package lesson

import (
	"errors"
	"go/token"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
	"github.com/synaptick/synaptick/sim/session"
)

// Place is where a user is in one lesson, and how its tasks have gone.
type Place struct {
	Lesson *Lesson

	progress *Progress
	sheet    Sheet // its marks are replaced and never changed, so a copy can be handed out
	looked   look
}

// look is what Check has seen of the task in hand.
type look struct {
	task   *Task
	start  session.Version // of the run, when the task came into hand
	ending ending          // the last that was counted as an attempt
	misses []expr.Miss     // once the run has left its start
}

// ending tells one run that has come to its end from another.
type ending struct {
	setup *sim.Setup
	edits int
}

// N returns the number of the present step, from 0.
func (p *Place) N() int { return p.sheet.Step }

// Step returns the present step.
func (p *Place) Step() *Step { return &p.Lesson.Steps[p.N()] }

// Sheet returns the record as it stands, which any goroutine may read.
func (p *Place) Sheet() Sheet { return p.sheet }

// IsLocked reports whether solutions are withheld.
func (p *Place) IsLocked() bool { return p.progress.IsLocked() }

// Marks returns the mark of each task of the present step.
func (p *Place) Marks() []Mark {
	return slices.DeleteFunc(slices.Clone(p.sheet.Marks), func(m Mark) bool { return m.Step != p.N() })
}

// InHand returns the step's first task that is not done, or nil. Tasks are done in order, and stay done.
func (p *Place) InHand() *Task {
	if i := p.sheet.InHand(); i >= 0 {
		return p.taskOf(i)
	}
	return nil
}

func (p *Place) taskOf(mark int) *Task {
	m := p.sheet.Marks[mark]
	return &p.Lesson.Steps[m.Step].Tasks[m.Task]
}

// AwaitsPrediction reports whether the run must stand still until the question in hand is answered.
func (p *Place) AwaitsPrediction() bool {
	task := p.InHand()
	return task != nil && task.Question.IsPrediction()
}

// stepOf returns the step that one of the lesson's runs belongs to. The first release's do not say.
func (p *Place) stepOf(run *session.Session) int {
	if scene := run.Setup().Scene; scene >= 1 && scene <= len(p.Lesson.Steps) {
		return scene - 1
	}
	return p.N()
}

// Go sets the scene of a step. If that fails, the place and the workspace are as they were.
// Going back skips the steps that start from a locked solution.
func (p *Place) Go(w *session.Workspace, n int) error {
	if reached := p.Lesson.Reach(p.sheet, n); reached != n && p.IsLocked() {
		if n > p.N() {
			return lockedOut(n, reached)
		}
		n = reached // or one whom the teacher has brought past it could never get back to that task
	}
	if err := p.Lesson.set(w, n); err != nil {
		return err
	}
	return p.arrive(n)
}

// amend stores a change to a mark, and only then makes it.
func (p *Place) amend(i int, change func(*Mark)) error {
	sheet := p.sheet
	sheet.Marks = slices.Clone(sheet.Marks)
	change(&sheet.Marks[i])
	sheet.Marks[i].Time = time.Now()
	if err := p.progress.keep(sheet); err != nil {
		return err
	}
	p.sheet = sheet
	return nil
}

// Check ticks off the task in hand if it is one to try and its conditions hold, and reports whether it did.
// A run that has come to its end short of them counts as an attempt. It only looks at the run.
func (p *Place) Check(w *session.Workspace) (ticked bool, err error) {
	task, run := p.InHand(), w.Session()
	if task == nil || task.Question != nil {
		return false, nil
	}
	version, end := w.ReadOnly().Version(), ending{run.Setup(), len(run.Edits())}
	ended := run.Model().Outcome() != sim.Going
	if p.looked.task != task {
		p.looked = look{task: task, start: version}
		if ended {
			p.looked.ending = end
		}
	}
	misses, unreadable := task.Misses(run) // as when the student has removed the layer that it names
	passed := unreadable == nil && len(misses) == 0
	if version != p.looked.start {
		p.looked.misses = misses
	}
	if !passed && (!ended || end == p.looked.ending) {
		return false, nil
	}
	p.looked.ending = end
	err = p.amend(p.sheet.InHand(), func(m *Mark) {
		m.Attempts++
		m.Done, m.Passed = passed, passed
	})
	return passed && err == nil, err
}

// Shortfall says which conditions of the task in hand are off, and by how much. It is "" until something has been tried.
func (p *Place) Shortfall() string {
	if p.looked.task != p.InHand() {
		return ""
	}
	return p.describe(p.looked.misses)
}

func (p *Place) describe(misses []expr.Miss) string {
	var parts []string
	for _, miss := range misses {
		// An exact goal is often the solution itself.
		isExact := miss.Op == token.EQL && miss.Goal.Word == ""
		if p.IsLocked() && (isExact || miss.Op == token.ILLEGAL || miss.Or != nil) {
			parts = append(parts, miss.Found())
		} else {
			parts = append(parts, miss.String())
		}
	}
	return strings.Join(parts, "; ")
}

// Answer takes a reply to the question in hand, and returns the verdict once it has been stored.
// After a prediction the run goes on.
func (p *Place) Answer(w *session.Workspace, reply string) (string, error) {
	i, err := p.asked(w.Session())
	if err != nil {
		return "", err
	}
	q, run := p.taskOf(i).Question, w.Session()
	then := withoutClaims(q.then)
	if q.IsPrediction() && q.Kind == Worked {
		// On a copy, so that nobody sees the outcome before their answer is stored.
		if run, err = p.Lesson.foresee(w, then); err != nil {
			return "", err
		}
	}
	verdict, err := q.judge(run, reply)
	if err != nil {
		return "", err
	}
	outcome := ""
	if q.IsPrediction() && !p.IsLocked() {
		outcome = q.outcome(run, verdict)
	}
	err = p.amend(i, func(m *Mark) {
		m.Attempts++
		if m.Attempts == 1 {
			m.First = verdict.answer
		}
		m.Answer = verdict.answer
		m.Outcome = outcome
		m.Passed = verdict.right
		m.Done = verdict.right || q.IsPrediction()
	})
	if err == nil {
		_, err = then.Run(w)
	}
	if err != nil {
		return "", err
	}
	return q.announce(verdict), nil
}

// outcome returns what a prediction is to be set beside: the value, or the choices that would have been right.
func (q *Question) outcome(run expr.Scope, v verdict) string {
	if v.right && q.Kind != Worked {
		return ""
	}
	examples, _ := q.examples(run) // judge has worked it out already
	if q.Kind == Chosen {
		return q.Spell(examples.Right)
	}
	return examples.Right
}

func (q *Question) announce(v verdict) string {
	switch {
	case q.Kind == Free:
		return "Your answer has been recorded."
	case v.right:
		return "Right: " + v.answer
	case q.IsPrediction():
		return "You predicted " + v.answer + ", and it turned out otherwise."
	}
	return "Not right: " + v.answer + ". Try again."
}

// asked returns the mark of the question that an answer is for: the one in hand, or else a free one that is being reworded.
func (p *Place) asked(run *session.Session) (int, error) {
	if task := p.InHand(); task != nil && task.Question != nil {
		misses, err := task.Misses(run)
		if len(misses) > 0 {
			err = errors.New("not yet: " + p.describe(misses))
		}
		return p.sheet.InHand(), err
	}
	for i, mark := range slices.Backward(p.sheet.Marks) {
		if mark.Step != p.N() || !mark.Done {
			continue
		}
		if mark.Kind == Free && !p.taskOf(i).Question.IsPrediction() {
			return i, nil
		}
		break
	}
	return 0, errors.New("no question is waiting for an answer in this step")
}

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
	return line, p.amend(p.sheet.InHand(), func(m *Mark) { m.SawSolution = true })
}

// Inherit notes that the run is a copy of someone else's, which shows the solutions of the tasks that they have done.
func (p *Place) Inherit(theirs Sheet) (err error) {
	for i, mark := range p.sheet.Marks {
		if j := theirs.Find(mark.TaskID); mark.Step == p.N() && !mark.Done && j >= 0 && theirs.Marks[j].Done {
			err = errors.Join(err, p.amend(i, func(m *Mark) { m.SawSolution = true }))
		}
	}
	return err
}
