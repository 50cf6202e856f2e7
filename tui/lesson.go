package tui

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

const (
	// firstLesson is the one that n opens for a newcomer.
	firstLesson = "tour"
	// checkPeriod is the time between looks at a task's check while the run goes on, since one may score the model.
	checkPeriod = time.Second / 2
)

// lessonState is the board's part in a lesson.
type lessonState struct {
	lesson    *box
	place     *lesson.Place // nil outside a lesson
	stepPanes []*box        // the views that the step is about

	shownStep   shownStep
	focusedTask *lesson.Task
	checked     checkpoint
	checkedAt   time.Time
}

// shownStep is the step that the views were last turned to, and the run that it had.
type shownStep struct {
	step  *lesson.Step
	views *viewSet
}

// checkpoint is all that the result of a check depends on.
type checkpoint struct {
	model  sim.Model
	moment session.Moment
	task   *lesson.Task
}

// syncLesson finds out whether the run is a lesson's, and at a new step turns to the panes that it names.
func (b *board) syncLesson() {
	if !b.following {
		b.workspace.Guide = lesson.Guide{Progress: b.options.Progress, Offered: b.options.Lessons}
	}
	b.place = b.options.Progress.Current(b.workspace)
	if b.place == nil {
		b.stepPanes = nil
		b.shownStep = shownStep{}
		return
	}
	step := b.place.Step()
	page := b.lesson.Pane.(*pane.Lesson)
	page.Place = b.place
	page.Borrowed = b.following
	page.Veiled = b.following && b.isLocked()
	defer b.focusQuestion()
	b.lesson.view.Title = step.Title
	isGone := func(x *box) bool { return !slices.Contains(b.views, x) }
	if b.shownStep == (shownStep{step, b.viewSet}) && !slices.ContainsFunc(b.stepPanes, isGone) {
		return
	}
	b.shownStep = shownStep{step, b.viewSet}
	b.stepPanes = nil
	b.promoted = nil
	b.popup = nil
	b.zoomed = false
	b.touched = true
	b.radix = pane.Real
	if step.Raw {
		b.radix = pane.Decimal
	}
	if step.Select.Name != "" {
		b.showElement(step.Select)
	}
	for _, look := range step.Looks {
		// A name that no pane has is for lesson --check to report. The step can be read all the same.
		view, page, err := look.Find(b.session().Model().Views(b.selected))
		if err == nil && !slices.Contains(b.stepPanes, b.views[view]) {
			b.views[view].page = page
			b.stepPanes = append(b.stepPanes, b.views[view])
		}
	}
	b.focusedTask = nil // after showElement, which comes back here and would use up the question's turn
	sizeUnknown := b.terminal.width == 0
	b.focus = b.lesson
	if len(b.stepPanes) > 0 && (sizeUnknown || !b.isSmall()) {
		b.focus = b.stepPanes[0]
	}
}

// focusQuestion gives the lesson's pane the keys when a question comes into hand.
func (b *board) focusQuestion() {
	task := b.place.InHand()
	if task != b.focusedTask && task != nil && task.Question != nil && !b.following {
		b.focus = b.lesson
		b.zoomed = false
	}
	b.focusedTask = task
}

func (b *board) openLesson(l *lesson.Lesson) {
	b.change(func() error { return b.options.Progress.Open(b.workspace, l) })
}

// turnStep goes to the next step or the one before. Outside a lesson it returns to the last, or starts the tour.
func (b *board) turnStep(by int) {
	b.change(func() error {
		if b.place == nil {
			return b.returnToLesson()
		}
		l := b.place.Lesson
		if to := b.place.N() + by; to < len(l.Steps) {
			return b.goToStep(max(to, 0))
		}
		b.focus = b.models
		b.zoomed = false
		const last = "That was the last step, with %d of %d tasks done. The arrows and enter pick what is next."
		b.say(fmt.Sprintf(last, b.place.Sheet().Passed(), l.Tasks()), news)
		return nil
	})
}

func (b *board) goToStep(n int) error {
	err := b.place.Go(b.workspace, n)
	if err == nil && b.place.SkippedTo() {
		b.say("This step starts from the solution of a task that you skipped, so that counts as shown.", news)
	}
	return err
}

func (b *board) returnToLesson() error {
	progress := b.options.Progress
	if places := progress.Places(); len(places) > 0 {
		return progress.Open(b.workspace, places[len(places)-1].Lesson)
	}
	if l, err := lesson.Find(b.options.Lessons, firstLesson); err == nil {
		return progress.Open(b.workspace, l)
	}
	return nil
}

func (b *board) revealAnswer() {
	switch page := b.lesson.Pane.(*pane.Lesson); {
	case b.place == nil:
		b.say("a shows a solution to a lesson's task, and n goes to a lesson", problem)
	case b.following:
		b.say("a shows a solution in your own run, and f goes back to that", problem)
	case page.Solution() != "":
		page.Show("")
	default:
		solution, err := b.place.Reveal(b.workspace)
		if err != nil {
			b.say(err.Error(), problem)
			return
		}
		page.Show(solution)
	}
}

// checkTasks ticks off what has been done. Each state of a paused run is looked at once.
func (b *board) checkTasks(now time.Time) {
	if b.place == nil {
		return
	}
	if b.following {
		b.witness()
		return
	}
	state := checkpoint{b.session().Model(), b.session().Now(), b.place.InHand()}
	if state == b.checked || b.speed() > 0 && now.Sub(b.checkedAt) < checkPeriod {
		return
	}
	b.checked = state
	b.checkedAt = now
	for {
		ticked, err := b.place.Check(b.workspace)
		if err != nil {
			b.say(err.Error(), problem)
		}
		if !ticked {
			break
		}
		b.touched = true
	}
	if b.place.AwaitsPrediction() && b.workspace.Running() {
		b.workspace.Pause()
	}
	b.focusQuestion()
}

// layOutLesson puts the lesson along the bottom of the screen, or of its main part if that is wide enough, and takes its room from both.
func (b *board) layOutLesson(side, main *image.Rectangle) {
	rect := *main
	if main.Dx() < roomyWidth {
		rect.Min.X = 0
	}
	lines := b.lesson.Pane.(*pane.Lesson).Lines(b.theme, rect.Dx()-2)
	rect.Min.Y = rect.Max.Y - min(max(lines, 2)+2, rect.Dy()/2)
	main.Max.Y = rect.Min.Y
	if rect.Min.X == 0 {
		side.Max.Y = rect.Min.Y
		// On a narrow screen the step's own panes need the width, so the lists show only when they are asked for.
		if len(b.stepPanes) > 0 && !slices.Contains([]*box{b.models, b.params, b.breakpoints}, b.focus) {
			side.Max.X = 0
			main.Min.X = 0
		}
	}
	b.show(b.lesson, rect)
}
