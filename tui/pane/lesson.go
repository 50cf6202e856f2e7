package pane

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
)

// longestLine keeps prose readable on a wide screen.
const longestLine = 110

// Lesson shows a step: its explanation, and its tasks up to the first that has not been done.
type Lesson struct {
	Place *lesson.Place
	// Borrowed says that the place is the teacher's, and Veiled that their answers are not to be seen.
	Borrowed, Veiled bool

	reader Reader
	hand   hand
	shown  lessonPage
	rows   []int // the line on which each choice of the question in hand starts, and then their end
	room   int   // the lines that it had when it was last drawn
	atEnd  bool  // the task in hand was in view, and stays so if a long message takes lines from the pane
	height struct {
		page  lessonPage
		lines int
	}
}

// hand is what the user has done in the pane with the task in hand.
type hand struct {
	task     *lesson.Task
	solution string // that they have asked to see
	cursor   int    // on a choice, from 1; 0 is on none
	ticked   string // the letters of the choices that they have picked, where several are right
}

// Lines returns the most lines that the step takes as its tasks are done, so that the pane need not grow.
func (p *Lesson) Lines(t *draw.Theme, width int) int {
	page := lessonPage{step: p.Place.Step(), width: width, theme: t}
	if page != p.height.page {
		p.height.page = page
		p.height.lines = page.mostLines()
	}
	return p.height.lines
}

func (p *Lesson) inHand() *hand {
	if task := p.Place.InHand(); task != p.hand.task {
		p.hand = hand{task: task}
	}
	if p.Place.IsLocked() {
		p.hand.solution = ""
	}
	return &p.hand
}

func (p *Lesson) Draw(s Scene, c draw.Canvas) Caption {
	page := lessonPage{step: p.Place.Step(), hand: *p.inHand(), width: c.W, theme: c.Theme}
	marks := p.Place.Marks()
	if p.Veiled {
		marks = make([]lesson.Mark, len(marks))
	} else if s.Speed == 0 {
		page.shortfall = p.Place.Shortfall()
	}
	for _, mark := range marks {
		page.attempts += mark.Attempts
	}
	if page != p.shown {
		p.turnTo(page, marks, c.H)
	} else if p.atEnd && c.H < p.room {
		p.reader.top = len(p.reader.Lines)
	}
	caption := p.reader.Draw(s, c)
	p.room = c.H
	p.atEnd = p.reader.top+c.H >= len(p.reader.Lines)
	if len(caption.Key) > 0 && !s.Focused {
		caption.Key[0].Text += " (shift+tab)"
	}
	caption.addKey(p.keys(c.Theme, s.Focused))
	caption.Note = fmt.Sprintf("step %d of %d  %s", p.Place.N()+1, len(p.Place.Lesson.Steps), Marks(p.Place.Sheet()))
	caption.Help = p.Place.Lesson.Title
	return caption
}

// turnTo sets a page's lines, and scrolls to what is new on it.
func (p *Lesson) turnTo(page lessonPage, marks []lesson.Mark, height int) {
	old := p.shown
	p.shown = page
	p.reader.Lines, p.rows = page.lines(marks)
	switch cursor := page.hand.cursor; {
	case page.step != old.step:
		p.reader.top = 0
	case page.attempts != old.attempts, page.hand.solution != old.hand.solution, page.shortfall != "" && old.shortfall == "":
		p.reader.top = len(p.reader.Lines)
	case cursor != old.hand.cursor && cursor > 0 && cursor < len(p.rows):
		p.reader.top = min(max(p.reader.top, p.rows[cursor]-height), p.rows[cursor-1])
	}
}

func (p *Lesson) keys(t *draw.Theme, focused bool) (spans []draw.Span) {
	if p.Borrowed {
		return nil
	}
	var hints []string
	task := p.hand.task
	switch {
	case task == nil || task.Question == nil:
	case !focused:
		hints = []string{":answer", "replies"}
	case task.Kind() == lesson.Chosen:
		hints = []string{"↑↓ enter", "choose"}
	default:
		hints = []string{"enter", "answer"}
	}
	hints = append(hints, "N", "previous")
	hasNext := p.Place.N()+1 < len(p.Place.Lesson.Steps)
	if hasNext && task != nil {
		hints = append(hints, "n", "skip")
	} else if hasNext {
		hints = append(hints, "n", "next")
	}
	if task != nil && task.Kind() != lesson.Free && !task.Question.IsPrediction() && !p.Place.IsLocked() {
		hints = append(hints, "a", "solution")
	}
	spans = keyHints(t, hints...)
	if task == nil && hasNext {
		spans[len(spans)-1].Style = t.Good.With(draw.Bold)
	}
	return spans
}

// Solution returns the one that is on show for the task in hand, or "".
func (p *Lesson) Solution() string { return p.inHand().solution }

// Show puts a solution under the task in hand. "" takes it away.
func (p *Lesson) Show(solution string) { p.inHand().solution = solution }

func (p *Lesson) Handle(s Scene, in Input) Action {
	h := p.inHand()
	if h.task == nil || h.task.Question == nil || p.Borrowed {
		return p.reader.Handle(s, in)
	}
	q := h.task.Question
	places := len(q.Choices)
	if q.TakesSeveral() {
		places++ // the line that sends them
	}
	switch in.Kind {
	case Move:
		cursor := min(max(h.cursor+in.Y, 0), places)
		if cursor == h.cursor || cursor == 0 {
			p.reader.Handle(s, in)
		}
		h.cursor = cursor
	case Click:
		clicked := slices.IndexFunc(p.rows, func(row int) bool { return row > p.reader.top+in.Y })
		if clicked > 0 && clicked == h.cursor {
			return h.choose()
		}
		h.cursor = min(max(clicked, 0), places)
	case Enter:
		if h.cursor == 0 { // nobody should be asked for the answer to a question that is out of sight
			p.reader.top = len(p.reader.Lines)
		}
		return h.choose()
	}
	return Action{}
}

// choose answers with the choice under the cursor, or ticks it, or else asks for the answer to be typed.
func (h *hand) choose() Action {
	q := h.task.Question
	switch {
	case h.cursor == 0, h.cursor > len(q.Choices) && h.ticked == "":
		hints := map[lesson.Kind]string{lesson.Worked: "type the value", lesson.Chosen: "type its letter", lesson.Free: "type your answer"}
		if q.TakesSeveral() {
			hints[lesson.Chosen] = "type their letters, with spaces between"
		}
		return Action{Prompt: "answer ", Hint: hints[q.Kind] + ", and press enter; esc closes"}
	case h.cursor > len(q.Choices):
		return Action{Run: "answer " + strings.Join(strings.Split(h.ticked, ""), " ")}
	case !q.TakesSeveral():
		return Action{Run: "answer " + q.Choices[h.cursor-1].Letter}
	}
	letter := q.Choices[h.cursor-1].Letter
	if strings.Contains(h.ticked, letter) {
		h.ticked = strings.Replace(h.ticked, letter, "", 1)
	} else {
		h.ticked += letter
	}
	return Action{}
}

// Marks returns a sign for each task of a lesson: passed, passed after its solution was shown, wrongly predicted, or not done.
func Marks(sheet lesson.Sheet) string {
	var signs strings.Builder
	for _, mark := range sheet.Marks {
		switch {
		case mark.Passed && mark.SawSolution:
			signs.WriteString("a")
		case mark.Passed:
			signs.WriteString("✓")
		case mark.Done:
			signs.WriteString("✗")
		default:
			signs.WriteString("·")
		}
	}
	return signs.String()
}
