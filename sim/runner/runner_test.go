package runner

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

type toyFrame struct {
	tick    int64
	running bool
}

func watchToy(r *Runner, frames *int) *Viewer[toyFrame] {
	v := NewViewer[toyFrame](r)
	v.Request(func(w *session.Workspace, _ Activity) toyFrame {
		*frames++
		return toyFrame{w.Session().Now().At.Tick, w.Running()}
	})
	return v
}

// The clock in these tests is synctest's, which moves only when every goroutine waits.
func TestRunnerKeepsThePaceAndRestsWhilePaused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, frames := Start(toyWorkspace(t, session.AppHistory)), 0
		v := watchToy(r, &frames)
		r.Do((*session.Workspace).Continue)
		time.Sleep(3 * time.Second)
		r.Do((*session.Workspace).Pause)
		synctest.Wait()
		paused, before := <-v.Frames(), frames
		if paused.running || paused.tick < 290 || paused.tick > 302 || frames < 40 || frames > 52 {
			t.Fatalf("3 s at 100 ticks a second gave %+v in %d frames", paused, frames)
		}
		time.Sleep(time.Hour)
		synctest.Wait()
		if frames != before {
			t.Fatalf("%d frames while paused", frames-before)
		}

		r.Do(func(w *session.Workspace) { w.SetSpeed(sim.MinSpeed); w.Continue() })
		time.Sleep(9 * time.Second)
		synctest.Wait()
		if slow := <-v.Frames(); slow.tick != paused.tick+5 || frames > before+7 {
			t.Fatalf("9 s at the slowest gave %d ticks in %d frames", slow.tick-paused.tick, frames-before)
		}

		r.Do(func(w *session.Workspace) { w.SetSpeed(sim.FlatOut) })
		synctest.Wait()
		if end := <-v.Frames(); end != (toyFrame{1000, false}) {
			t.Fatalf("flat out ended with %+v", end)
		}
		check(t, r.Close())
	})
}

func TestInterruptEndsALongCommand(t *testing.T) {
	r := Start(toyWorkspace(t, session.AppHistory, sim.Setting{Name: "length", Value: "1e12"}))
	result := make(chan error, 2)
	r.Do(func(w *session.Workspace) { result <- w.Session().Goto(sim.End) })
	r.Interrupt()
	r.Do(func(w *session.Workspace) { result <- w.Session().Goto(sim.Position{Tick: 5000}) })
	if first, second := <-result, <-result; !errors.Is(first, sim.ErrInterrupted) || second != nil {
		t.Fatalf("got %v, then %v", first, second)
	}
	check(t, r.Close())
}

func TestPanicEndsOnlyTheRunner(t *testing.T) {
	r := Start(toyWorkspace(t, 0))
	r.Do(func(*session.Workspace) { panic("broken") })
	<-r.Done()
	if err := r.Close(); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Fatalf("Close gave %v", err)
	}
}
