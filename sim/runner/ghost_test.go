package runner

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
	"github.com/synaptick/synaptick/sim/session"
)

func TestTheGhostIsLevelInEveryFrameAndThenRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := Start(toyWorkspace(t, session.AppHistory))
		var level, lagging int
		NewViewer[bool](r).Request(func(w *session.Workspace, _ Activity) bool {
			if ghost, haunted := w.ReadOnly().Ghost(); ghost.Level {
				level++
			} else if haunted {
				lagging++
			}
			return true
		})
		synctest.Wait()
		r.Do(func(w *session.Workspace) {
			_, err := w.Session().Set("eta", "2")
			check(t, err)
			w.Continue()
		})
		time.Sleep(2 * time.Second)
		r.Do(func(w *session.Workspace) {
			w.Pause()
			check(t, w.Session().Back(50, 1))
		})
		synctest.Wait()
		before := level
		time.Sleep(time.Hour)
		check(t, r.Close())
		if before < 25 || lagging > 0 || level != before {
			t.Fatalf("level in %d frames, lagging in %d, and %d frames while paused", before, lagging, level-before)
		}
	})
}

// slowToy takes some of synctest's time over each tick. Its ticks are counted apart from those of its ghost, which has the first η.
type slowToy struct {
	*toy.Model
	*workload
}

type workload struct {
	toy.Catalog
	tick        time.Duration
	real, ghost atomic.Int64
}

func (l *workload) Load(r sim.Request, files sim.Files) (*sim.Setup, error) {
	setup, err := l.Catalog.Load(r, files)
	if err != nil {
		return nil, err
	}
	setup.Family.New = func(setup *sim.Setup) (sim.Model, error) {
		m, err := toy.Family.New(setup)
		if err != nil {
			return nil, err
		}
		return slowToy{m.(*toy.Model), l}, nil
	}
	return setup, nil
}

func (m slowToy) Clone() sim.Model { return slowToy{m.Model.Clone().(*toy.Model), m.workload} }

func (m slowToy) Advance(limit sim.Position, until sim.Level) {
	from := m.Position().Tick
	m.Model.Advance(limit, until)
	ticks := m.Position().Tick - from
	if m.Eta == 1 {
		m.ghost.Add(ticks)
	} else {
		m.real.Add(ticks)
	}
	time.Sleep(time.Duration(ticks) * m.tick)
}

func TestTheGhostGivesWayWhenTheCPUIsShort(t *testing.T) {
	const seconds = 10
	for _, c := range []struct {
		name                             string
		speed                            float64
		leastReal, leastGhost, mostGhost int64 // ticks in a second, which has room for 1000
	}{
		{"room for both", 300, 295, 290, 300},
		{"room for a little of the ghost", 800, 785, 50, 215},
		{"no room for the run", 5000, 990, 0, 5},
		{"flat out", sim.FlatOut, 990, 0, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				load := &workload{tick: time.Millisecond}
				w := &session.Workspace{Catalog: load, Files: sim.NoFiles{}, History: session.AppHistory}
				check(t, w.Load(sim.Request{Name: "toy/a", Settings: []sim.Setting{{Name: "length", Value: "1000000"}}}))
				r := Start(w)
				var level atomic.Bool
				NewViewer[bool](r).Request(func(w *session.Workspace, _ Activity) bool {
					ghost, _ := w.ReadOnly().Ghost()
					level.Store(ghost.Level)
					return true
				})
				synctest.Wait()
				r.Do(func(w *session.Workspace) {
					_, err := w.Session().Set("eta", "2")
					check(t, err)
					w.SetSpeed(c.speed)
					w.Continue()
				})
				time.Sleep(seconds * time.Second)
				real, ghost := load.real.Load()/seconds, load.ghost.Load()/seconds
				if real < c.leastReal || ghost < c.leastGhost || ghost > c.mostGhost {
					t.Errorf("in a second the run had %d ticks, and the ghost %d", real, ghost)
				}

				r.Do((*session.Workspace).Pause)
				time.Sleep(time.Second)
				pressed, answered := time.Now(), make(chan time.Time)
				r.Do(func(*session.Workspace) { answered <- time.Now() })
				if wait := (<-answered).Sub(pressed); wait > sim.FramePeriod/4 {
					t.Errorf("a key waited %v for the ghost", wait)
				}
				time.Sleep(2 * seconds * time.Second)
				check(t, r.Close())
				if !level.Load() {
					t.Error("the ghost has not caught up in the pause")
				}
			})
		})
	}
}
