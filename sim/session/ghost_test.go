package session

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
)

// plainRun makes some edits on a run that has no history and no ghost, and takes it to a position.
func plainRun(t fataler, edits []sim.Edit, at sim.Position) *Session {
	s := toyWorkspace(t, 0).Session()
	for _, e := range edits {
		check(t, s.Goto(e.At))
		check(t, s.edit(sim.Edit{Name: e.Name, Value: e.Value, Files: e.Files}))
	}
	check(t, s.Goto(at))
	return s
}

func TestTheGhostIsTheRunWithoutTheTweakToTheBit(t *testing.T) {
	snapshotAlways(t)
	rapid.Check(t, func(t *rapid.T) {
		w := toyWorkspace(t, rapid.SampledFrom([]int64{5_000, 100_000, AppHistory}).Draw(t, "budget"))
		s := w.Session()
		small := rapid.IntRange(1, 7)
		t.Repeat(map[string]func(*rapid.T){
			"step": func(t *rapid.T) {
				_, err := s.Step(int64(small.Draw(t, "n")), sim.Level(rapid.IntRange(0, 2).Draw(t, "level")))
				check(t, err)
			},
			"back": func(t *rapid.T) {
				check(t, s.Back(int64(small.Draw(t, "n")), sim.Level(rapid.IntRange(0, 2).Draw(t, "level"))))
			},
			"goto":  func(t *rapid.T) { check(t, s.Goto(sim.Position{Tick: rapid.Int64Range(0, 1100).Draw(t, "tick")})) },
			"set":   func(t *rapid.T) { set(t, s, "eta", fmt.Sprint(small.Draw(t, "eta"))) },
			"write": func(t *rapid.T) { set(t, s, "w[1]", fmt.Sprint("+=", small.Draw(t, "by"))) },
			"raise": func(t *rapid.T) { set(t, s, "length", fmt.Sprint(1000+10*small.Draw(t, "by"))) },
			"import": func(t *rapid.T) {
				check(t, s.Import("w", "w.csv", []sim.File{{Name: "w.csv", Bytes: fmt.Appendf(nil, "1,2,3,%d\n", small.Draw(t, "w"))}}))
			},
			"undo": func(*rapid.T) { _, _ = s.Undo() }, // there may be nothing to undo
			"lag": func(t *rapid.T) {
				w.ReadOnly().Ghost()
				breaths := small.Draw(t, "breaths")
				w.FollowGhost(func() bool { breaths--; return breaths < 0 })
			},
			"look": func(t *rapid.T) {
				w.ReadOnly().Ghost()
				w.FollowGhost(func() bool { return false })
				made := s.Edits()[:s.Now().Edits]
				ghost, haunted := w.ReadOnly().Ghost()
				if haunted != (len(made) > 0) || haunted != ghost.Level {
					t.Fatalf("after %d edits the ghost is %+v", len(made), ghost)
				}
				if got, want := sim.Checksum(s.Model()), sim.Checksum(plainRun(t, made, s.Now().At).Model()); got != want {
					t.Fatalf("the ghost has changed the run to %s from %s", got, want)
				}
				if !haunted {
					return
				}
				want := plainRun(t, made[:len(made)-len(ghost.Tweak)], s.Now().At)
				if _, without, _ := s.KnownEffect(); sim.Checksum(without) != sim.Checksum(want.Model()) {
					t.Fatalf("the ghost is %+v, want %+v", without, want.Model())
				}
				curve, got := want.Trail("loss").Points, ghost.Points("loss")
				if len(got) == 0 || len(got) > len(curve) || !slices.Equal(got, curve[len(curve)-len(got):]) {
					t.Fatalf("its curve is %v, want the end of %v", got, curve)
				}
			},
		})
	})
}

func TestATweakIsTheEditsThatWereMadeTogether(t *testing.T) {
	edit := func(tick int64, name, symbol, result string) sim.Edit {
		return sim.Edit{At: sim.Position{Tick: tick}, Name: name, Symbol: symbol, Result: result}
	}
	for want, edits := range map[string][]sim.Edit{
		"1: η = 3":                      {edit(0, "eta", "η", "2"), edit(151, "eta", "η", "3")},
		"3: η = 4":                      {edit(0, "eta", "η", "2"), edit(100, "eta", "η", "3"), edit(200, "eta", "η", "4")},
		"1: the write to w[1]":          {edit(0, "eta", "η", "2"), edit(1, "w[1]", "", "")},
		"2: the changes to η and w[1]":  {edit(5, "eta", "η", "2"), edit(5, "w[1]", "", "")},
		"4: the last 4 edits":           {edit(5, "a", "", ""), edit(5, "b", "", ""), edit(5, "c", "", ""), edit(5, "d", "", "")},
		"1: the import of w":            {{Name: "w", Files: []sim.File{}}},
		"1: the new shape":              {edit(0, "shape", "", "a very long list of sizes")},
		"1: η = 2^-7":                   {{Name: "eta", Symbol: "η", Result: "7", Shown: "2^-7"}},
		"2: the changes to η and width": {edit(0, "mu", "", "1"), edit(9, "eta", "η", "2"), edit(9, "width", "", "2")},
	} {
		tweak := lastTweak(edits, sim.Pace{Start: 100, Top: 100})
		if got := fmt.Sprintf("%d: %v", len(tweak), tweak); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheEffectsSentence(t *testing.T) {
	test := func(share float64) sim.Score { return sim.Accuracy("test", share, 0.1, "chance") }
	rmse := func(v float64) sim.Score { return sim.Score{Name: "RMSE", Value: v, Format: "%.2g", Best: sim.Lowest} }
	for want, e := range map[string]Effect{
		"η = 2 gained 1.4 points: test 94.7%, against 93.3% without it": {With: test(0.94654), Without: test(0.93349)},
		"η = 2 lost 50.0 points: test 25.0%, against 75.0% without it":  {With: test(0.25), Without: test(0.75)},
		"η = 2 helped: RMSE 0.1, against 0.2 without it":                {With: rmse(0.1), Without: rmse(0.2)},
		"η = 2 hurt: RMSE 3, against 0.2 without it (converged)":        {With: rmse(3), Without: rmse(0.2), Ended: sim.Converged},
		"η = 2 left it level: RMSE 0.1, against 0.1 without it":         {With: rmse(0.1), Without: rmse(0.1001)},
		"η = 2 has yet to act: RMSE 0.1, against 0.1 without it":        {With: rmse(0.1), Without: rmse(0.1), Fresh: true},

		"η = 2 cannot be judged: test 50.0% measures something other than RMSE 0.1 without it": {With: test(0.5), Without: rmse(0.1)},

		"no score yet with η = 2, and RMSE 0.1 without it":              {Without: rmse(0.1)},
		"RMSE 0.1 with η = 2, and no score yet without it":              {With: rmse(0.1)},
		"no score yet, with or without η = 2":                           {},
		"η = 2 gained 0.1 points: test 10.1%, against 10.0% without it": {With: test(0.10051), Without: test(0.10049)},
	} {
		e.Tweak = Tweak{{Name: "eta", Symbol: "η", Result: "2"}}
		if got := e.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEffectWorksWithoutHistoryAndInConditions(t *testing.T) {
	w := toyWorkspace(t, 0)
	s := w.Session()
	if _, err := s.Effect(LastTweak); !errors.Is(err, ErrNoEdit) {
		t.Fatalf("before any edit: %v", err)
	}
	if err := s.Expect("effect.gain > 0"); !errors.Is(err, ErrUnexpected) {
		t.Fatalf("a condition before any edit: %v", err)
	}
	set(t, s, "w", "+=1")
	check(t, s.Goto(sim.Position{Tick: 400}))
	set(t, s, "w", "+=2")
	check(t, s.Goto(sim.Position{Tick: 500}))
	if _, haunted := w.ReadOnly().Ghost(); haunted || w.GhostLags() || s.ghost != nil {
		t.Fatal("a run with no room for a copy has a ghost that nobody asked for")
	}
	check(t, s.Expect("effect.gain == 2 && effect.with == y && effect.without == y - 2"))
	all, err := s.Effect(AllEdits)
	check(t, err)
	if all.Gain() != 3 {
		t.Fatalf("both edits gained %v", all.Gain())
	}
	_, err = s.Effect(3)
	mustContain(t, err, "has had 2")
}

func TestTheGhostKeepsToItsBudgetAndCanBeSwitchedOff(t *testing.T) {
	snapshotAlways(t)
	const budget = 200_000
	w := toyWorkspace(t, budget, sim.Setting{Name: "length", Value: "100000"})
	s := w.Session()
	set(t, s, "eta", "2")
	check(t, s.Goto(sim.End))
	if w.GhostLags() {
		t.Fatal("a ghost that nobody looks at wants the CPU")
	}
	w.ReadOnly().Ghost()
	w.FollowGhost(func() bool { return false })
	if used := s.ghost.run.HistoryBytes(); used == 0 || used > budget/ghostShare {
		t.Fatalf("its snapshots take %d bytes", used)
	}
	if done, _ := s.ghost.run.Model().Progress(); done != 100000/toy.Round {
		t.Fatalf("it stands at %v", done)
	}
	w.ShowGhost(false)
	if _, haunted := w.ReadOnly().Ghost(); haunted || s.ghost != nil {
		t.Fatal("it is still there")
	}
}
