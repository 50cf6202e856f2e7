package presets_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// tweakSomething nudges a live parameter or writes a signal, whichever the model first accepts in a random order.
func tweakSomething(t *testing.T, s *session.Session, random *rand.Rand) {
	var tries [][2]string
	for _, p := range s.Params() {
		if value, err := s.Nudged(p.Name, random.IntN(2) == 0); err == nil && p.Live {
			tries = append(tries, [2]string{p.Name, value})
		}
	}
	for _, signal := range s.Signals() {
		if signal.Set != nil {
			tries = append(tries, [2]string{signal.Name, "+=0.125"})
		}
	}
	for _, i := range random.Perm(len(tries)) {
		if _, err := s.Set(tries[i][0], tries[i][1]); err == nil {
			return
		}
	}
	t.Fatal("the model takes no edit")
}

func TestEveryPresetsGhostIsItsRunWithoutTheEdit(t *testing.T) {
	for i, entry := range (presets.Catalog{}).List() {
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, uint64(i)))
			w := workspace()
			check(t, w.Load(requestFor(t, entry)))
			s := w.Session()
			plain := s.Model().Clone()
			_, err := s.Step(1+random.Int64N(20), 0)
			check(t, err)
			tweakSomething(t, s, random)
			for _, ticks := range []int64{150, 40, 41} { // back as well as forward
				check(t, s.Goto(sim.Position{Tick: ticks}))
				_, err := s.Effect(session.LastTweak)
				check(t, err)
				_, ghost, _ := s.KnownEffect()
				want := plain.Clone()
				want.Advance(ghost.Position(), sim.Never)
				if sim.Checksum(ghost) != sim.Checksum(want) {
					t.Fatalf("at %v the ghost of %v differs from a run without it", ghost.Position(), s.Edits())
				}
			}
		})
	}
}

// Shorter phases take fewer ticks over an epoch, so the runs are compared after the same epochs and not the same ticks.
func TestTheGhostIsComparedAfterTheSameWork(t *testing.T) {
	run := func(script string) *session.Session {
		w := workspace()
		_, err := command.Exec(w, "load leabra/associator-modern --set epochs=3; step 1 epoch; "+script)
		check(t, err)
		return w.Session()
	}
	plain := run("goto 1e9")
	for _, cycles := range []string{"30", "200"} {
		edited := run("set minus_cycles " + cycles + "; goto 1e9; effect")
		_, ghost, _ := edited.KnownEffect()
		if edited.Now().At == plain.Now().At || sim.Checksum(ghost) != sim.Checksum(plain.Model()) {
			t.Errorf("with %s cycles the run ends at %v and its ghost at %v, want %v", cycles, edited.Now().At, ghost.Position(), plain.Now().At)
		}
	}
}

func TestTheGhostIsFedWhatTheRunIs(t *testing.T) {
	run := func(edit string) *session.Session {
		w := workspace()
		const later = "feed 0x1 0x1; print effect.with; feed 0x2 0x1; print effect.with"
		_, err := command.Exec(w, "load samact/worked-example; feed 0x3 0x1; "+edit+later)
		check(t, err)
		return w.Session()
	}
	effect, ghost, known := run("set l1.W +=0.25; ").KnownEffect()
	if !known || len(effect.Tweak) != 1 || string(sim.EncodeState(ghost)) != string(sim.EncodeState(run("").Model())) {
		t.Fatalf("the ghost of %v is not the fed run without it", effect.Tweak)
	}
}

func TestAHeldOutScoreIsTheLastPointOfItsCurve(t *testing.T) {
	patterns := filepath.Join(t.TempDir(), "new.csv")
	check(t, os.WriteFile(patterns, []byte("Input_0,Input_1,Input_2,Input_3,Output_0,Output_1\n1,0,0,0,1,0\n0,0,0,1,0,1\n"), 0o600))
	for _, request := range []sim.Request{
		{Name: "samact/iris", Settings: []sim.Setting{{Name: "epochs", Value: "1"}}},
		{Name: "dynsyn/fit", Data: "testdata/dynsyn/fit.csv", Test: "testdata/dynsyn/fit.csv"},
		{Name: "leabra/easy", Test: patterns},
	} {
		w := workspace()
		check(t, w.Load(request))
		s := w.Session()
		check(t, s.Goto(sim.End))
		score := s.Status().Score
		points := s.Trail(score.Curve).Points
		if len(points) < 2 || points[len(points)-1].Y != score.Value || score.Verdict() == sim.Unjudged {
			t.Errorf("%s scores %v, and its curve %q is %v", request.Name, score, score.Curve, points)
		}
	}
}
