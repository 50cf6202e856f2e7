package pane

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
)

// longestLine keeps prose readable on a wide screen.
const longestLine = 110

// Lesson shows a step: its explanation, and its tasks up to the first that has not been done.
type Lesson struct {
	Place *lesson.Place

	reader   Reader
	shown    lessonPage
	revealed *lesson.Task // whose solution the user has asked for
}

// lessonPage is all that the reader's lines depend on.
type lessonPage struct {
	step     *lesson.Step
	done     int
	revealed *lesson.Task
	width    int
	theme    *draw.Theme
}

// Lines returns how many lines the step takes once all its tasks have been done.
func (p *Lesson) Lines(t *draw.Theme, width int) int {
	step := p.Place.Step()
	return len(lessonPage{step: step, done: len(step.Tasks), width: width, theme: t}.lines())
}

func (p *Lesson) Draw(s Scene, c draw.Canvas) Caption {
	place := p.Place
	page := lessonPage{place.Step(), place.Done(place.N), p.revealed, c.W, c.Theme}
	if page != p.shown {
		p.reader.Lines = page.lines()
		if page.step != p.shown.step {
			p.reader.top = 0
		} else if page.done != p.shown.done || page.revealed != p.shown.revealed {
			p.reader.top = len(p.reader.Lines) // what is new is at the end
		}
		p.shown = page
	}
	caption := p.reader.Draw(s, c)
	if len(caption.Key) > 0 && !s.Focused {
		caption.Key[0].Text += " (shift+tab)"
	}
	if len(caption.Key) > 0 {
		caption.Key = append(caption.Key, draw.Span{Text: "  "})
	}
	key, next := c.Accent.With(draw.Bold), c.Dim
	if page.done == len(page.step.Tasks) {
		next = c.Good.With(draw.Bold)
	}
	caption.Key = append(caption.Key, draw.Span{Text: "N", Style: key}, draw.Span{Text: " previous  ", Style: c.Dim})
	if place.N+1 < len(place.Lesson.Steps) {
		caption.Key = append(caption.Key, draw.Span{Text: "n", Style: key}, draw.Span{Text: " next  ", Style: next})
	}
	if page.done < len(page.step.Tasks) {
		caption.Key = append(caption.Key, draw.Span{Text: "a", Style: key}, draw.Span{Text: " answer", Style: c.Dim})
	}
	caption.Note = fmt.Sprintf("step %d of %d  %s", place.N+1, len(place.Lesson.Steps), Marks(place))
	caption.Help = place.Lesson.Title
	return caption
}

// Reveal shows a solution to the task in hand, or hides it again.
func (p *Lesson) Reveal() {
	tasks := p.Place.Step().Tasks
	done := p.Place.Done(p.Place.N)
	if done < len(tasks) && p.revealed != &tasks[done] {
		p.revealed = &tasks[done]
	} else {
		p.revealed = nil
	}
}

func (p *Lesson) Handle(s Scene, in Input) Action { return p.reader.Handle(s, in) }

// Marks returns a tick or a dot for each task of a lesson.
func Marks(place *lesson.Place) string {
	var marks strings.Builder
	for n, step := range place.Lesson.Steps {
		marks.WriteString(strings.Repeat("✓", place.Done(n)) + strings.Repeat("·", len(step.Tasks)-place.Done(n)))
	}
	return marks.String()
}

func (p lessonPage) lines() (lines [][]draw.Span) {
	t := p.theme
	add := func(lead draw.Span, paragraph string) {
		if item, found := strings.CutPrefix(paragraph, "- "); found {
			lead, paragraph = draw.Span{Text: "· "}, item
		}
		lines = append(lines, flow(t, lead, paragraph, min(p.width-2, longestLine))...)
	}
	for _, paragraph := range p.step.Text {
		add(draw.Span{}, paragraph)
	}
	for i := range p.step.Tasks[:min(p.done+1, len(p.step.Tasks))] {
		task := &p.step.Tasks[i]
		if i == p.done {
			add(draw.Span{Text: "▸ Try ", Style: t.Warn.With(draw.Bold)}, task.Text)
			if task == p.revealed {
				add(draw.Span{Text: "  One way ", Style: t.Strong}, "`:"+task.Solution()+"`")
			}
			break
		}
		add(draw.Span{Text: "✓ Done ", Style: t.Good.With(draw.Bold)}, task.Text)
		for _, paragraph := range task.After {
			add(draw.Span{}, paragraph)
		}
	}
	return lines
}

// fragment matches Markdown's `code` or **bold**, a space, or other text.
var fragment = regexp.MustCompile("`[^`]+`|\\*\\*[^*]+\\*\\*| +|[^ `*]+|.")

// flow wraps a paragraph of Markdown after a lead. It breaks at spaces, and inside code only if that cannot fit a line.
func flow(t *draw.Theme, lead draw.Span, paragraph string, width int) [][]draw.Span {
	words := [][]draw.Span{nil}
	for _, part := range fragment.FindAllString(paragraph, -1) {
		span := draw.Span{Text: part}
		switch {
		case part[0] == ' ':
			words = append(words, nil)
			continue
		case len(part) == 3 && part[0] == '`' && strings.ContainsAny(part, ".,:;"): // a key that would pass for punctuation
			span = draw.Span{Text: "[" + part[1:2] + "]", Style: t.Accent.With(draw.Bold)}
		case len(part) > 1 && part[0] == '`':
			span = draw.Span{Text: part[1 : len(part)-1], Style: t.Accent.With(draw.Bold)}
		case len(part) > 1 && part[0] == '*':
			span = draw.Span{Text: part[2 : len(part)-2], Style: t.Strong}
		}
		pieces := []string{span.Text}
		if t.Width(span.Text) > width {
			pieces = t.Wrap(span.Text, width)
		}
		for i, piece := range pieces {
			if i > 0 {
				words = append(words, nil)
			}
			words[len(words)-1] = append(words[len(words)-1], draw.Span{Text: piece, Style: span.Style})
		}
	}
	lines, used := [][]draw.Span{{lead}}, t.Width(lead.Text)
	for i, word := range words {
		last, needed := &lines[len(lines)-1], t.SpansWidth(word...)
		if i > 0 {
			word = append([]draw.Span{{Text: " "}}, word...)
			needed = needed + 1
		}
		if used+needed <= width || used == 0 {
			*last, used = append(*last, word...), used+needed
		} else {
			word = word[min(i, 1):]
			lines, used = append(lines, word), t.SpansWidth(word...)
		}
	}
	return lines
}
