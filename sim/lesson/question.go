package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim/command"
)

// Kind is the kind of a task, as the gradebook names it.
type Kind string

const (
	Try    Kind = "try"
	Worked Kind = "value" // an expression, worked out on the student's own run
	Chosen Kind = "choice"
	Free   Kind = "free"
)

// Kind returns Try, or else the kind of the question.
func (t *Task) Kind() Kind {
	if t.Question == nil {
		return Try
	}
	return t.Question.Kind
}

// Question is what an answer block holds.
type Question struct {
	Kind    Kind
	Choices []Choice

	expression string
	tolerance  float64
	relative   bool           // the tolerance is a share of the value
	then       command.Script // what the run does once a prediction has been made
}

// Choice is one of the answers on offer.
type Choice struct {
	Letter   string
	Text     []Block
	Feedback []Block // for a student who picks it
	right    bool
}

// IsPrediction reports whether the run waits for the answer, which is given only once. A nil question is none.
func (q *Question) IsPrediction() bool { return q != nil && len(q.then) > 0 }

// TakesSeveral reports whether more than one choice is right.
func (q *Question) TakesSeveral() bool { return len(q.rightLetters()) > 1 }

func (q *Question) rightLetters() (letters []string) {
	for _, choice := range q.Choices {
		if choice.right {
			letters = append(letters, choice.Letter)
		}
	}
	return letters
}

// Picked returns the choices that a recorded answer names.
func (q *Question) Picked(answer string) []Choice {
	letters := strings.Fields(answer)
	return slices.DeleteFunc(slices.Clone(q.Choices), func(c Choice) bool { return !slices.Contains(letters, c.Letter) })
}

// Spell returns a recorded answer in words: those of its choices, or else itself.
func (q *Question) Spell(answer string) string {
	var words []string
	for _, choice := range q.Picked(answer) {
		words = append(words, Gist(choice.Text))
	}
	return cmp.Or(strings.Join(words, "; "), answer)
}

var (
	plusMinus   = text.Pattern(`±|\+/-|\s\+-`)
	choiceStart = text.Pattern(`^\s*(?:[-*+]|\d+[.)])\s*\[([ xX]?)\]\s*`)
)

// read takes the lines of an answer block.
func (q *Question) read(lines []string) error {
	whole := strings.TrimSpace(strings.Join(lines, "\n"))
	switch {
	case q.Kind != "":
		return errors.New("a question has one answer block: start another question with Ask")
	case strings.EqualFold(whole, "free"):
		q.Kind = Free
		return nil
	case strings.HasPrefix(whole, "=") && !strings.Contains(whole, "\n"):
		q.Kind = Worked
		return q.readValue(whole[1:])
	case choiceStart().MatchString(whole):
		q.Kind = Chosen
		return q.readChoices(whole)
	}
	return errors.New("an answer block holds one line such as = loss ± 0.1, or choices such as - [x] this one, or the word free")
}

func (q *Question) readValue(source string) error {
	parts := plusMinus().Split(source, 2)
	q.expression = strings.TrimSpace(parts[0])
	if len(parts) == 1 {
		return nil
	}
	number, relative := strings.CutSuffix(strings.TrimSpace(parts[1]), "%")
	tolerance, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !isFinite(tolerance) || tolerance < 0 {
		return fmt.Errorf("cannot read the tolerance %q: write one such as ± 0.5 or ± 2%%", text.Plain(strings.TrimSpace(parts[1])))
	}
	q.tolerance, q.relative = tolerance, relative
	if relative {
		q.tolerance /= 100
	}
	return nil
}

// readChoices takes a task list. A choice is one line, and the lines under it are its feedback.
func (q *Question) readChoices(list string) error {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	var feedback []string
	for line := range strings.SplitSeq(list, "\n") {
		start := choiceStart().FindStringSubmatch(line)
		switch {
		case start == nil && strings.IndexAny(line, "-*+") == 0:
			return fmt.Errorf("%q needs a box: start a wrong choice with - [ ], and indent feedback", text.Plain(line))
		case start == nil:
			feedback[len(feedback)-1] += " " + feedbackMark().ReplaceAllString(line, "")
			continue
		case len(q.Choices) == len(letters):
			return fmt.Errorf("a question may have %d choices", len(letters))
		}
		choice := Choice{Letter: string(letters[len(q.Choices)]), Text: sentence(line[len(start[0]):])}
		choice.right = strings.EqualFold(start[1], "x")
		if words := Gist(choice.Text); words == "" || slices.ContainsFunc(q.Choices, func(c Choice) bool { return Gist(c.Text) == words }) {
			return fmt.Errorf("choice %s is empty, or the same as an earlier one", choice.Letter)
		}
		q.Choices = append(q.Choices, choice)
		feedback = append(feedback, "")
	}
	for i := range q.Choices {
		q.Choices[i].Feedback = sentence(feedback[i])
	}
	if len(q.Choices) < 2 || len(q.rightLetters()) == 0 {
		return errors.New("give two choices or more, and tick the right ones as in - [x] this one")
	}
	return nil
}

var feedbackMark = text.Pattern(`^\s*(?:[>*+-]\s+)?`)

// sentence reads one line of Markdown as a paragraph, even if it starts as a list or a quotation would: "> 90%".
func sentence(source string) []Block {
	const lead = "x "
	source = strings.TrimSpace(source)
	if source == "" {
		return nil
	}
	d := document(lead + source)
	blocks := d.children(d.parse())
	first := &blocks[0].Line[0]
	first.Text = strings.TrimPrefix(first.Text, lead)
	return blocks
}
