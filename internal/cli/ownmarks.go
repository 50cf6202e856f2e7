package cli

import (
	"cmp"
	"fmt"
	"io"
	"os/user"
	"path/filepath"
	"slices"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/sim/lesson"
)

const ownID = "me"

// ownMarks is the gradebook of one who takes lessons on their own computer.
type ownMarks struct {
	book   *gradebook.Book
	record gradebook.Student
}

// readOwnMarks gives marks that work even with an error, though they are then not kept.
func readOwnMarks() (ownMarks, error) {
	config, err := configFolder()
	if err != nil {
		return ownMarks{}, err
	}
	marks := ownMarks{book: &gradebook.Book{Folder: filepath.Join(config, "progress")}}
	students, err := marks.book.Students()
	if err != nil {
		return ownMarks{}, err
	}
	if len(students) > 0 {
		marks.record = students[0]
	}
	return marks, nil
}

// ownProgress returns the user's progress in some lessons, which is kept as it changes.
// A disk that cannot take it must not stop the lesson, so unkept says afterwards whether any was lost.
func ownProgress(lessons []*lesson.Lesson) (progress *lesson.Progress, unkept func() error) {
	marks, failure := readOwnMarks()
	changed := false
	progress = &lesson.Progress{Keep: func(sheet lesson.Sheet) error {
		changed = true
		if marks.book != nil {
			failure = cmp.Or(marks.book.Update(ownID, func(s *gradebook.Student) { s.Put(sheet) }), failure)
		}
		return nil
	}}
	progress.Restore(lessons, marks.record.Sheets)
	return progress, func() error {
		if !changed || failure == nil {
			return nil
		}
		return fmt.Errorf("your progress in the lessons was not kept: %w", failure)
	}
}

func (m ownMarks) sheet(l *lesson.Lesson) (lesson.Sheet, bool) {
	i := slices.IndexFunc(m.record.Sheets, func(sheet lesson.Sheet) bool { return sheet.Lesson == l.Name })
	if i < 0 {
		return lesson.Sheet{}, false
	}
	return l.Fit(m.record.Sheets[i]), true
}

// lessonsBesides returns a stand-in, with only its name, for each other lesson that has marks, such as one from a file.
func (m ownMarks) lessonsBesides(offered []*lesson.Lesson) (others []*lesson.Lesson) {
	for _, sheet := range m.record.Sheets {
		if _, err := lesson.Find(offered, sheet.Lesson); err != nil {
			others = append(others, &lesson.Lesson{Name: sheet.Lesson})
		}
	}
	return others
}

func (m ownMarks) forget(l *lesson.Lesson) error {
	return m.book.Update(ownID, func(s *gradebook.Student) {
		s.Sheets = slices.DeleteFunc(s.Sheets, func(sheet lesson.Sheet) bool { return sheet.Lesson == l.Name })
	})
}

// export writes what grades would, for one lesson or, with nil, for all. Without a name it takes the account's.
func (m ownMarks) export(w io.Writer, name string, only *lesson.Lesson) error {
	record := m.record
	record.Name = name
	if account, err := user.Current(); name == "" && err == nil {
		record.Name = cmp.Or(account.Name, account.Username)
	}
	record.Sheets = slices.DeleteFunc(record.Sheets, func(sheet lesson.Sheet) bool { return only != nil && sheet.Lesson != only.Name })
	return gradebook.WriteGrades(w, []gradebook.Student{record})
}
