package lesson

import "slices"

// Over returns the sheet with any work that only an earlier one has: on tasks that the lesson has lost since,
// or from another window.
func (s Sheet) Over(earlier Sheet) Sheet {
	s.Marks = slices.Clone(s.Marks)
	for n, i := range placesOf(earlier.Marks, s.Marks) {
		switch old := earlier.Marks[n]; {
		case !old.hasWork():
		case i < 0:
			s.add(old)
		default:
			s.Marks[i] = s.Marks[i].over(old)
		}
	}
	return s
}

// likenesses are the grounds for taking two tasks of one step and kind as the same, the strongest first.
// Their order in the step is none, since a new task may have been put before them.
var likenesses = []func(a, b Mark) bool{
	func(a, b Mark) bool { return a.Text == b.Text && a.Goal == b.Goal },
	func(a, b Mark) bool { return a.Text == b.Text },
	func(a, b Mark) bool { return a.Goal == b.Goal },
}

// placesOf returns where the task of each earlier mark is among the later ones, or -1 if it has gone.
func placesOf(earlier, later []Mark) []int {
	places := slices.Repeat([]int{-1}, len(earlier))
	taken := make([]bool, len(later))
	for _, alike := range likenesses {
		for n, old := range earlier {
			for i, mark := range later {
				if places[n] < 0 && !taken[i] && mark.Title == old.Title && mark.Kind == old.Kind && alike(mark, old) {
					places[n] = i
					taken[i] = true
				}
			}
		}
	}
	return places
}

func (m Mark) over(old Mark) Mark {
	merged := m
	if old.Done && !m.Done || old.Done == m.Done && old.Attempts > m.Attempts {
		merged = old
		merged.TaskID = m.TaskID
		merged.Step, merged.Task = m.Step, m.Task
	}
	if old.Attempts > 0 {
		merged.First = old.First
	}
	merged.SawSolution = m.SawSolution || old.SawSolution
	return merged
}

// Fit returns a stored sheet with a mark for each task that the lesson has today, and no other.
func (l *Lesson) Fit(stored Sheet) Sheet {
	sheet := l.Blank()
	sheet.Step = stepIn(sheet, stored)
	sheet.Since = stored.Since
	sheet.Renumbered = stored.Renumbered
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

// stepIn returns today's number of the step that a stored sheet is at. One without tasks is known only by its number.
func stepIn(blank, stored Sheet) int {
	for n, i := range placesOf(stored.Marks, blank.Marks) {
		if i >= 0 && stored.Marks[n].Step == stored.Step {
			return blank.Marks[i].Step
		}
	}
	return min(max(stored.Step, 0), blank.Steps-1)
}
