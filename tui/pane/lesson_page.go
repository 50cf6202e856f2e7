package pane

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
)

// lessonPage is all that a step's lines depend on.
type lessonPage struct {
	step      *lesson.Step
	attempts  int // at all its tasks, which stands for their marks
	hand      hand
	shortfall string
	width     int
	theme     *draw.Theme
}

func (p lessonPage) measure() int { return min(p.width-2, longestLine) }

// mostLines tries each task in hand, with room for a line of feedback, and then all of them done.
func (p lessonPage) mostLines() (most int) {
	marks := make([]lesson.Mark, len(p.step.Tasks))
	for i := range marks {
		lines, _ := p.lines(marks)
		most = max(most, len(lines)+1)
		marks[i] = lesson.Mark{Done: true, Passed: true}
		if q := p.step.Tasks[i].Question; q != nil && q.Kind == lesson.Chosen {
			marks[i].Answer = q.Choices[0].Letter
		}
	}
	lines, _ := p.lines(marks)
	return max(most, len(lines))
}

// lines sets the step. It also returns the line on which each choice in hand starts, and then their end.
func (p lessonPage) lines(marks []lesson.Mark) (lines []textLine, rows []int) {
	t := typesetter{p.theme}
	width := p.measure()
	lines = t.blocks(p.step.Text, width)
	for i, mark := range marks {
		task := &p.step.Tasks[i]
		if mark.Done {
			lines = slices.Concat(lines, p.doneTask(task, mark), t.blocks(task.After, width))
			continue
		}
		verb := "▸ Try"
		if task.Question.IsPrediction() {
			verb = "▸ Predict"
		} else if task.Question != nil {
			verb = "▸ Answer"
		}
		lines = append(lines, t.lead(draw.Span{Text: verb, Style: t.Warn.With(draw.Bold)}, task.Text, width)...)
		if task.Kind() == lesson.Chosen {
			lines, rows = p.appendChoices(lines, task.Question)
		}
		return append(lines, p.remarks(task, mark)...), rows
	}
	return lines, nil
}

func (p lessonPage) appendChoices(lines []textLine, q *lesson.Question) (_ []textLine, rows []int) {
	t := typesetter{p.theme}
	marker := func(place int, text string) draw.Span {
		if place == p.hand.cursor {
			return draw.Span{Text: "▸ " + text + " ", Style: t.Cursor.With(draw.Bold)}
		}
		return draw.Span{Text: "  " + text + " ", Style: t.Accent.With(draw.Bold)}
	}
	add := func(marker draw.Span, blocks []lesson.Block) {
		rows = append(rows, len(lines))
		set := t.hang(draw.Span{Text: marker.Text + " "}, blocks, p.measure())
		set[0] = slices.Concat(textLine{marker, blank(1)}, set[0][1:])
		lines = append(lines, set...)
	}
	for i, choice := range q.Choices {
		box := ""
		if strings.Contains(p.hand.ticked, choice.Letter) {
			box = " [x]"
		} else if q.TakesSeveral() {
			box = " [ ]"
		}
		add(marker(i+1, choice.Letter+box), choice.Text)
	}
	if q.TakesSeveral() {
		add(marker(len(q.Choices)+1, "Send"), paragraph("once you have ticked all that are right", lesson.Aside))
	}
	return lines, append(rows, len(lines))
}

func paragraph(text string, style lesson.Style) []lesson.Block {
	return []lesson.Block{{Kind: lesson.Paragraph, Line: lesson.Line{{Text: text, Style: style}}}}
}

// remarks come under the task in hand: what is still wrong, and the solution if it was asked for.
func (p lessonPage) remarks(task *lesson.Task, mark lesson.Mark) (lines []textLine) {
	t := typesetter{p.theme}
	add := func(words string, style draw.Style, blocks []lesson.Block) {
		lines = append(lines, prefixed(blank(2), blank(2), t.lead(draw.Span{Text: words, Style: style}, blocks, p.measure()-2))...)
	}
	if p.shortfall != "" {
		add("Not yet:", t.Warn, paragraph(p.shortfall, lesson.Plain))
	}
	if task.Question != nil && mark.Attempts > 0 {
		add("✗ Not "+mark.Answer+".", t.Bad, feedback(task.Question, mark.Answer))
	}
	if p.hand.solution != "" {
		add("One way", t.Strong, paragraph(":"+p.hand.solution, lesson.Code))
	}
	return lines
}

func feedback(q *lesson.Question, answer string) (blocks []lesson.Block) {
	for _, choice := range q.Picked(answer) {
		blocks = append(blocks, choice.Feedback...)
	}
	return blocks
}

func (p lessonPage) doneTask(task *lesson.Task, mark lesson.Mark) []textLine {
	t := typesetter{p.theme}
	q := task.Question
	verdict := draw.Span{Text: "✓ Right", Style: t.Good.With(draw.Bold)}
	switch {
	case q == nil || q.Kind == lesson.Free:
		verdict.Text = "✓ Done"
	case !mark.Passed:
		verdict = draw.Span{Text: "✗ Not so", Style: t.Bad}
	}
	lines := t.lead(verdict, task.Text, p.measure())
	if q == nil {
		return lines
	}
	said := q.Spell(mark.Answer)
	if mark.Outcome != "" && q.Kind == lesson.Chosen {
		said += ". The outcome: " + mark.Outcome
	} else if mark.Outcome != "" {
		said += ", and it came to " + mark.Outcome
	}
	blocks := slices.Concat(paragraph(said, lesson.Strong), feedback(q, mark.Answer))
	return append(lines, prefixed(blank(2), blank(2), t.lead(draw.Span{Text: "You said", Style: t.Dim}, blocks, p.measure()-2))...)
}
