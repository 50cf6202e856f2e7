// Package lesson reads guided lessons from Markdown, sets their scenes, and checks them, all without a terminal.
package lesson

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/expr"
)

// Prefix starts every lesson's name, and so the name of its run, which leaves the user's own runs alone.
const Prefix = "lesson/"

// Lesson is a file of steps. Nothing changes it once it has been read, so a whole class shares one.
type Lesson struct {
	Name               string // "lesson/tour"
	Title, Description string
	Steps              []Step
}

// Step is one page of a lesson.
type Step struct {
	Title  string
	Text   []Block
	Looks  []Look
	Select sim.Ref // where the cursor starts
	Raw    bool    // registers are shown as whole numbers, and not as real values
	Tasks  []Task

	scene command.Script
	where string // the file and line of its heading
}

// Look is a pane to look at, and which of its pages.
type Look struct{ Pane, Page string }

// Task is something to try, or a question to answer.
type Task struct {
	Text     []Block
	After    []Block   // shown once it has been done
	Question *Question // nil for something to try

	conditions []string       // that tick it off, or for a question that must hold before it is answered
	solution   command.Script // that makes them hold
	where      string
}

// Solution returns commands that make the task's conditions hold, as one line.
func (t *Task) Solution() string {
	return strings.Join(withoutClaims(t.solution).Lines(), "; ")
}

// Misses returns the parts of the task's conditions that do not hold. It only looks at the run.
func (t *Task) Misses(run expr.Scope) (misses []expr.Miss, err error) {
	for _, condition := range t.conditions {
		found, err := expr.Misses(run, condition)
		if err != nil {
			return nil, err
		}
		misses = append(misses, found...)
	}
	return misses, nil
}

// goal returns what decides whether the task is passed, whatever its wording.
func (t *Task) goal() string {
	parts := slices.Clone(t.conditions)
	if q := t.Question; q != nil {
		parts = append(parts, q.expression, q.Spell(strings.Join(q.rightLetters(), " ")))
	}
	return strings.Join(parts, "\n")
}

// work returns all the commands that lie between the task's start and its end.
func (t *Task) work() command.Script {
	if t.Question == nil {
		return t.solution
	}
	return slices.Concat(t.solution, t.Question.then)
}

// ShortName returns the name without its prefix.
func (l *Lesson) ShortName() string { return strings.TrimPrefix(l.Name, Prefix) }

func (l *Lesson) taskOf(m Mark) *Task { return &l.Steps[m.Step].Tasks[m.Task] }

// Tasks returns how many tasks the lesson has.
func (l *Lesson) Tasks() (n int) {
	for _, step := range l.Steps {
		n += len(step.Tasks)
	}
	return n
}

// Find takes a lesson's name, with or without its prefix.
func Find(lessons []*Lesson, name string) (*Lesson, error) {
	var known []string
	for _, l := range lessons {
		if strings.EqualFold(l.Name, name) || strings.EqualFold(l.Name, Prefix+name) {
			return l, nil
		}
		known = append(known, l.ShortName())
	}
	return nil, text.Unknown("lesson", strings.TrimPrefix(name, Prefix), known)
}

// Find returns the view and the page that a look names.
func (l Look) Find(views []sim.View) (view, page int, err error) {
	return sim.FindPane(views, l.Pane, l.Page)
}

// withoutClaims leaves out the expects, which are for Check and would only keep a student waiting.
func withoutClaims(script command.Script) (kept command.Script) {
	for i, c := range script.Commands() {
		if c.Name != "expect" {
			kept = append(kept, script[i])
		}
	}
	return kept
}

// loads reports whether the step starts afresh. If not, it carries on from the last one's solutions.
func (s *Step) loads() bool { return len(s.scene) > 0 && isLoad(s.scene.Commands()[0]) }

func isLoad(c *command.Command) bool { return c.Name == "load" }
