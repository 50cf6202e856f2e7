package lesson

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
)

// MaxBytes is the size of the longest lesson.
const MaxBytes = 64 << 10

// SizeLimit refuses a longer file unread.
var SizeLimit = sim.SizeLimit{Bytes: MaxBytes, Of: "a lesson"}

// parser reads a lesson line by line.
type parser struct {
	Lesson
	file  string
	lines []string
	n     int     // the present line, from 0
	open  *string // the paragraph that a further line of text would join
}

// Parse reads a lesson, which takes its name from the file's. An error gives the file and the line.
func Parse(file sim.File) (*Lesson, error) {
	if len(file.Bytes) > MaxBytes {
		return nil, fmt.Errorf("%s is past the limit of 64 KiB for a lesson: split it", file.Name)
	}
	source, err := text.Decode(file.Bytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	p := parser{file: file.Name, lines: strings.Split(text.Typed(string(source)), "\n")}
	p.Name = Prefix + text.Plain(strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name)))
	for ; p.n < len(p.lines); p.n++ {
		if err := p.take(strings.TrimSpace(p.lines[p.n])); err != nil {
			return nil, err
		}
	}
	if err := p.complete(); err != nil {
		return nil, err
	}
	return &p.Lesson, nil
}

func (p *parser) where() string { return fmt.Sprintf("%s:%d", p.file, p.n+1) }

func (p *parser) fail(message string) error { return fmt.Errorf("%s: %s", p.where(), message) }

func (p *parser) step() *Step { return &p.Steps[len(p.Steps)-1] }

// task returns the step's latest task, or nil.
func (p *parser) task() *Task {
	if tasks := p.step().Tasks; len(tasks) > 0 {
		return &tasks[len(tasks)-1]
	}
	return nil
}

// labelled splits a line such as "Try: this" or "**Try:** this".
func labelled(line string) (label, rest string) {
	label, rest, found := strings.Cut(line, ":")
	if !found {
		return "", ""
	}
	return strings.ToLower(strings.Trim(label, "*")), strings.TrimSpace(strings.TrimPrefix(rest, "**"))
}

func (p *parser) take(line string) (err error) {
	open := p.open
	p.open, line = nil, text.Plain(line)
	label, rest := labelled(line)
	switch {
	case line == "":
	case p.Title == "" && strings.HasPrefix(line, "# "):
		p.Title = strings.TrimSpace(line[2:])
	case p.Title == "":
		return p.fail("a lesson starts with its title, as in # My lesson")
	case strings.HasPrefix(line, "## "):
		p.Steps = append(p.Steps, Step{Title: strings.TrimSpace(line[3:]), where: p.where()})
	case len(p.Steps) == 0 && (strings.HasPrefix(line, "```") || label == "try"):
		return p.fail("this belongs in a step: put a heading such as ## First step above it")
	case len(p.Steps) == 0:
		p.Description = strings.TrimSpace(p.Description + " " + line)
	case strings.HasPrefix(line, "```"):
		return p.block(strings.ToLower(strings.Trim(line, "` ")))
	case label == "look":
		for look := range strings.SplitSeq(rest, ",") {
			pane, page, _ := strings.Cut(look, "/")
			p.step().Looks = append(p.step().Looks, Look{strings.TrimSpace(pane), strings.TrimSpace(page)})
		}
	case label == "select":
		if p.step().Select, err = sim.ParseRef(strings.Trim(rest, "`")); err != nil {
			return p.fail(err.Error())
		}
	case label == "numbers" && (rest == "raw" || rest == "real"):
		p.step().Raw = rest == "raw"
	case label == "try":
		p.step().Tasks = append(p.step().Tasks, Task{Text: rest, where: p.where()})
		p.open = &p.task().Text
	case open != nil && !strings.HasPrefix(line, "- "):
		*open, p.open = strings.TrimSpace(*open+" "+line), open
	default:
		p.paragraph(line)
	}
	return nil
}

// paragraph starts a paragraph of the explanation, or of what follows a task. Until its check, a task's own text goes on.
func (p *parser) paragraph(line string) {
	paragraphs := &p.step().Text
	if task := p.task(); task != nil && task.check == nil {
		task.Text, p.open = task.Text+" "+line, &task.Text
		return
	} else if task != nil {
		paragraphs = &task.After
	}
	*paragraphs = append(*paragraphs, line)
	p.open = &(*paragraphs)[len(*paragraphs)-1]
}

// block reads a fenced block of commands.
func (p *parser) block(kind string) error {
	length := slices.IndexFunc(p.lines[p.n+1:], func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") })
	if length < 0 || strings.Trim(p.lines[p.n+1+length], "` \t") != "" {
		return p.fail("this block is not closed: end it with a line of ```")
	}
	var into *command.Script
	switch task := p.task(); {
	case kind != "scene" && kind != "check" && kind != "solution":
		return p.fail("a block starts with ```scene, ```check or ```solution")
	case kind == "scene" && task != nil:
		return p.fail("a step's scene comes before its first Try:")
	case kind == "scene":
		into = &p.step().scene
	case task == nil:
		return p.fail("a " + kind + " belongs to a task: put a paragraph that starts with Try: above it")
	case kind == "check":
		into = &task.check
	default:
		into = &task.solution
	}
	// The blank lines give each command its line in the file.
	script, err := command.Parse(p.file, strings.Repeat("\n", p.n+1)+strings.Join(p.lines[p.n+1:][:length], "\n"))
	switch {
	case err != nil:
		return err
	case kind == "check" && len(withoutClaims(script)) > 0:
		return p.fail("a check only looks: write each of its lines as expect CONDITION")
	case kind == "solution" && slices.ContainsFunc(script.Commands(), isLoad):
		return p.fail("a student who loads another preset leaves the lesson: load it in the next step's scene")
	}
	*into, p.n = append(*into, script...), p.n+1+length
	return nil
}

func (p *parser) complete() error {
	if len(p.Steps) == 0 {
		return errors.New(p.file + " has no steps: start each with a heading such as ## First step")
	}
	if !p.Steps[0].loads() {
		return fmt.Errorf("%s: the first step needs a ```scene block that starts with load PRESET", p.Steps[0].where)
	}
	for _, step := range p.Steps {
		for _, task := range step.Tasks {
			if len(task.check) == 0 || len(task.solution) == 0 {
				return fmt.Errorf("%s: this task needs a ```check block and a ```solution block after it", task.where)
			}
		}
	}
	return nil
}
