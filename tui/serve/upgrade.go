package serve

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
)

// card is the seat.json in which the first release described a stopped server's seat, beside its saved runs.
type card struct {
	Name, Owner, Code string
	Inputs            int
	Lessons           []lesson.Sheet
	Runs              []string // the current one last
}

// Upgrade moves the seats that the first release kept into the gradebook. One that cannot be moved stays where it is.
func (c Config) Upgrade() error {
	if c.Lockers == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Dir(c.Lockers)) // most machines have none
	for _, entry := range entries {
		folder := filepath.Join(filepath.Dir(c.Lockers), entry.Name())
		content, err := os.ReadFile(filepath.Join(folder, "seat.json"))
		if err != nil || !strings.HasPrefix(folder, c.Lockers) {
			continue
		}
		var seat card
		if err = json.Unmarshal(content, &seat); err == nil {
			err = c.moveIn(seat, folder)
		}
		if err != nil {
			return fmt.Errorf("the runs in %s could not be moved to the gradebook: %w", folder, err)
		}
	}
	return nil
}

func (c Config) moveIn(seat card, folder string) error {
	student := gradebook.Student{ID: filepath.Base(folder), Code: seat.Code, Inputs: seat.Inputs, Seen: time.Now()}
	if seat.Owner == TeacherName {
		student.ID = gradebook.TeacherID
	} else if seat.Code == "" {
		student.Key = seat.Owner
	}
	for _, sheet := range seat.Lessons {
		if l, err := lesson.Find(c.Lessons, sheet.Lesson); err == nil {
			sheet = l.Fit(sheet)
		}
		student.Put(sheet)
	}
	for _, name := range seat.Runs {
		content, err := os.ReadFile(filepath.Join(folder, filepath.Base(name)))
		if err != nil {
			return err
		}
		w := session.Workspace{Catalog: c.Catalog}
		if err := w.Reopen(sim.File{Name: name, Bytes: content}); err != nil {
			return err
		}
		student.Run = w.Session().Setup().Preset
		err = c.Book.Locker(student.ID).Store(student.Run, 0, func(out io.Writer) error {
			_, err := out.Write(content)
			return err
		})
		if err != nil {
			return err
		}
	}
	others, err := c.Book.Students()
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, other := range others {
		taken[nameKey(other.Name)] = other.ID != student.ID
	}
	student.Name = freeName(seat.Name, taken) // two seats could share a name
	if err := c.Book.Update(student.ID, func(s *gradebook.Student) { *s = student }); err != nil {
		return err
	}
	return os.RemoveAll(folder)
}
