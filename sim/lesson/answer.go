package lesson

import (
	"errors"
	"slices"

	"github.com/synaptick/synaptick/sim/expr"
	"github.com/synaptick/synaptick/sim/session"
)

// Answer takes a reply to the question in hand, and returns the verdict once it has been stored.
// After a prediction the run goes on.
func (p *Place) Answer(w *session.Workspace, reply string) (string, error) {
	i, err := p.asked(w.Session())
	if err != nil {
		return "", err
	}
	q, run := p.Lesson.taskOf(p.sheet.Marks[i]).Question, w.Session()
	then := withoutClaims(q.then)
	if q.IsPrediction() && q.Kind == Worked {
		// On a copy, so that nobody sees the outcome before their answer is stored.
		if run, err = p.Lesson.foresee(w, then); err != nil {
			return "", err
		}
	}
	verdict, err := q.judge(run, reply)
	if err != nil {
		return "", err
	}
	outcome := ""
	if q.IsPrediction() && !p.IsLocked() {
		outcome = q.outcome(run, verdict)
	}
	attempt := func(m *Mark) {
		m.Attempts++
		if m.Attempts == 1 {
			m.First = verdict.answer
		}
		m.Answer = verdict.answer
		m.Outcome = outcome
		m.Passed = verdict.right
		m.Done = verdict.right || q.IsPrediction()
	}
	if err := p.amend(attempt, i); err != nil {
		return "", err
	}
	if _, err := then.Run(w); err != nil {
		return "", err
	}
	return q.announce(verdict), nil
}

// outcome returns what a prediction is to be set beside: the value, or the choices that would have been right.
func (q *Question) outcome(run expr.Scope, v verdict) string {
	if v.right && q.Kind != Worked {
		return ""
	}
	examples, _ := q.examples(run) // judge has worked it out already
	if q.Kind != Worked {
		return q.Spell(examples.Right)
	}
	if value, _ := q.value(run); q.asksForPercentage(run, value) {
		return expr.Round(100*value.Number, 4) + "%"
	}
	return examples.Right
}

func (q *Question) announce(v verdict) string {
	switch {
	case q.Kind == Free:
		return "Your answer has been recorded."
	case v.right:
		return "Right: " + v.answer
	case q.IsPrediction():
		return "You predicted " + v.answer + ", and it turned out otherwise."
	}
	return "Not right: " + v.answer + ". Try again."
}

// asked returns the mark of the question that an answer is for: the one in hand, or else a free one that is being reworded.
func (p *Place) asked(run *session.Session) (int, error) {
	if task := p.InHand(); task != nil && task.Question != nil {
		misses, err := task.Misses(run)
		if len(misses) > 0 {
			err = errors.New("not yet: " + p.describe(misses))
		}
		return p.sheet.InHand(), err
	}
	for i, mark := range slices.Backward(p.sheet.Marks) {
		if mark.Step != p.N() || !mark.Done {
			continue
		}
		if mark.Kind == Free && !p.Lesson.taskOf(mark).Question.IsPrediction() {
			return i, nil
		}
		break
	}
	return 0, errors.New("no question is waiting for an answer in this step")
}
