package runner

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

var endless = sim.Setting{Name: "length", Value: "1e12"}

func TestASecondInterruptIsNotLost(t *testing.T) {
	r := Start(toyWorkspace(t, session.AppHistory, endless))
	gate := make(chan struct{})
	results := make(chan error, 4)
	goTo := func(target sim.Position) {
		r.Do(func(w *session.Workspace) { results <- w.Session().Goto(target) })
	}
	r.Do(func(*session.Workspace) { <-gate }) // so that both interrupts come before any command starts
	goTo(sim.End)
	r.Interrupt()
	goTo(sim.End)
	goTo(sim.End)
	r.Interrupt()
	goTo(sim.Position{Tick: 50_000})
	close(gate)
	for i, want := range []error{sim.ErrInterrupted, sim.ErrInterrupted, sim.ErrInterrupted, nil} {
		if got := <-results; !errors.Is(got, want) {
			t.Errorf("command %d gave %v, want %v", i+1, got, want)
		}
	}
	check(t, r.Close())
}

func TestInputsGoAheadOfALongChangeAndTheirChangesWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := Start(toyWorkspace(t, 0))
		v := NewViewer[bool](r)
		events := make(chan string, 10)
		expect := func(want ...string) {
			t.Helper()
			time.Sleep(2 * sim.FramePeriod)
			var got []string
			for len(events) > 0 {
				got = append(got, <-events)
			}
			if !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		send := func(name string) {
			v.Send(func(*session.Workspace, Activity) Change {
				events <- "input " + name
				return func(*session.Workspace) { events <- "change " + name }
			})
		}

		send("a")
		send("b")
		expect("input a", "change a", "input b", "change b")

		r.Do(func(w *session.Workspace) {
			for w.Yield() == nil {
				time.Sleep(time.Millisecond)
			}
		})
		send("c")
		r.Do(func(*session.Workspace) { events <- "between" })
		send("d")
		expect("input c", "input d")
		r.Interrupt()
		expect("change c", "between", "change d")
		check(t, r.Close())
	})
}
