package sim

import (
	"fmt"
	"math"
)

// Score is a run's headline result, with what it is judged against. The zero Score is that of a run that has none yet.
type Score struct {
	Name    string // before the value: "test"
	Value   float64
	Format  string // the value's verb and unit, for fmt: "%.1f dB"
	Percent bool   // the value is a share, and is written a hundred times larger
	Rough   bool   // the value is an estimate from part of the data
	Note    string // after the value: "τ 12 ms"
	Rows    int    // tells apart the sets of rows that one run is scored on; scores on different ones cannot be compared

	Best     Best    // 0 where no value is better than another
	Baseline float64 // what a model that has learned nothing scores
	Rival    string  // that model: "the commonest class"; empty where there is no baseline, and so no verdict
	Goal     float64 // the value from which the model counts as working

	// Curve names the Series that records a held-out score. It stands on the first plot, beside the training error.
	Curve string
	// Result names the picture or the wave that is scored, if there is one. After an edit its pane shows what changed.
	Result string
}

// Retester is a model whose test rows an edit can replace. The run without that edit is then scored on the same rows.
type Retester interface {
	// TestAs takes the test rows of another copy, and leaves the state alone. It reports whether they are new to this one.
	TestAs(other Model) (changed bool)
}

// Verdict says how a score compares with its baseline and its goal.
type Verdict string

const (
	Unjudged Verdict = ""
	Poor     Verdict = "poor" // less than a tenth of the way from the baseline to the goal
	Fair     Verdict = "fair" // further, and short of the goal
	Good     Verdict = "good"
)

// Accuracy returns the score of a share of right answers. Its goal is to get right three in four of those that the rival misses.
func Accuracy(name string, share, baseline float64, rival string) Score {
	return Score{
		Name: name, Value: share, Format: "%.1f%%", Percent: true,
		Best: Highest, Baseline: baseline, Rival: rival, Goal: baseline + 0.75*(1-baseline),
	}
}

// Known reports whether there is a value to show.
func (s Score) Known() bool { return s.Format != "" && !math.IsNaN(s.Value) }

// Number returns the value, or NaN if it is not known.
func (s Score) Number() float64 {
	if !s.Known() {
		return math.NaN()
	}
	return s.Value
}

// Beats reports whether the score is better than a value.
func (s Score) Beats(value float64) bool { return float64(s.Best)*(s.Value-value) > 0 }

// Verdict judges the score.
func (s Score) Verdict() Verdict {
	switch {
	case !s.Known() || s.Best == 0 || s.Rival == "":
		return Unjudged
	case !s.Beats(s.Baseline + (s.Goal-s.Baseline)/10):
		return Poor
	case s.Value == s.Goal || s.Beats(s.Goal):
		return Good
	}
	return Fair
}

// Write returns any value in the score's own form: "94.7%".
func (s Score) Write(value float64) string {
	if s.Percent {
		value *= 100
	}
	return fmt.Sprintf(s.Format, value)
}

// Figure returns the value without its name: "94.7%", or "~94.7%" if it is rough.
func (s Score) Figure() string {
	if s.Rough {
		return "~" + s.Write(s.Value)
	}
	return s.Write(s.Value)
}

// Brief returns the name and the value: "test 94.7%". It is empty if the score is not known.
func (s Score) Brief() string {
	switch {
	case !s.Known():
		return ""
	case s.Name == "":
		return s.Figure()
	}
	return s.Name + " " + s.Figure()
}

// String returns Brief and the note.
func (s Score) String() string {
	if s.Known() && s.Note != "" {
		return s.Brief() + ", " + s.Note
	}
	return s.Brief() + s.Note
}

// Against returns String and, unless the score is good, the baseline: "test 12.0%, no better than chance (10.0%)".
func (s Score) Against() string {
	switch verdict := s.Verdict(); {
	case verdict == Poor && !s.Beats(s.Baseline):
		return fmt.Sprintf("%v, no better than %s (%s)", s, s.Rival, s.Write(s.Baseline))
	case verdict == Poor, verdict == Fair:
		return fmt.Sprintf("%v, against %s for %s", s, s.Write(s.Baseline), s.Rival)
	}
	return s.String()
}
