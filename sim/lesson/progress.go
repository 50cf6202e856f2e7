package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/sim/session"
)

// Progress is how far one user has come in each lesson. It belongs to the goroutine that has their workspace.
// The zero value has begun none, and keeps nothing.
type Progress struct {
	// Keep, if set, stores a sheet that has changed. The change is made, and so shown, only once it has returned nil.
	Keep func(Sheet) error
	// Locked, if set, reports whether the teacher has locked the solutions.
	Locked func() bool

	places []*Place // the latest last
}

// ErrLocked is the answer to anything that would give a locked solution away.
var ErrLocked = errors.New("the teacher has locked the solutions")

func lockedOut(wanted, reached int) error {
	return fmt.Errorf("%w, and step %d starts from that of step %d: do its tasks first", ErrLocked, wanted+1, reached+1)
}

// IsLocked reports whether solutions are withheld.
func (p *Progress) IsLocked() bool { return p.Locked != nil && p.Locked() }

// Open goes to a lesson: to its first step, or to where it was left.
func (p *Progress) Open(w *session.Workspace, l *Lesson) error {
	return p.OpenAt(w, l, p.placeIn(l).N())
}

// OpenAt goes to a step of a lesson. A run that is at that step already stays as it is.
// If the step starts from a locked solution, it goes to the step of that task, and returns an ErrLocked that says so.
func (p *Progress) OpenAt(w *session.Workspace, l *Lesson, step int) error {
	place := p.placeIn(l)
	if reached := l.Reach(place.sheet, step); reached != step && p.IsLocked() {
		return cmp.Or(p.OpenAt(w, l, reached), lockedOut(step, reached))
	}
	isThere := func(s *session.Session) bool {
		return s.Setup().Preset == l.Name && p.find(l.Name) != nil && place.stepOf(s) == step
	}
	if slices.ContainsFunc(w.Sessions(), isThere) {
		w.Return(l.Name)
	} else if err := place.setScene(w, step); err != nil {
		return err
	}
	return p.Join(l, step)
}

// Join notes that the user is at a step whose run they have already, as after forking the teacher's.
func (p *Progress) Join(l *Lesson, step int) error {
	place := p.placeIn(l)
	isLatest := len(p.places) > 0 && place == p.places[len(p.places)-1]
	if isLatest && place.N() == step && !place.sheet.Since.IsZero() {
		return nil
	}
	p.places = append(slices.DeleteFunc(p.places, func(other *Place) bool { return other == place }), place)
	return place.arrive(step)
}

// placeIn returns the user's place in a lesson, or else a blank one, which is theirs once it has a mark or is joined.
func (p *Progress) placeIn(l *Lesson) *Place {
	if place := p.find(l.Name); place != nil {
		return place
	}
	return &Place{Lesson: l, progress: p, sheet: l.Blank()}
}

// include adds a place that is new, as the least recent.
func (p *Progress) include(place *Place) {
	if !slices.Contains(p.places, place) {
		p.places = slices.Insert(p.places, 0, place)
	}
}

func (p *Progress) find(name string) *Place {
	if i := slices.IndexFunc(p.places, func(place *Place) bool { return place.Lesson.Name == name }); i >= 0 {
		return p.places[i]
	}
	return nil
}

// Current returns the place in the lesson whose run the workspace is in, or nil.
func (p *Progress) Current(w *session.Workspace) *Place {
	place := p.find(w.Session().Setup().Preset)
	if place != nil {
		place.sheet.Step = place.stepOf(w.Session()) // undo, or a saved run, may have brought another step's back
	}
	return place
}

// Places returns a place for each lesson that has been opened, the latest last.
func (p *Progress) Places() []*Place { return p.places }

// Restore takes up stored sheets again, as far as they still fit the lessons, which may have been rewritten.
func (p *Progress) Restore(lessons []*Lesson, sheets []Sheet) {
	for _, sheet := range sheets {
		if l, err := Find(lessons, sheet.Lesson); err == nil {
			p.places = append(p.places, &Place{Lesson: l, progress: p, sheet: l.Fit(sheet)})
		}
	}
	slices.SortStableFunc(p.places, func(a, b *Place) int { return a.sheet.Since.Compare(b.sheet.Since) })
}

func (p *Progress) keep(sheet Sheet) error {
	if p.Keep == nil {
		return nil
	}
	if err := p.Keep(sheet); err != nil {
		return fmt.Errorf("this could not be recorded: %w", err)
	}
	return nil
}
