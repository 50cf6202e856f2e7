package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim/expr"
)

const (
	// MaxAnswer is the most characters that an answer may have.
	MaxAnswer = 2000
	// shownDigits is the most that anyone is expected to type of a value that is not whole.
	shownDigits = 8
	// rounding is the share by which a value may differ through floating point alone.
	rounding = 1e-12
	// roughness is how far a score from part of the data may be from the whole one.
	roughness = 0.1
)

// verdict is an answer that could be read.
type verdict struct {
	answer string // as it is recorded: the letters of choices, in order
	right  bool
}

// judge marks a reply. One that cannot be read is an error, and no attempt.
func (q *Question) judge(run expr.Scope, reply string) (verdict, error) {
	reply = strings.TrimSpace(text.Plain(reply))
	switch {
	case reply == "":
		return verdict{}, errors.New("the answer is empty")
	case len([]rune(reply)) > MaxAnswer:
		return verdict{}, fmt.Errorf("an answer may have %d characters: shorten it", MaxAnswer)
	case q.Kind == Free:
		return verdict{reply, true}, nil
	case q.Kind == Chosen:
		letters, err := q.letters(reply)
		return verdict{strings.Join(letters, " "), slices.Equal(letters, q.rightLetters())}, err
	}
	value, err := q.value(run)
	if err != nil {
		return verdict{}, err
	}
	if value.Word != "" {
		word := strings.Trim(reply, `"'.!`)
		return verdict{cmp.Or(word, reply), strings.EqualFold(word, value.Word) || strings.EqualFold(reply, value.Word)}, nil
	}
	numbers := readings(reply)
	if len(numbers) == 0 {
		return verdict{}, fmt.Errorf("cannot read %q: answer with a number, such as 12, 0.25, 25%%, 1/4 or 2^-2", reply)
	}
	if q.asksForPercentage(run, value) {
		numbers = append(numbers, readings(reply+"%")...)
	}
	margin := q.tolerance
	if q.relative {
		margin *= math.Abs(value.Number)
	}
	margin += rounding * math.Abs(value.Number)
	return verdict{reply, slices.ContainsFunc(numbers, func(v float64) bool { return math.Abs(v-value.Number) <= margin })}, nil
}

// asksForPercentage reports whether the question's value is the score that the status line writes as "96.7%".
// A student who copies that without its sign has read it rightly.
func (q *Question) asksForPercentage(run expr.Scope, value expr.Side) bool {
	// A count can equal the score by chance, as when both are 0.
	if _, err := expr.Find(run, q.expression); err != nil || value.Word != "" || q.tolerance >= 1 {
		return false
	}
	score := run.Model().Status().Score
	margin := rounding
	if score.Rough {
		margin = roughness
	}
	return score.Percent && math.Abs(score.Value-value.Number) <= margin
}

// value works the expression out.
func (q *Question) value(run expr.Scope) (expr.Side, error) {
	e, err := expr.Compile(run, q.expression)
	switch {
	case err != nil:
		return expr.Side{}, fmt.Errorf("the answer cannot be worked out on this run: %w", err)
	case e.Text != nil:
		return expr.Side{Word: text.Plain(e.Text())}, nil
	case e.Len() != 1:
		return expr.Side{}, fmt.Errorf("the answer has %d values: name one element, or take their sum, mean, min or max", e.Len())
	case !isFinite(e.At(0)):
		return expr.Side{}, errors.New("the answer has no value on the run as it stands: run on, or go back")
	}
	return expr.Side{Number: e.At(0)}, nil
}

// letters reads a reply as the words of one choice, or else as letters.
func (q *Question) letters(reply string) (letters []string, err error) {
	unreadable := false
	isLetter := func(word string) bool { return len(q.Picked(word)) == 1 }
	lower := strings.ToLower(reply)
	if i := slices.IndexFunc(q.Choices, func(c Choice) bool { return strings.EqualFold(Gist(c.Text), reply) }); i >= 0 && !isLetter(lower) {
		return []string{q.Choices[i].Letter}, nil
	}
	// A number is a place in the list, unless it could be taken for a choice's own.
	hasNumbers := slices.ContainsFunc(q.Choices, func(c Choice) bool { return strings.IndexAny(Gist(c.Text), "0123456789") == 0 })
	for _, word := range strings.FieldsFunc(lower, func(r rune) bool { return strings.ContainsRune(" ,;.()&+", r) }) {
		place, _ := strconv.Atoi(word)
		switch {
		case isLetter(word):
			letters = append(letters, word)
		case !hasNumbers && place >= 1 && place <= len(q.Choices):
			letters = append(letters, q.Choices[place-1].Letter)
		case word != "and":
			unreadable = true
		}
	}
	slices.Sort(letters)
	letters = slices.Compact(letters)
	last := q.Choices[len(q.Choices)-1].Letter
	unreadable = unreadable || len(letters) == 0
	switch {
	case unreadable && q.TakesSeveral():
		return nil, fmt.Errorf("cannot read %q: answer with letters from a to %s, with spaces between them", reply, last)
	case unreadable || len(letters) > 1 && !q.TakesSeveral():
		return nil, fmt.Errorf("cannot read %q: answer with one letter from a to %s", reply, last)
	}
	return letters, nil
}

// examples returns a right answer and a wrong one.
func (q *Question) examples(run expr.Scope) (Trial, error) {
	switch q.Kind {
	case Free:
		return Trial{Right: "any words"}, nil
	case Chosen:
		wrong := max(slices.IndexFunc(q.Choices, func(c Choice) bool { return !c.right }), 0)
		return Trial{strings.Join(q.rightLetters(), " "), q.Choices[wrong].Letter}, nil
	}
	value, err := q.value(run)
	if err != nil || value.Word != "" {
		return Trial{value.Word, "not " + value.Word}, err
	}
	v := value.Number
	trial := Trial{Wrong: expr.Round(v+2*max(math.Abs(v), 1), 4)}
	for digits := 4; digits <= shownDigits; digits++ {
		trial.Right = expr.Round(v, digits)
		if verdict, _ := q.judge(run, trial.Right); verdict.right {
			break
		}
	}
	return trial, nil
}
