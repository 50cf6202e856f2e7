package session

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/sim/internal/toy"

	"github.com/synaptick/synaptick/sim"
)

// TestBreakpointsStopAtTheExactStep compares both directions with a look at every single sub-step.
func TestBreakpointsStopAtTheExactStep(t *testing.T) {
	snapshotAlways(t)
	for _, c := range []struct {
		expression string
		watch      bool
		value      func(m *toy.Model) float64
	}{
		{"high", false, func(m *toy.Model) float64 { return truth(m.X > 6) }},
		{"w[1] % 3 == 0", false, func(m *toy.Model) float64 { return truth(math.Mod(m.W[1], 3) == 0) }},
		{"x > 2 && y < 0", false, func(m *toy.Model) float64 { return truth(m.X > 2 && m.Y < 0) }},
		{"x == 3 && w[0] > w[1]", false, func(m *toy.Model) float64 { return truth(m.X == 3 && m.W[0] > m.W[1]) }},
		{"tick % 140 == 70 || y > 1e3", false, func(m *toy.Model) float64 { return truth(m.Position().Tick%140 == 70) }},
		{"tick > 250 && y < x", false, func(m *toy.Model) float64 { return truth(m.Position().Tick > 250 && m.Y < m.X) }},
		{`status == "finished" || tick == 9`, false, func(m *toy.Model) float64 { return truth(m.Position().Tick%291 == 9) }},
		{"x < 0 || y > 20", false, func(m *toy.Model) float64 { return truth(m.X < 0 || m.Y > 20) }},
		{"w[2]", true, func(m *toy.Model) float64 { return m.W[2] }},
		{"max(w) - min(w)", true, func(m *toy.Model) float64 { return slices.Max(m.W) - slices.Min(m.W) }},
	} {
		for _, budget := range []int64{0, AppHistory} {
			s := toyWorkspace(t, budget, sim.Setting{Name: "length", Value: "300"}).Session()
			check(t, s.Goto(sim.Position{Tick: 100, Sub: 1}))
			set(t, s, "eta", "2")
			check(t, s.Goto(sim.Position{}))
			var want, forward, backward []sim.Position
			for last := c.value(s.Model().(*toy.Model)); s.Model().Outcome() == sim.Going; {
				_, err := s.Step(1, 0)
				check(t, err)
				v := c.value(s.Model().(*toy.Model))
				if v != last && (c.watch || v == 1) {
					want = append(want, s.Now().At)
				}
				last = v
			}
			_, err := s.Break(c.expression, c.watch)
			check(t, err)
			for hit, err := s.Reverse(); hit != nil || err != nil; hit, err = s.Reverse() {
				check(t, err)
				backward = slices.Insert(backward, 0, s.Now().At)
			}
			for hit, err := s.Step(maxSteps, 1); hit != nil || err != nil; hit, err = s.Step(maxSteps, 1) {
				check(t, err)
				forward = append(forward, s.Now().At)
			}
			earlier := slices.DeleteFunc(slices.Clone(want), func(at sim.Position) bool { return at == s.Now().At })
			if len(want) < 2 || !slices.Equal(forward, want) || !slices.Equal(backward, earlier) {
				t.Errorf("%s, with %d bytes of history:\nwant     %v\nforward  %v\nbackward %v", c.expression, budget, want, forward, backward)
			}
		}
	}
}

func TestAModelRunsFreelyWhileItsSpansRuleOutAHit(t *testing.T) {
	for condition, want := range map[string]string{
		"max(w) > 1e3": "followed", "w > 1e3 || x > 7": "followed", `status == "finished"`: "followed",
		"tick > 500 && y > 0": "followed", "tick < 500 && y > 1e3": "looked at", "y > 1e3": "looked at", "x > 6": "in doubt",
	} {
		s := toyWorkspace(t, 0).Session()
		_, err := s.Break(condition, false)
		check(t, err)
		w := s.watch(s.live, &s.lookout)
		w.advance(w.begin(sim.Position{Tick: 200}), sim.Never)
		got := "followed"
		if w.end().doubt != nil {
			got = "in doubt"
		} else if len(w.looked) > 0 {
			got = "looked at"
		}
		if got != want {
			t.Errorf("%s is %s, not %s", condition, got, want)
		}
	}
}

func TestHitOnAnArrayNamesTheElement(t *testing.T) {
	s := toyWorkspace(t, 0).Session()
	check(t, s.Goto(sim.Position{Tick: 2}))
	_, err := s.Break("w", true)
	check(t, err)
	hit, err := s.Step(5, 1)
	check(t, err)
	if want := "watch w (w[2]: 0 -> 6)"; hit == nil || hit.Text != want || hit.At != (sim.Position{Tick: 2, Sub: 2}) {
		t.Fatalf("got %v, want %s", hit, want)
	}
}

func TestExpressions(t *testing.T) {
	s := toyWorkspace(t, 0).Session()
	set(t, s, "w[1]", "-0.5")
	for expression, want := range map[string]string{
		"1 + 2*3 - 1e-1": "6.9", "7 % 4": "3", "abs(w[1]) >= .5": "1", "sum(w)/2": "-0.25", "mean(w)": "-0.125", "w * 2": "0 -1 0 0",
		"w[1] == 0xfffffff8": "1", "!(tick > 0) && η == 1": "1", `status == "paused"`: "1", "score": "0.75", "isnan(0/0)": "1",
	} {
		if got, err := s.Print(expression, Real); got != want {
			t.Errorf("%s is %q (%v), not %s", expression, got, err, want)
		}
	}
	for expression, want := range map[string]string{
		"x = 1": "== for equality", "los > 1": "did you mean loss", "sqrt(x)": "unknown function", "eta > 2": "never changes",
		"x >": "cannot read", "w[9] > 0": "out of range", `x == "a"`: "quoted word", "max(x, y)": "takes one", "score > 0": "unknown",
	} {
		_, err := s.Break(expression, false)
		mustContain(t, err, want)
	}
	err := s.Expect("w >= 0")
	mustContain(t, err, "w[1] is -0.5")
	if !errors.Is(err, ErrUnexpected) || s.Expect("w <= 0") != nil {
		t.Fatal(err)
	}
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{
		"w[1] > 1.5 && tick >= 2", `status != "x"`, "max(w[:])", "-(-x)", "v0", "func(){}", "w[", "abs(v7)", "0b11 == w",
	} {
		f.Add(seed)
	}
	s := toyWorkspace(f, 0).Session()
	f.Fuzz(func(t *testing.T, expression string) {
		_, printing := s.Print(expression, Real)
		if _, err := s.Break(expression, false); err == nil && printing != nil && expression != "high" {
			t.Fatalf("%q can be a breakpoint but not be printed: %v", expression, printing)
		}
		check(t, s.Delete(0))
	})
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
