package lesson_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
)

// sample is written with ~ for Markdown's backticks.
const sample = `# Mine

About XOR.

## One

A paragraph
of two lines.
- an item

~~~scene
load samact/xor
step 5
expect tick == 5
~~~

Look: Loss, Registers/l2

**Try:** Go to tick 10.

~~~check
expect tick >= 10
~~~

~~~solution
goto 10
~~~

Well done.

## Two

~~~scene
step
~~~
`

func parse(source string) (*lesson.Lesson, error) {
	return lesson.Parse(sim.File{Name: "mine.md", Bytes: []byte(strings.ReplaceAll(source, "~", "`"))})
}

func workspace() *session.Workspace {
	return &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}}
}

func ignore(lesson.Report) {}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	l, err := parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	step := l.Steps[0]
	got := []any{l.Name, l.Title, l.Description, lesson.Gist(step.Text), step.Looks,
		lesson.Gist(step.Tasks[0].Text), lesson.Gist(step.Tasks[0].After), step.Tasks[0].Solution()}
	want := []any{"lesson/mine", "Mine", "About XOR.", "A paragraph of two lines. an item",
		[]lesson.Look{{Pane: "Loss"}, {Pane: "Registers", Page: "l2"}}, "Go to tick 10.", "Well done.", "goto 10"}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %q", got)
	}
	notepad, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(sample, "\n", " \r\n"))
	again, err := parse(notepad)
	if err != nil || !reflect.DeepEqual(again.Steps[0].Text, step.Text) || again.Check(workspace(), ignore) != nil {
		t.Fatalf("UTF-16 with CRLF gave %v", err)
	}
}

func TestFaultsAreFoundAndPlaced(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ old, new, want string }{
		{"# Mine", "Mine", "mine.md:1: a lesson starts with its title"},
		{"load samact/xor", "", "mine.md:5: the first step needs"},
		{"step 5", "stpe 5", `mine.md:13: unknown command "stpe"`},
		{"~~~check", "~~~chek", "mine.md:21: did you mean ```check?"},
		{"step\n~~~\n", "step\n", "mine.md:33: this block is not closed"},
		{"expect tick >= 10", "step", "mine.md:21: a check only looks"},
		{"goto 10", "", "mine.md:19: this task needs"},
		{"goto 10", "load iris", "mine.md:25: a student who loads"},
		{"**Try:**", "", "mine.md:21: a check belongs to a task"},
		{"Well done.", strings.Repeat("a", lesson.MaxBytes), "past the limit of 64 KiB"},

		{"tick == 5", "tick == 6", "mine.md:14: expect failed at tick 5"},
		{"tick >= 10", "tick >= 1", "mine.md:19: this task's check holds before"},
		{"goto 10", "goto 9", "mine.md:19: expect failed at tick 9, after the task's own solution: tick is 9 and must be at least 10"},
		{"5\n~~~\n", "5\n", "mine.md:11: this block is not closed"},
		{"Look: Loss", "Look: Los", `mine.md:5: unknown pane "Los"`},
		{"/l2", "/l9", `unknown page "l9"`},
		{"Look: Loss, Registers/l2", "Select: l1.U[99]", "mine.md:5: "},
		{"step 5", "save made", "mine.md:13: save: files cannot be read or written"},
		{"samact/xor", "classify --data rows.csv", "mine.md:12: files cannot be read or written"},
	} {
		l, err := parse(strings.Replace(sample, c.old, c.new, 1))
		if err == nil {
			err = l.Check(workspace(), ignore)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q for %q gave %v, not %q", c.new, c.old, err, c.want)
		}
	}
}

// slowCatalog's models take a second for each advance.
type slowCatalog struct{ presets.Catalog }

type slowModel struct{ sim.Model }

func (m slowModel) Advance(limit sim.Position, until sim.Level) {
	time.Sleep(time.Second)
	m.Model.Advance(limit, until)
}

func (m slowModel) Clone() sim.Model { return slowModel{m.Model.Clone()} }

func (c slowCatalog) Load(request sim.Request, files sim.Files) (*sim.Setup, error) {
	setup, err := c.Catalog.Load(request, files)
	build := setup.Family.New
	setup.Family.New = func(setup *sim.Setup) (sim.Model, error) {
		model, err := build(setup)
		return slowModel{model}, err
	}
	return setup, err
}

func TestALessonCannotGoOnForEver(t *testing.T) {
	for _, endless := range []string{"set epochs 1000000; continue", strings.Repeat("step;", 100)} {
		synctest.Test(t, func(t *testing.T) {
			l, _ := parse(strings.Replace(sample, "step 5", endless, 1))
			w := &session.Workspace{Catalog: slowCatalog{}}
			checked := l.Check(w, ignore)
			opened := new(lesson.Progress).Open(w, l)
			if !errors.Is(checked, lesson.ErrTooLong) || !errors.Is(opened, lesson.ErrTooLong) {
				t.Errorf("got %v and %v", checked, opened)
			}
		})
	}
}

func TestProgressLeavesTheUsersOwnRunAlone(t *testing.T) {
	l, _ := parse(sample)
	w, progress := workspace(), lesson.Progress{}
	do := func(line string) {
		t.Helper()
		if _, err := command.Exec(w, line); err != nil {
			t.Fatal(err)
		}
	}
	do("load xor; goto 77")
	if err := progress.Open(w, l); err != nil {
		t.Fatal(err)
	}
	place := progress.Current(w)
	do("expect tick == 5; step 4")
	early, _ := place.Check(w)
	do("step 20")
	if late, _ := place.Check(w); early || !late || place.Sheet().Passed() != 1 {
		t.Fatalf("the task was ticked off early (%v), or not at all", early)
	}
	do("load xor; expect tick == 77")
	if progress.Current(w) != nil || progress.Open(w, l) != nil {
		t.Fatal("the lesson could not be left and entered again")
	}
	do("expect tick == 29")
	if err := place.Go(w, 1); err != nil || place.Sheet().Passed() != 1 {
		t.Fatal(err)
	}
	do("expect tick == 11") // from the solution, not from where the user was
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(strings.ReplaceAll(sample, "~", "`")))
	f.Add([]byte("# \x1b[2J\n## a\n```scene\nload x\n```\nTry:\n```"))
	f.Add([]byte(strings.ReplaceAll(quiz, "~", "`")))
	f.Fuzz(func(t *testing.T, source []byte) {
		l, err := lesson.Parse(sim.File{Name: "f.md", Bytes: source})
		if err != nil {
			return
		}
		for _, step := range l.Steps {
			if shown := l.Title + step.Title + lesson.Gist(step.Text); strings.ContainsAny(shown, "\x1b\n") {
				t.Fatalf("%q is not plain", shown)
			}
		}
	})
}
