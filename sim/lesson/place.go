package lesson

import (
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
		return p.Lesson.taskOf(p.sheet.Marks[i])
	}
	return nil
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
	if err := p.setScene(w, n); err != nil {
		return err
	}
	return p.arrive(n)
}

// setScene gives a workspace the start of a step, once it has been stored which solutions that shows.
func (p *Place) setScene(w *session.Workspace, n int) error {
	start, err := p.Lesson.start(w, n)
	if err != nil {
		return err
	}
	if err := p.witness(p.builtOn(n)); err != nil {
		return err
	}
	w.Adopt(start)
	return nil
}

// arrive notes the step that the run has been set to. The user is there even if that cannot be stored.
func (p *Place) arrive(step int) error {
	p.sheet.Step = step
	p.sheet.Since = time.Now()
	p.looked = look{}
	return p.progress.keep(p.sheet)
}

// amend stores a change to some marks, and only then makes it.
func (p *Place) amend(change func(*Mark), marks ...int) error {
	if len(marks) == 0 {
		return nil
	}
	sheet := p.sheet
	sheet.Marks = slices.Clone(sheet.Marks)
	for _, i := range marks {
		change(&sheet.Marks[i])
		sheet.Marks[i].Time = time.Now()
	}
	if err := p.progress.keep(sheet); err != nil {
		return err
	}
	p.sheet = sheet
	p.progress.include(p)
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
	attempt := func(m *Mark) {
		m.Attempts++
		m.Done, m.Passed = passed, passed
	}
	err = p.amend(attempt, p.sheet.InHand())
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
