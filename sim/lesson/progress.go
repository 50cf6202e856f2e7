package lesson

import (
	"cmp"
	"slices"

	"github.com/synaptick/synaptick/sim/session"
)

// Progress is how far one user has come in each lesson. It belongs to the goroutine that has their workspace.
// The zero value has begun none.
type Progress struct {
	places []*Place // the latest last
}

// Place is where a user is in one lesson.
type Place struct {
	Lesson *Lesson
	N      int   // the step, from 0
	done   []int // for each step, how many of its tasks
}

// Open goes to a lesson: to its first step, or to where it was left.
func (p *Progress) Open(w *session.Workspace, l *Lesson) error {
	step, place := 0, p.find(l.Name)
	if place != nil {
		step = place.N
	}
	if place == nil || !w.Return(l.Name) {
		if err := l.set(w, step); err != nil {
			return err
		}
	}
	p.Join(l, step)
	return nil
}

// Join notes that the user is at a step whose run they have already, as after forking the teacher's.
func (p *Progress) Join(l *Lesson, step int) {
	place := cmp.Or(p.find(l.Name), &Place{Lesson: l, done: make([]int, len(l.Steps))})
	place.N = step
	p.places = append(slices.DeleteFunc(p.places, func(other *Place) bool { return other == place }), place)
}

func (p *Progress) find(name string) *Place {
	if i := slices.IndexFunc(p.places, func(place *Place) bool { return place.Lesson.Name == name }); i >= 0 {
		return p.places[i]
	}
	return nil
}

// Current returns the place in the lesson whose run the workspace is in, or nil.
func (p *Progress) Current(w *session.Workspace) *Place { return p.find(w.Session().Setup().Preset) }

// Places returns a place for each lesson that has been opened, the latest last.
func (p *Progress) Places() []*Place { return p.places }

// Step returns the present step.
func (p *Place) Step() *Step { return &p.Lesson.Steps[p.N] }

// Go sets the scene of a step. After an error the place and the workspace are as they were.
func (p *Place) Go(w *session.Workspace, n int) error {
	err := p.Lesson.set(w, n)
	if err == nil {
		p.N = n
	}
	return err
}

// Done returns how many of a step's tasks have been done. They are done in order, and stay done.
func (p *Place) Done(n int) int { return p.done[n] }

// Passed returns how many tasks have been done in the whole lesson.
func (p *Place) Passed() (n int) {
	for _, done := range p.done {
		n += done
	}
	return n
}

// Check ticks off the step's next task if its check holds, and reports whether it did. It only looks at the run.
func (p *Place) Check(w *session.Workspace) bool {
	tasks := p.Step().Tasks
	if p.done[p.N] == len(tasks) {
		return false
	}
	// One at a time, since a script would yield between them, and this is called while a frame is made.
	for check := range slices.Chunk(tasks[p.done[p.N]].check, 1) {
		if _, err := check.Run(w); err != nil {
			return false
		}
	}
	p.done[p.N]++
	return true
}

// Bookmark is a Place in a form that can be stored.
type Bookmark struct {
	Lesson string
	Step   int
	Done   []int
}

// Bookmarks returns every place, the latest last.
func (p *Progress) Bookmarks() (marks []Bookmark) {
	for _, place := range p.places {
		marks = append(marks, Bookmark{place.Lesson.Name, place.N, place.done})
	}
	return marks
}

// Restore takes up bookmarks again, as far as they still fit the lessons, which may have been rewritten.
func (p *Progress) Restore(lessons []*Lesson, marks []Bookmark) {
	for _, mark := range marks {
		l, err := Find(lessons, mark.Lesson)
		if err != nil || len(mark.Done) != len(l.Steps) || mark.Step < 0 || mark.Step >= len(l.Steps) {
			continue
		}
		p.Join(l, mark.Step)
		for n, done := range mark.Done {
			p.find(l.Name).done[n] = min(max(done, 0), len(l.Steps[n].Tasks))
		}
	}
}
