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
	// Renumbered is when a rewritten lesson last gave their step another number. Older runs bear the old numbers.
	Renumbered time.Time `json:",omitzero"`
	// Done is how many tasks of each step were done. Only the first release wrote it, in place of Marks.
	Done []int `json:",omitempty"`
}

// TaskID tells a task from the others of its sheet.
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
	Goal       string // what it was judged by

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

// Blank returns the sheet of a student who has done nothing.
func (l *Lesson) Blank() Sheet {
	sheet := Sheet{Lesson: l.Name, Steps: len(l.Steps)}
	for n, step := range l.Steps {
		for i, task := range step.Tasks {
			id := TaskID{Title: step.Title, Kind: task.Kind()}
			sheet.add(Mark{TaskID: id, Step: n, Task: i, Text: Gist(task.Text), Goal: task.goal()})
		}
	}
	return sheet
}

// add appends a mark, under an ID that no other has.
func (s *Sheet) add(m Mark) {
	for s.Find(m.TaskID) >= 0 {
		m.Nth++
	}
	s.Marks = append(s.Marks, m)
}
