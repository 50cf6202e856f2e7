package runner

import (
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func TestAChangeIsKeptWithinThePeriodWhateverTheRunnerDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var saves, tick atomic.Int64
		var full atomic.Bool
		w := toyWorkspace(t, 0, sim.Setting{Name: "length", Value: "1e9"})
		w.Keeper = session.NewKeeper(func(run *session.Copy) error {
			if full.Load() {
				return errors.New("the disk is full")
			}
			saves.Add(1)
			tick.Store(run.Tick)
			return run.Save(io.Discard)
		})
		r := Start(w)
		r.KeepAsItGoes()
		after := func(work func(*session.Workspace), wait time.Duration) {
			r.Do(work)
			time.Sleep(wait)
			synctest.Wait()
		}

		after(func(w *session.Workspace) { _ = w.Session().Goto(sim.Position{Tick: 7}) }, time.Hour)
		if saves.Load() != 1 || tick.Load() != 7 {
			t.Fatalf("a paused run was saved %d times in an hour, last at tick %d", saves.Load(), tick.Load())
		}
		after((*session.Workspace).Continue, time.Minute) // at 100 ticks a second
		if saves.Load() > 17 || tick.Load() < 5500 {
			t.Fatalf("a minute's run was saved %d times, last at tick %d", saves.Load(), tick.Load())
		}
		full.Store(true)
		after((*session.Workspace).Pause, time.Minute)
		check(t, r.Close())
		if err := w.Keeper.Err(); err == nil || !strings.Contains(err.Error(), "toy/a could not be saved: the disk is full") {
			t.Fatalf("a failure was reported as %v", err)
		}
		full.Store(false)
		if err := w.Keeper.Flush(); err != nil || tick.Load() != w.Session().Now().At.Tick {
			t.Fatalf("the last try saved tick %d: %v", tick.Load(), err)
		}
	})
}
