package pane

import (
	"fmt"

	"github.com/synaptick/synaptick/tui/draw"
)

// Student is a line of the teacher's roster.
type Student struct {
	Name string
	Here bool // or else their run is being kept
	Standing
}

// Standing is what a student is doing, and how far they have come.
type Standing struct {
	Run       string
	Following bool
	Lessons   []LessonStanding // the latest last
}

// LessonStanding is how far a student has come in one lesson.
type LessonStanding struct {
	Name                       string
	Step, Steps, Passed, Tasks int
	Marks                      string
}

// Roster lists the class for its teacher.
type Roster struct {
	Students func() []Student
	list
}

// Present returns how many students are connected, and how many of those are following the teacher.
func Present(students []Student) (here, following int) {
	for _, s := range students {
		if s.Here {
			here++
		}
		if s.Here && s.Following {
			following++
		}
	}
	return here, following
}

func (p *Roster) Draw(s Scene, c draw.Canvas) Caption {
	students := p.Students()
	if len(students) == 0 {
		c.Notice("nobody has connected yet")
		return Caption{}
	}
	const name, doing, step, passed = 0, 21, 42, 55 // columns
	heading := c.Sub(1, 0, c.W-2, 1)
	for x, title := range map[int]string{name: "name", doing: "now", step: "lesson step", passed: "checks passed"} {
		heading.Text(x, 0, title, c.Dim)
	}
	caption := p.draw(s, c.Sub(0, 1, c.W, c.H-1), len(students), func(i int, line draw.Canvas) {
		student, style := students[i], c.Plain
		now := student.Run
		if !student.Here {
			now, style = "away; run kept", c.Dim
		} else if student.Following {
			now = "following you"
		}
		line.Sub(name, 0, doing-1, 1).Text(0, 0, student.Name, style)
		line.Sub(doing, 0, step-doing-1, 1).Text(0, 0, now, style)
		if n := len(student.Lessons); n > 0 {
			l := student.Lessons[n-1]
			line.Sub(step, 0, passed-step-1, 1).Text(0, 0, fmt.Sprintf("%d/%d %s", l.Step, l.Steps, l.Name), style)
			line.Spans(passed, 0, draw.Span{Text: fmt.Sprintf("%d/%d ", l.Passed, l.Tasks), Style: style}, draw.Span{Text: l.Marks, Style: c.Good})
		}
	})
	here, following := Present(students)
	caption.Note = fmt.Sprintf("%d here, %d following", here, following)
	caption.Help = students[p.cursor].Name
	for _, l := range students[p.cursor].Lessons {
		caption.Help += fmt.Sprintf("  %s %d/%d", l.Name, l.Passed, l.Tasks)
	}
	return caption
}

func (p *Roster) Handle(_ Scene, in Input) Action {
	if in.Kind == Click {
		in.Y--
		if in.Y < 0 {
			return Action{}
		}
	}
	p.handle(in, len(p.Students()))
	return Action{}
}
