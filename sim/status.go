package sim

import "errors"

// Outcome says why a run cannot go on.
type Outcome string

const (
	Going     Outcome = ""
	Finished  Outcome = "finished"
	Converged Outcome = "converged"
	Diverged  Outcome = "diverged"
	Halted    Outcome = "halted" // it cannot move, and has not converged
)

// Status is the model's part of the status line.
type Status struct {
	Place   Place  // epoch 2/10, sample 311, t 7/32, phase FIRE
	Score   Score  // the headline result, as the model stands
	Warning string // what is going wrong, and the remedy
	Resume  string // with an Outcome, how to go on: "raise epochs to go on"
}

// Metric is one result of a run. A Value that is NaN is not known.
type Metric struct {
	Name  string // "test_accuracy"
	Value float64
	Text  string // for people, where the bare value would not do: "97.5% (350 of 359; commonest class 14.5%)"
	Best  Best   // a sweep ranks on the first metric that has one
}

// Best says which end of a metric is good.
type Best int

const (
	Lowest  Best = -1
	Highest Best = +1
)

// StatusName returns the run's outcome, or "paused" if it has none.
func StatusName(m Model) string {
	if outcome := m.Outcome(); outcome != Going {
		return string(outcome)
	}
	return "paused"
}

// ErrInterrupted ends long work that the user gave up on.
var ErrInterrupted = errors.New("interrupted")
