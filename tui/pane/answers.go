package pane

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
)

// Answers is a histogram of the class's answers to one question. It has no names, and does not say which is right,
// so it can go on the projector.
type Answers struct {
	students  func() []Student
	questions []lessonQuestion
	n         int
	latest    bool // count each student's latest answer, and not their first
	reader    Reader
}

// lessonQuestion is a question, and where its marks are.
type lessonQuestion struct {
	lesson *lesson.Lesson
	lesson.Mark
	task *lesson.Task
}

// NewAnswers has the questions of the lessons that someone has opened.
// It starts at the teacher's step, if they are in a lesson, or else at the question that was answered last.
func NewAnswers(students func() []Student, lessons []*lesson.Lesson, teacher *lesson.Place) *Answers {
	p := &Answers{students: students}
	class := students()
	for _, l := range lessons {
		isOf := func(sheet lesson.Sheet) bool { return sheet.Lesson == l.Name }
		hasOpened := func(s Student) bool { return slices.ContainsFunc(s.Sheets, isOf) }
		inUse := teacher != nil && teacher.Lesson == l || slices.ContainsFunc(class, hasOpened)
		for _, mark := range l.Blank().Marks {
			if inUse && mark.Kind != lesson.Try {
				p.questions = append(p.questions, lessonQuestion{l, mark, &l.Steps[mark.Step].Tasks[mark.Task]})
			}
		}
	}
	p.n = slices.IndexFunc(p.questions, func(q lessonQuestion) bool {
		return teacher != nil && q.lesson == teacher.Lesson && q.Step == teacher.N()
	})
	if p.n >= 0 {
		return p
	}
	p.n = 0
	var last lesson.Mark
	for i, q := range p.questions {
		for _, mark := range q.marks(class) {
			if mark.Time.After(last.Time) {
				p.n = i
				last = mark
			}
		}
	}
	return p
}

// marks returns the marks of those who have answered.
func (q lessonQuestion) marks(class []Student) (marks []lesson.Mark) {
	for _, student := range class {
		for _, sheet := range student.Sheets {
			if i := sheet.Find(q.TaskID); sheet.Lesson == q.lesson.Name && i >= 0 && sheet.Marks[i].Attempts > 0 {
				marks = append(marks, sheet.Marks[i])
			}
		}
	}
	return marks
}

// tally is a bar of the histogram.
type tally struct {
	label string
	count int
}

// tallies has a bar for each choice, or else for each different answer: numbers in order, and words by their count.
func (q lessonQuestion) tallies(answers []string) (bars []tally) {
	counts := map[string]int{}
	for _, answer := range answers {
		for _, choice := range q.task.Question.Picked(answer) {
			counts[choice.Letter]++
		}
		if v, isNumber := lesson.Number(answer); isNumber && q.Kind == lesson.Worked {
			counts[strconv.FormatFloat(v, 'g', 8, 64)]++
		} else if q.Kind != lesson.Chosen {
			counts[strings.ToLower(answer)]++
		}
	}
	if q.Kind == lesson.Chosen {
		for _, choice := range q.task.Question.Choices {
			bars = append(bars, tally{choice.Letter + "  " + lesson.Gist(choice.Text), counts[choice.Letter]})
		}
		return bars
	}
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		bars = append(bars, tally{label, counts[label]})
	}
	slices.SortStableFunc(bars, func(a, b tally) int {
		x, _ := strconv.ParseFloat(a.label, 64) // words count as 0
		y, _ := strconv.ParseFloat(b.label, 64)
		return cmp.Or(cmp.Compare(x, y), b.count-a.count)
	})
	return bars
}

// Lines sets the question and its histogram.
func (p *Answers) Lines(theme *draw.Theme, width int) [][]draw.Span {
	if len(p.questions) == 0 {
		return []textLine{{{Text: "nobody has opened a lesson with a question", Style: theme.Dim}}}
	}
	t := typesetter{theme}
	q := p.questions[p.n]
	var answers []string
	for _, mark := range q.marks(p.students()) {
		if p.latest {
			answers = append(answers, mark.Answer)
		} else {
			answers = append(answers, mark.First)
		}
	}
	bars := q.tallies(answers)
	labelWidth := 0
	most := 1
	for _, bar := range bars {
		labelWidth = max(labelWidth, min(t.Width(bar.label), width*3/5))
		most = max(most, bar.count)
	}
	lines := append(t.blocks(q.task.Text, width), nil)
	for _, bar := range bars {
		label := t.flow(breakable(bar.label, t.Plain), labelWidth)
		length := (bar.count*max(width-labelWidth-7, 1) + most - 1) / most
		label[0] = append(label[0], blank(labelWidth-t.SpansWidth(label[0]...)),
			draw.Span{Text: fmt.Sprintf(" %4d ", bar.count), Style: t.Strong},
			draw.Span{Text: strings.Repeat("█", length), Style: t.Accent})
		lines = append(lines, label...)
	}
	return append(lines, nil, textLine{{Text: fmt.Sprintf("%s: %d", whichAnswers(p.latest), len(answers)), Style: t.Dim}})
}

func whichAnswers(latest bool) string {
	if latest {
		return "latest answers"
	}
	return "first answers"
}

func (p *Answers) Draw(s Scene, c draw.Canvas) Caption {
	p.reader.Lines = p.Lines(c.Theme, c.W-2)
	caption := p.reader.Draw(s, c)
	if len(p.questions) == 0 {
		return caption
	}
	q := p.questions[p.n]
	caption.Note = fmt.Sprintf("%s, step %d: %s", q.lesson.ShortName(), q.Step+1, q.Title)
	caption.addKey(keyHints(c.Theme, "← →", "other questions", "enter", whichAnswers(!p.latest)))
	return caption
}

func (p *Answers) Handle(s Scene, in Input) Action {
	switch in.Kind {
	case Enter:
		p.latest = !p.latest
	case Move:
		p.n = clamp(p.n+in.X, len(p.questions))
	}
	return p.reader.Handle(s, in)
}
