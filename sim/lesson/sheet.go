package lesson

import (
	"slices"
	"time"
)

// Sheet is one student's record of one lesson, in a form that can be stored.
type Sheet struct {
	Lesson string
	Step   int // where they are, from 0
	Steps  int
	Since  time.Time // when they came to it
	Marks  []Mark    // one for each task, in order
	// Done is how many tasks of each step were done. Only the first release wrote it, in place of Marks.
	Done []int `json:",omitempty"`
}

// TaskID tells a task from the others, even after steps have been added, moved or reworded.
type TaskID struct {
	Title string // its step's
	Kind  Kind
	Nth   int // among the tasks of that title and kind
}

// Mark is how one task has gone.
type Mark struct {
	TaskID
	Step, Task int    // its place in the lesson, from 0
	Text       string // what was asked

	Attempts      int
	First, Answer string // the first answer and the latest
	// Done says that the lesson has gone on past it. A wrong prediction is done, and not passed.
	Done, Passed bool
	SawSolution  bool      // before it was done
	Outcome      string    `json:",omitempty"` // what a prediction was judged against, if that may be shown
	Time         time.Time // of the latest change
}

// HasWork reports whether any task has been tried, or its solution seen.
func (s Sheet) HasWork() bool { return slices.ContainsFunc(s.Marks, Mark.hasWork) }

func (m Mark) hasWork() bool { return m.Attempts > 0 || m.SawSolution }

// Passed returns how many tasks have been passed.
func (s Sheet) Passed() (n int) {
	for _, mark := range s.Marks {
		if mark.Passed {
			n++
		}
	}
	return n
}

// Find returns a task's place among the marks, or -1.
func (s Sheet) Find(id TaskID) int {
	return slices.IndexFunc(s.Marks, func(m Mark) bool { return m.TaskID == id })
}

// InHand returns the place among the marks of the first task of the present step that is not done, or -1.
func (s Sheet) InHand() int {
	return slices.IndexFunc(s.Marks, func(m Mark) bool { return m.Step == s.Step && !m.Done })
}

// Over returns the sheet with any work that only an earlier one has: on tasks that the lesson has lost since,
// or from another window.
func (s Sheet) Over(earlier Sheet) Sheet {
	s.Marks = slices.Clone(s.Marks)
	for _, old := range earlier.Marks {
		i := s.Find(old.TaskID)
		switch {
		case !old.hasWork():
		case i < 0:
			s.Marks = append(s.Marks, old)
		default:
			s.Marks[i] = s.Marks[i].over(old)
		}
	}
	return s
}

func (m Mark) over(old Mark) Mark {
	merged := m
	if old.Done && !m.Done || old.Done == m.Done && old.Attempts > m.Attempts {
		merged = old
		merged.Step, merged.Task = m.Step, m.Task
	}
	if old.Attempts > 0 {
		merged.First = old.First
	}
	merged.SawSolution = m.SawSolution || old.SawSolution
	return merged
}

// Blank returns the sheet of a student who has done nothing.
func (l *Lesson) Blank() Sheet {
	sheet := Sheet{Lesson: l.Name, Steps: len(l.Steps)}
	for n, step := range l.Steps {
		for i, task := range step.Tasks {
			id := TaskID{Title: step.Title, Kind: task.Kind()}
			for sheet.Find(id) >= 0 {
				id.Nth++
			}
			sheet.Marks = append(sheet.Marks, Mark{TaskID: id, Step: n, Task: i, Text: Gist(task.Text)})
		}
	}
	return sheet
}

// Fit returns a stored sheet with a mark for each task that the lesson has today, and no other.
func (l *Lesson) Fit(stored Sheet) Sheet {
	sheet := l.Blank()
	sheet.Step = min(max(stored.Step, 0), len(l.Steps)-1)
	sheet.Since = stored.Since
	done := slices.Clone(stored.Done)
	for i := range sheet.Marks {
		mark := &sheet.Marks[i]
		if mark.Kind == Try && mark.Step < len(done) && done[mark.Step] > 0 {
			done[mark.Step]--
			mark.Attempts = 1
			mark.Done = true
			mark.Passed = true
		}
	}
	tasks := len(sheet.Marks)
	sheet = sheet.Over(stored)
	sheet.Marks = sheet.Marks[:tasks]
	return sheet
}
