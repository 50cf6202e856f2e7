package tui_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
)

// inSlowApp is inApp with a run whose every chunk takes time, so that the bubble's clock moves during a long command.
func inSlowApp(t *testing.T, script string, test func(*terminal)) {
	synctest.Test(t, func(t *testing.T) {
		parsed, err := command.Parse("", script)
		if err != nil {
			t.Fatal(err)
		}
		runner := start(t, "")
		runner.Do(func(w *session.Workspace) {
			yield := w.Yield
			w.Yield = func() error {
				time.Sleep(20 * time.Millisecond)
				return yield()
			}
		})
		test(connect(t, runner, tui.Options{Width: 80, Height: 24, Script: parsed}))
	})
}

// work starts a command that breathes and moves nothing, until it is interrupted or the returned function is called.
func (term *terminal) work() (finish func()) {
	finished := make(chan struct{})
	term.runner.Do(func(w *session.Workspace) {
		for w.Yield() == nil {
			select {
			case <-finished:
				return
			case <-time.After(time.Millisecond):
			}
		}
	})
	term.wait(2 * sim.FramePeriod)
	term.shows("WORKING")
	return func() {
		close(finished)
		term.wait(2 * sim.FramePeriod)
	}
}

func TestTheScreenAnswersDuringALongCommand(t *testing.T) {
	inApp(t, "goto 7", tui.Options{}, func(term *terminal) {
		term.work()
		term.press("?")
		term.shows("Keys for the run", "working: space stops it")
		term.press(esc)
		term.lacks("Keys for the run")
		term.press("?" + esc) // at once: it must close the help, and not stop the command
		term.shows("WORKING", "space or esc stops it")

		term.resize(60, 20)
		term.press("\t")
		term.shows("Loss", "q quit")
		term.lacks("Models")

		term.press(":pri\t")
		term.shows(":print")
		term.press("tick + 1000" + enter)
		term.shows("1007", "WORKING")
		term.press(esc)
		term.shows("PAUSED")
	})
}

func TestChangesWaitTheirTurnInOrder(t *testing.T) {
	inApp(t, "", tui.Options{}, func(term *terminal) {
		finish := term.work()
		term.press(":goto 40" + enter + ".." + toRegisters + down + "T" + down + ":print tick + 1000" + enter)
		term.shows("tick 0 ", "5 more waiting")
		finish()
		term.shows("PAUSED", "tick 42 ", "1042")
		if term.reply("print l1.theta[1] > l1.theta[2]") != term.reply("print 1 > 0") {
			term.Error("T did not move the θ that was under the cursor when it was pressed")
		}
	})
}

func TestOneStopEndsEveryCommandBeforeIt(t *testing.T) {
	for _, stop := range []func(*terminal){
		func(term *terminal) { term.press(" ") },
		func(term *terminal) { term.press(esc) },
		func(term *terminal) { term.click("space stop") },
	} {
		inApp(t, "", tui.Options{}, func(term *terminal) {
			term.work()
			term.press(":goto 1e12" + enter + ":continue" + enter)
			stop(term)
			term.wait(sim.FramePeriod)
			term.shows("PAUSED", "epoch 1/")
		})
	}
}

func TestAScriptShowsWhileItRunsAndCanBeStopped(t *testing.T) {
	inSlowApp(t, "continue; pin late", func(term *terminal) {
		term.wait(sim.FramePeriod)
		term.shows("WORKING")
		term.press(" ")
		term.wait(time.Second)
		term.shows("PAUSED", sim.ErrInterrupted.Error())
		term.lacks("late")
	})
}

func TestAScriptEndsWithItsLastReplyOrItsError(t *testing.T) {
	for script, want := range map[string]string{
		"break tick == 300; continue":           "hit 1",
		"goto 300":                              "Press space to run",
		"goto 300; print tick + 1000":           "1300",
		"goto 300; print nonsense; step 9; pin": "nonsense",
	} {
		inSlowApp(t, script, func(term *terminal) {
			term.wait(5 * time.Second)
			term.shows("PAUSED", want)
			if tick := term.reply("print tick"); !strings.Contains(tick, "300") {
				term.Errorf("%s ended at %s", script, tick)
			}
		})
	}
}
