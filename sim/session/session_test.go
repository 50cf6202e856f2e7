package session

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
)

func TestAnyJourneyEndsLikeAStraightRun(t *testing.T) {
	snapshotAlways(t)
	rapid.Check(t, func(t *rapid.T) {
		budget := rapid.SampledFrom([]int64{0, 5000, 20000, AppHistory}).Draw(t, "budget")
		w := toyWorkspace(t, budget, sim.Setting{Name: "length", Value: "200"})
		level := rapid.IntRange(0, 2)
		count := rapid.Int64Range(1, 7)
		t.Repeat(map[string]func(*rapid.T){
			"step": func(t *rapid.T) {
				_, err := w.Session().Step(count.Draw(t, "n"), sim.Level(level.Draw(t, "level")))
				check(t, err)
			},
			"back": func(t *rapid.T) { check(t, w.Session().Back(count.Draw(t, "n"), sim.Level(level.Draw(t, "level")))) },
			"goto": func(t *rapid.T) {
				check(t, w.Session().Goto(sim.Position{Tick: rapid.Int64Range(0, 250).Draw(t, "tick"), Sub: level.Draw(t, "sub")}))
			},
			"edit": func(t *rapid.T) {
				name := rapid.SampledFrom([]string{"eta", "w[0]", "width", "seed"}).Draw(t, "name")
				set(t, w.Session(), name, sim.FormatNumber(float64(count.Draw(t, "value"))))
			},
			"break": func(t *rapid.T) {
				_, err := w.Session().Break(rapid.SampledFrom([]string{"high", "max(w) > 30", "w[0] > 9 && y < 0"}).Draw(t, "condition"), false)
				check(t, err)
			},
			"reverse": func(t *rapid.T) { _, err := w.Session().Reverse(); check(t, err) },
			"undo":    func(t *rapid.T) { _, _ = w.Session().Undo() },
			"restart": func(t *rapid.T) { check(t, w.Session().Restart()) },
			"leave": func(t *rapid.T) {
				check(t, w.Load(sim.Request{Name: "toy/b"}))
				check(t, w.Load(sim.Request{Name: "toy/a"}))
			},
			"save and open": func(t *rapid.T) {
				var saved bytes.Buffer
				check(t, w.Session().Save(&saved))
				check(t, w.Reopen(sim.File{Name: "saved", Bytes: saved.Bytes()}))
			},
			"": func(t *rapid.T) { mustMatchStraightRun(t, w.Session(), budget) },
		})
	})
}

func mustMatchStraightRun(t *rapid.T, s *Session, budget int64) {
	straight, err := NewSession(s.Setup(), 0)
	check(t, err)
	now := s.Now()
	var xs []float32
	stepTo := func(end sim.Position) {
		for straight.Now().At.Before(end) {
			_, err := straight.Step(1, 0)
			check(t, err)
			if straight.Now().At.Sub == 0 {
				xs = append(xs, float32(straight.Model().(*toy.Model).Y))
			}
		}
	}
	for _, edit := range s.Edits()[:now.Edits] {
		stepTo(edit.At)
		set(t, straight, edit.Name, edit.Value)
	}
	stepTo(now.At)
	if !bytes.Equal(sim.EncodeState(s.Model()), sim.EncodeState(straight.Model())) {
		t.Fatalf("the state at %v differs", now)
	}
	if got, want := s.Trail("loss").Points.Until(now.At.Tick), straight.Trail("loss").Points; !slices.Equal(got, want) {
		t.Fatalf("the curve is %v, not %v", got, want)
	}
	pasts, err := s.Recent(6, Tap{Ref: sim.Ref{Name: "y"}, Count: 1})
	check(t, err)
	if got, want := pasts[0].values, xs[max(len(xs)-6, 0):]; !slices.Equal(got, want) {
		t.Fatalf("the recent past is %v, not %v", got, want)
	}
	if s.HistoryBytes() > max(budget, s.history.size) {
		t.Fatalf("the history takes %d bytes of %d", s.HistoryBytes(), budget)
	}
}

func TestBackAtEachLevel(t *testing.T) {
	for _, c := range []struct {
		from  sim.Position
		n     int64
		level sim.Level
		want  sim.Position
	}{
		{sim.Position{Tick: 25, Sub: 0}, 1, 0, sim.Position{Tick: 24, Sub: 2}},
		{sim.Position{Tick: 25, Sub: 2}, 1, 1, sim.Position{Tick: 25, Sub: 0}},
		{sim.Position{Tick: 25, Sub: 0}, 2, 1, sim.Position{Tick: 23, Sub: 0}},
		{sim.Position{Tick: 25, Sub: 0}, 1, toy.RoundLevel, sim.Position{Tick: 20, Sub: 0}},
		{sim.Position{Tick: 20, Sub: 1}, 1, toy.RoundLevel, sim.Position{Tick: 20, Sub: 0}},
		{sim.Position{Tick: 20, Sub: 0}, 1, toy.RoundLevel, sim.Position{Tick: 10, Sub: 0}},
		{sim.Position{Tick: 25, Sub: 0}, 9, toy.RoundLevel, sim.Position{}},
		{sim.Position{}, 1, 0, sim.Position{}},
	} {
		s := toyWorkspace(t, AppHistory).Session()
		check(t, s.Goto(c.from))
		check(t, s.Back(c.n, c.level))
		if got := s.Now().At; got != c.want {
			t.Errorf("%d back at level %d from %v is %v, not %v", c.n, c.level, c.from, got, c.want)
		}
	}
}

func TestEditInThePastPinsTheFutureAndUndoBringsItBack(t *testing.T) {
	s := toyWorkspace(t, AppHistory).Session()
	check(t, s.Goto(sim.End))
	first := slices.Clone(s.Trail("loss").Points)
	checksum := sim.Checksum(s.Model())
	check(t, s.Goto(sim.Position{Tick: 500}))
	set(t, s, "η", "2")
	check(t, s.Goto(sim.End))
	if len(s.Pins()) != 1 || s.Legend(s.Pins()[0]) != "eta=1" || !slices.Equal(s.Pins()[0].Trails[0].Points, first) {
		t.Fatalf("the pins are %v", s.Pins())
	}
	if slices.Equal(s.Trail("loss").Points, first) {
		t.Fatal("the edit changed nothing")
	}
	_, err := s.Undo()
	check(t, err)
	if len(s.Pins()) != 0 || s.Now().At.Tick != 500 || !slices.Equal(s.Trail("loss").Points, first) {
		t.Fatalf("after undo: %d pins, at %v", len(s.Pins()), s.Now())
	}
	check(t, s.Goto(sim.End))
	if sim.Checksum(s.Model()) != checksum {
		t.Fatal("the first future did not come back")
	}
}

func TestRestartKeepsMyValuesAndRestoreDropsThem(t *testing.T) {
	s := toyWorkspace(t, AppHistory, sim.Setting{Name: "eta", Value: "3"}).Session()
	values := func() [2]float64 { m := s.Model().(*toy.Model); return [2]float64{m.Eta, float64(m.Width)} }
	check(t, s.Goto(sim.Position{Tick: 40}))
	set(t, s, "eta", "2")
	if now, err := s.Set("width", "6"); now || err != nil {
		t.Fatalf("width applied at once: %v, %v", now, err)
	}
	if next, _ := s.Nudged("width", true); next != "7" {
		t.Fatalf("a nudge of the waiting 6 gives %s", next)
	}
	check(t, s.Restart())
	if values() != [2]float64{2, 6} || s.Now() != (Moment{}) {
		t.Fatalf("after restart: %v at %v", values(), s.Now())
	}
	check(t, s.Restore())
	if values() != [2]float64{3, 4} {
		t.Fatalf("after restore: %v", values())
	}
	for range 2 {
		_, err := s.Undo()
		check(t, err)
	}
	if waiting, _ := s.Pending("width"); values() != [2]float64{2, 4} || s.Now().At.Tick != 40 || waiting != "6" {
		t.Fatalf("after two undos: %v at %v, %q waiting", values(), s.Now(), waiting)
	}
}

func TestBadValuesLeaveTheRunAsItWas(t *testing.T) {
	s := toyWorkspace(t, AppHistory).Session()
	check(t, s.Goto(sim.Position{Tick: 7}))
	before := sim.Checksum(s.Model())
	for _, c := range [][3]string{
		{"eta", "nan", "from 0 to 8"}, {"etta", "1", "did you mean eta"}, {"mu", "1", "no momentum"},
		{"w[4]", "1", "cell runs from 0 to 3"}, {"w", "1e9", "Q27.4"}, {"w[0]", "0x1ffffffff", "32 bits"},
		{"w[0]", "inf", "finite"}, {"x", "1", "cannot be written"}, {"width", "1e12", "the limit is 4.0 GiB"}, {"w[1", "1", "index"},
	} {
		_, err := s.Set(c[0], c[1])
		mustContain(t, err, c[2])
	}
	if _, err := s.Undo(); sim.Checksum(s.Model()) != before || len(s.Edits()) > 0 || err == nil {
		t.Fatal("a refused value left a trace")
	}
}

func TestRegistersTakeRealValuesAndRawBits(t *testing.T) {
	s := toyWorkspace(t, 0).Session()
	set(t, s, "w[0]", "0xfffffff8")
	set(t, s, "w[1]", "0.3")
	set(t, s, "w", "+=1")
	if got, _ := s.Print("w", Real); got != "0.5 1.25 1 1" {
		t.Errorf("got %s", got)
	}
	if got, _ := s.Print("w[1]", Pattern); got != "0x00000014" {
		t.Errorf("got %s", got)
	}
}

func TestLongRunKeepsItsBudgetAndItsExtremes(t *testing.T) {
	snapshotAlways(t)
	const ticks, budget = 200_000, 100_000
	s := toyWorkspace(t, budget, sim.Setting{Name: "length", Value: "200000"}).Session()
	for s.Model().Outcome() == sim.Going {
		_, err := s.Step(100, 1)
		check(t, err)
	}
	if n := len(s.history.snapshots); s.HistoryBytes() > budget || n < 20 {
		t.Fatalf("%d snapshots take %d bytes", n, s.HistoryBytes())
	}
	for i, snapshot := range s.history.snapshots[1:] {
		if gap := snapshot.model.Position().Tick - s.history.snapshots[i].model.Position().Tick; gap > ticks/3 {
			t.Errorf("a gap of %d ticks", gap)
		}
	}
	whole, err := s.WholeTrail("loss")
	check(t, err)
	extremes := func(points Points) (low, high float64) {
		low, high = math.Inf(1), math.Inf(-1)
		for _, p := range points {
			low, high = min(low, p.Y), max(high, p.Y)
		}
		return low, high
	}
	kept := s.Trail("loss").Points
	low, high := extremes(whole)
	if keptLow, keptHigh := extremes(kept); len(whole) != ticks/toy.Round+1 || len(kept) > MaxPoints || keptLow != low || keptHigh != high {
		t.Fatalf("%d of %d points kept, from %v to %v of %v to %v", len(kept), len(whole), keptLow, keptHigh, low, high)
	}
}

func TestLoneSpikeSurvivesThinning(t *testing.T) {
	var trail Trail
	for tick := range int64(100_000) {
		trail.add(Point{Tick: tick, Y: truth(tick == 777)})
	}
	if !slices.Contains(trail.Points, Point{Tick: 777, Y: 1}) || trail.Points[len(trail.Points)-1].Tick != 99_999 {
		t.Fatal("the spike or the last point is gone")
	}
}

func TestSlices(t *testing.T) {
	cube := []sim.Signal{{Name: "c", Axes: []sim.Axis{{Len: 2}, {Len: 3}, {Len: 4}}, At: func(i int) float64 { return float64(i) }}}
	for text, want := range map[string]string{
		"c[1,2,3]": "23", "c[1][2]": "20 21 22 23", "c[:, 1, 2]": "6 18", "c[0,:,1]": "1 5 9", "c[:,:,0]": "0 4 8\n12 16 20",
	} {
		ref, err := sim.ParseRef(text)
		check(t, err)
		part, err := sim.FindSignal(cube, ref)
		check(t, err)
		if got := printSignal(part, Real); got != want {
			t.Errorf("%s is %q, not %q", text, got, want)
		}
	}
	if got := sim.Element("W", sim.All, 7).Within([]int{5}).String(); got != "W[5,7]" {
		t.Errorf("got %s", got)
	}
}

func TestFlatOutABatchedModelShowsAnEarlierStretchUntilItPauses(t *testing.T) {
	w := toyWorkspace(t, 0)
	s := w.Session()
	s.description.Batch = 20
	recent := func() Past {
		pasts, err := s.Recent(10, Tap{Ref: sim.Ref{Name: "y"}, Count: 1})
		check(t, err)
		return pasts[0]
	}
	recent()
	w.SetSpeed(sim.FlatOut)
	w.Continue()
	check(t, w.Play(300))
	hurried := recent()
	w.Pause()
	if paused := recent(); hurried.From != 230 || hurried.To != 240 || paused.From != 290 || paused.To != 300 {
		t.Fatalf("ticks %d to %d flat out, and %d to %d paused", hurried.From, hurried.To, paused.From, paused.To)
	}
	check(t, s.Goto(sim.Position{Tick: 240}))
	if !slices.Equal(recent().values, hurried.values) {
		t.Fatal("the stretch is not what those ticks held")
	}
}
