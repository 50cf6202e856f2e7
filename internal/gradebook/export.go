package gradebook

import (
	"archive/zip"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
)

var columns = strings.Split("student,lesson,step,attempts,first_answer,answer,passed,saw_solution,time,task,kind,title,question", ",")

// class returns the students without the teacher, and their sheets by name.
func (b *Book) class() ([]Student, error) {
	students, err := b.Students()
	for _, s := range students {
		slices.SortFunc(s.Sheets, func(x, y lesson.Sheet) int { return cmp.Compare(x.Lesson, y.Lesson) })
	}
	return slices.DeleteFunc(students, func(s Student) bool { return s.ID == TeacherID }), err
}

// WriteGrades writes CSV, with a row for each task of each lesson that a student has opened.
func (b *Book) WriteGrades(w io.Writer) error {
	students, err := b.class()
	if err != nil {
		return err
	}
	return WriteGrades(w, students)
}

// WriteGrades is the Book's, for some records.
func WriteGrades(w io.Writer, students []Student) error {
	rows := [][]string{columns}
	for _, s := range students {
		for _, sheet := range s.Sheets {
			for _, m := range sheet.Marks {
				rows = append(rows, []string{
					text.Cell(s.Name), text.Cell(strings.TrimPrefix(sheet.Lesson, lesson.Prefix)), fmt.Sprint(m.Step + 1),
					fmt.Sprint(m.Attempts), text.Cell(m.First), text.Cell(m.Answer), fmt.Sprint(m.Passed), fmt.Sprint(m.SawSolution),
					timestamp(m.Time), fmt.Sprint(m.Task + 1), string(m.Kind), text.Cell(m.Title), text.Cell(m.Text),
				})
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}

// Collect writes a ZIP archive of the grades and, in a folder for each student, a report and their runs.
func (b *Book) Collect(w io.Writer) error {
	students, err := b.class()
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	taken := map[string]bool{}
	// add gives a file the first name that no other has, even on a disk that ignores case.
	add := func(stem, extension string, write func(io.Writer) error) error {
		out, err := archive.CreateHeader(&zip.FileHeader{Name: unused(taken, stem) + extension, Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return err
		}
		return write(out)
	}
	if err := add("grades", ".csv", func(w io.Writer) error { return WriteGrades(w, students) }); err != nil {
		return err
	}
	for _, s := range students {
		folder := unused(taken, fileName(s.Name)) + "/"
		if err := add(folder+"report", ".txt", s.writeReport); err != nil {
			return err
		}
		for _, run := range b.Locker(s.ID).Runs() {
			stem := fileName(run.Preset)
			if run.Scene > 0 {
				stem += fmt.Sprint("-step", run.Scene)
			}
			if err := add(folder+stem, session.SaveExtension, run.copyTo); err != nil {
				return err
			}
		}
	}
	return archive.Close()
}

func (r Run) copyTo(w io.Writer) error {
	file, err := os.Open(r.Path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return errors.Join(err, file.Close())
}

var (
	unsafeInName = text.Pattern(`[^\pL\pM\pN_]+`)
	deviceName   = text.Pattern(`(?i)^(con|prn|aux|nul|com\d|lpt\d)?$`)
)

// fileName returns a name that any system can unpack, and that leads out of no folder.
func fileName(name string) string {
	name = strings.Trim(unsafeInName().ReplaceAllString(name, "-"), "-")
	if deviceName().MatchString(name) {
		name += "_"
	}
	return name
}

func unused(taken map[string]bool, stem string) string {
	name := stem
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

func (s Student) writeReport(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\nLast here: %s\n", s.Name, timestamp(s.Seen))
	for _, sheet := range s.Sheets {
		fmt.Fprintf(&out, "\n%s: %d of %d tasks passed\n", sheet.Lesson, sheet.Passed(), len(sheet.Marks))
		for _, m := range sheet.Marks {
			fmt.Fprintf(&out, "\n  Step %d, %s: %s\n    %s\n", m.Step+1, m.Title, m.Text, outcome(m))
			if m.First != m.Answer {
				fmt.Fprintf(&out, "    First answer: %s\n", m.First)
			}
			if m.Answer != "" {
				fmt.Fprintf(&out, "    Answer: %s\n", m.Answer)
			}
			if m.Outcome != "" {
				fmt.Fprintf(&out, "    Outcome: %s\n", m.Outcome)
			}
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func outcome(m lesson.Mark) string {
	said := "Not tried"
	switch {
	case m.Passed && m.Kind == lesson.Free:
		said = "Answered, for you to mark"
	case m.Passed:
		said = fmt.Sprint("Passed at attempt ", m.Attempts)
	case m.Done:
		said = "Predicted wrongly"
	case m.Attempts > 0:
		said = fmt.Sprint("Not passed by attempt ", m.Attempts)
	}
	if m.SawSolution {
		said += ", and the solution was shown"
	}
	return said
}
