package sim

import (
	"math"
	"testing"
)

func TestAScoreIsJudgedAgainstItsBaseline(t *testing.T) {
	rmse := func(v float64) Score {
		return Score{Name: "test RMSE", Value: v, Format: "%.3g", Best: Lowest, Baseline: 2, Rival: "the mean", Goal: 1}
	}
	for _, c := range []struct {
		score   Score
		text    string
		verdict Verdict
	}{
		{Accuracy("test", 0.947, 0.1, "chance"), "test 94.7%", Good},
		{Accuracy("test", 0.75, 0.5, "chance"), "test 75.0%", Fair},
		{Accuracy("test", 0.15, 0.1, "chance"), "test 15.0%", Poor},
		{Accuracy("test", 0.98, 0.98, "the commonest class"), "test 98.0%", Poor},
		{Accuracy("test", 1, 1, "the commonest class"), "test 100.0%", Poor},
		{Accuracy("test", math.NaN(), 0.5, "chance"), "", Unjudged},
		{rmse(1), "test RMSE 1", Good},
		{rmse(1.5), "test RMSE 1.5", Fair},
		{rmse(math.Inf(1)), "test RMSE +Inf", Poor},
		{Score{Name: "flips", Value: 3, Format: "%.0f", Rough: true, Note: "first cube"}, "flips ~3, first cube", Unjudged},
		{Score{}, "", Unjudged},
	} {
		if c.score.String() != c.text || c.score.Verdict() != c.verdict {
			t.Errorf("%q is %q, want %q and %q", c.score, c.score.Verdict(), c.text, c.verdict)
		}
	}
}
