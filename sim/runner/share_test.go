package runner

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// Work is a sleep here, on synctest's clock, so the shares do not depend on the machine.
func TestShareIsEqualWhateverTheSizeOfTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		share := &Share{Cores: 1}
		pieces := []time.Duration{time.Millisecond, 10 * time.Millisecond, 100 * time.Millisecond, time.Second}
		worked := make([]time.Duration, len(pieces))
		runners := []*Runner{}
		for i, piece := range pieces {
			r := share.Start(toyWorkspace(t, 0))
			r.Do(func(w *session.Workspace) {
				for w.Yield() == nil {
					time.Sleep(piece)
					worked[i] += piece
				}
			})
			runners = append(runners, r)
		}
		time.Sleep(2 * time.Minute)

		light := share.Start(toyWorkspace(t, 0))
		start := time.Now()
		answered := make(chan time.Duration)
		light.Do(func(*session.Workspace) { answered <- time.Since(start) })
		if wait := <-answered; wait != 0 {
			t.Errorf("a key waited %v for the others", wait)
		}
		for _, r := range append(runners, light) {
			check(t, r.Close())
		}
		for i, total := range worked {
			if total < 28*time.Second || total > 33*time.Second {
				t.Errorf("pieces of %v got %v of two minutes shared by four", pieces[i], total)
			}
		}
	})
}

func TestLookingPaintsForOneViewerOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := Start(toyWorkspace(t, 0))
		mine := 0
		theirs := 0
		v := watchToy(r, &mine)
		watchToy(r, &theirs)
		synctest.Wait()
		mine, theirs = 0, 0
		v.Look(func(*session.Workspace) {})
		synctest.Wait()
		if mine != 1 || theirs != 0 {
			t.Errorf("a look made %d frames for its viewer and %d for another", mine, theirs)
		}
		check(t, r.Close())
	})
}

func TestALargeClassHasFewerFramesAndKeepsItsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		share := &Share{Cores: 1}
		frames := make([]int, 100)
		var runners []*Runner
		for i := range frames {
			r := share.Start(toyWorkspace(t, 0))
			watchToy(r, &frames[i])
			r.Do(func(w *session.Workspace) {
				if _, err := command.Exec(w, "speed 20; continue"); err != nil {
					t.Error(err)
				}
			})
			runners = append(runners, r)
		}
		time.Sleep(10 * time.Second)
		for i, r := range runners {
			check(t, r.Close())
			if tick := r.workspace.Session().Now().At.Tick; frames[i] < 25 || frames[i] > 45 || tick < 190 || tick > 201 {
				t.Errorf("in 10 s at 20 ticks a second, a run made %d ticks and %d frames", tick, frames[i])
			}
		}
	})
}
