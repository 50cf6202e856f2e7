package serve

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/pane"
)

// teacherWords are what only the teacher may write after the address. Some take a student's name.
var teacherWords = map[string]struct {
	takesName bool
	run       func(c *client, student *member) error
}{
	"roster":  {run: func(c *client, _ *member) error { return c.sendRoster() }},
	"grades":  {run: func(c *client, _ *member) error { return c.send(c.Book.WriteGrades) }},
	"collect": {run: func(c *client, _ *member) error { return c.collect() }},
	"lock":    {run: func(c *client, _ *member) error { return c.lock(true, "The solutions are locked.") }},
	"unlock":  {run: func(c *client, _ *member) error { return c.lock(false, "Students can see the solutions.") }},
	"code":    {takesName: true, run: (*client).sendCode},
	"forget":  {takesName: true, run: (*client).forget},
}

func (c *client) teach(verb, name string) (err error) {
	word := teacherWords[verb]
	var student *member
	switch {
	case !c.isTeacher():
		return fmt.Errorf("%s is for the teacher, who connects as the user %s", verb, TeacherName)
	case word.takesName && name == "":
		return fmt.Errorf("write %s NAME, with a name from the roster", verb)
	case word.takesName:
		if student, err = c.room.named(name); err != nil {
			return err
		}
	case name != "":
		return fmt.Errorf("write nothing after %s, or > FILE to keep what it gives", verb)
	}
	return word.run(c, student)
}

func (c *client) collect() error {
	if _, _, hasTerminal := c.session.Pty(); hasTerminal {
		return errors.New("collect gives a ZIP archive, which a terminal would spoil: leave out ssh's -t, and add > class.zip")
	}
	return c.send(func(w io.Writer) error {
		c.room.flush()
		return c.Book.Collect(w)
	})
}

func (c *client) lock(locked bool, reply string) error {
	if err := (teacherRoom{&c.room}).Lock(locked); err != nil {
		return err
	}
	c.say(reply)
	return nil
}

func (c *client) sendCode(student *member) error {
	if len(c.Keys) > 0 {
		return errors.New("this class has no resume codes: each student's key admits them")
	}
	code, err := c.room.renewCode(student)
	if err == nil {
		_, err = fmt.Fprintln(c.session, code)
	}
	return err
}

func (c *client) forget(student *member) error {
	name := c.room.record(student).Name
	c.room.forget(student)
	c.say("The marks and runs of " + name + " have been deleted.")
	return nil
}

func (c *client) sendRoster() error {
	rows := [][]string{{"name", "here", "following", "run", "lesson", "step", "steps", "passed", "tasks"}}
	students := teacherRoom{&c.room}.Roster()
	slices.SortStableFunc(students, func(a, b pane.Student) int { return cmp.Compare(a.Name, b.Name) })
	for _, s := range students {
		who := []string{text.Cell(s.Name), fmt.Sprint(s.IsHere()), fmt.Sprint(s.Following), text.Cell(s.Run)}
		if len(s.Sheets) == 0 {
			rows = append(rows, append(who, "", "", "", "", ""))
		}
		for _, sheet := range s.Sheets {
			name := text.Cell(strings.TrimPrefix(sheet.Lesson, lesson.Prefix))
			place := []string{name, fmt.Sprint(sheet.Step + 1), fmt.Sprint(sheet.Steps)}
			score := []string{fmt.Sprint(sheet.Passed()), fmt.Sprint(len(sheet.Marks))}
			rows = append(rows, slices.Concat(who, place, score))
		}
	}
	return csv.NewWriter(c.session).WriteAll(rows)
}
