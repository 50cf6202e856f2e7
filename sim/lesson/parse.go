package lesson

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/yuin/goldmark/ast"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
)

// MaxBytes is the size of the longest lesson.
const MaxBytes = 64 << 10

// SizeLimit refuses a longer file unread.
var SizeLimit = sim.SizeLimit{Bytes: MaxBytes, Of: "a lesson"}

// blockNames are the fenced blocks that a lesson acts on. Any other is a listing.
var blockNames = []string{"scene", "check", "solution", "answer", "then"}

// parser makes a lesson of the blocks of a Markdown document.
type parser struct {
	Lesson
	document
	file    string
	line    int  // of the present block
	settled bool // the latest task has had one of its blocks, so further text is for after it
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
	p := parser{file: file.Name, document: document(text.Typed(string(source)) + "\n")}
	p.Name = Prefix + text.Plain(strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name)))
	for node := p.parse().FirstChild(); node != nil; node = node.NextSibling() {
		p.line = p.lineOf(node)
		if err := p.take(node); err != nil {
			return nil, err
		}
	}
	if err := p.complete(); err != nil {
		return nil, err
	}
	return &p.Lesson, nil
}

func (p *parser) where() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func (p *parser) fail(message string) error { return fmt.Errorf("%s: %s", p.where(), message) }

func (p *parser) step() *Step { return &p.Steps[len(p.Steps)-1] }

// task returns the step's latest task, or nil.
func (p *parser) task() *Task {
	if tasks := p.step().Tasks; len(tasks) > 0 {
		return &tasks[len(tasks)-1]
	}
	return nil
}

func (p *parser) take(node ast.Node) error {
	level := 0
	if heading, isHeading := node.(*ast.Heading); isHeading {
		level = heading.Level
	}
	label, isLabel := node.(*label)
	acts := isLabel || p.blockName(node) != ""
	prose := p.prose(node)
	switch {
	case !acts && len(prose) == 0:
	case p.Title == "" && level == 1:
		p.Title = Gist(prose)
	case p.Title == "":
		return p.fail("a lesson starts with its title, as in # My lesson")
	case level == 2:
		p.Steps = append(p.Steps, Step{Title: Gist(prose), where: p.where()})
	case len(p.Steps) == 0 && acts:
		return p.fail("this belongs in a step: put a heading such as ## First step above it")
	case len(p.Steps) == 0:
		p.Description = strings.TrimSpace(p.Description + " " + Gist(prose))
	case isLabel:
		return p.takeLabel(label)
	default:
		p.addProse(prose)
		return ast.Walk(node, p.takeFence) // an editor may have indented one under a list's item
	}
	return nil
}

func (p *parser) takeLabel(l *label) (err error) {
	step := p.step()
	switch l.name {
	case "look":
		for look := range strings.SplitSeq(l.rest, ",") {
			pane, page, _ := strings.Cut(look, "/")
			step.Looks = append(step.Looks, Look{strings.TrimSpace(pane), strings.TrimSpace(page)})
		}
	case "select":
		if step.Select, err = sim.ParseRef(strings.Trim(l.rest, "`")); err != nil {
			return p.fail(err.Error())
		}
	case "numbers":
		step.Raw = l.rest == "raw"
	default:
		task := Task{Text: p.children(l), where: p.where()}
		if l.name == "ask" {
			task.Question = &Question{}
		}
		step.Tasks = append(step.Tasks, task)
		p.settled = false
	}
	return nil
}

func (p *parser) addProse(blocks []Block) {
	switch task := p.task(); {
	case task == nil:
		p.step().Text = append(p.step().Text, blocks...)
	case p.settled:
		task.After = append(task.After, blocks...)
	default:
		task.Text = append(task.Text, blocks...)
	}
}

func (d document) language(node ast.Node) string {
	if fence, isFence := node.(*ast.FencedCodeBlock); isFence {
		return strings.ToLower(string(fence.Language(d)))
	}
	return ""
}

// blockName returns which of the lesson's own blocks a node is, or "".
func (d document) blockName(node ast.Node) string {
	if name := d.language(node); slices.Contains(blockNames, name) {
		return name
	}
	return ""
}

func (p *parser) takeFence(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering || node.Kind() != ast.KindFencedCodeBlock {
		return ast.WalkContinue, nil
	}
	p.line = p.lineOf(node)
	name, lines := p.language(node), p.rawLines(node)
	switch {
	case !p.isClosed(lines):
		return ast.WalkStop, p.fail("this block is not closed: end it with a line of ```")
	case p.blockName(node) != "":
		return ast.WalkContinue, p.takeBlock(name, lines)
	}
	for _, known := range blockNames { // a misspelt solution would be shown to the class
		if levenshtein.ComputeDistance(name, known) <= len(known)*2/5 {
			return ast.WalkStop, p.fail(fmt.Sprintf("did you mean ```%s? A listing to show can start with ```text", known))
		}
	}
	return ast.WalkContinue, nil
}

// isClosed reports whether the present fence has its own end. Markdown would run on to the next block's, or to the end of the file.
func (p *parser) isClosed(content []string) bool {
	all := strings.Split(string(p.document), "\n")
	opening := all[p.line-1]
	start := strings.IndexAny(opening, "`~")
	fence := opening[start : len(opening)-len(strings.TrimLeft(opening[start:], "`~"))]
	isFence := func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t>"), fence) }
	end := p.line + len(content)
	return end < len(all) && isFence(all[end]) && !slices.ContainsFunc(content, isFence)
}

func (p *parser) takeBlock(name string, lines []string) error {
	task := p.task()
	isQuestion := task != nil && task.Question != nil
	switch {
	case name == "scene" && task != nil:
		return p.fail("a step's scene comes before its first Try: or Ask:")
	case (name == "answer" || name == "then") && !isQuestion:
		return p.fail("this block belongs to a question: put a paragraph that starts with Ask: above it")
	case name != "scene" && task == nil:
		return p.fail("a " + name + " belongs to a task: put a paragraph that starts with Try: above it")
	}
	p.settled = true
	if name != "answer" {
		return p.takeCommands(name, lines)
	}
	if err := task.Question.read(lines); err != nil {
		return p.fail(err.Error())
	}
	return nil
}

func (p *parser) takeCommands(name string, lines []string) error {
	// The blank lines give each command its line in the file.
	script, err := command.Parse(p.file, strings.Repeat("\n", p.line)+strings.Join(lines, "\n"))
	switch task := p.task(); {
	case err != nil:
		return err
	case name == "scene":
		p.step().scene = append(p.step().scene, script...)
	case name == "check" && len(withoutClaims(script)) > 0:
		return p.fail("a check only looks: write each of its lines as expect CONDITION")
	case name == "check":
		for _, line := range script.Lines() {
			task.conditions = append(task.conditions, strings.TrimSpace(strings.TrimPrefix(line, "expect")))
		}
	case slices.ContainsFunc(script.Commands(), isLoad):
		return p.fail("a student who loads another preset leaves the lesson: load it in the next step's scene")
	case name == "solution":
		task.solution = append(task.solution, script...)
	default:
		task.Question.then = append(task.Question.then, script...)
	}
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
			switch q := task.Question; {
			case q == nil && (len(task.conditions) == 0 || len(task.solution) == 0):
				return fmt.Errorf("%s: this task needs a ```check block and a ```solution block after it", task.where)
			case q != nil && q.Kind == "":
				return fmt.Errorf("%s: this question needs an ```answer block after it", task.where)
			case q.IsPrediction() && len(task.conditions)+len(task.solution) > 0:
				return fmt.Errorf("%s: the run waits for a prediction, so put its check and solution in a Try: before it", task.where)
			}
		}
	}
	return nil
}
