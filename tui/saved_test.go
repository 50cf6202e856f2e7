package tui_test

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/pane"
)

const deleteKey = "\x1b[3~"

func TestSavedRunsAreListedAfreshAndRemovedOnlyWhenConfirmed(t *testing.T) {
	labels := []string{"first run"}
	saved := func() (runs []pane.SavedRun) {
		for _, label := range labels {
			remove := func() error {
				labels = slices.DeleteFunc(labels, func(other string) bool { return other == label })
				return nil
			}
			runs = append(runs, pane.SavedRun{Label: label, Remove: remove})
		}
		return runs
	}
	inApp(t, "", tui.Options{Saved: saved}, func(term *terminal) {
		term.shows("to resume first run")
		labels = []string{"replaced run", "first run"}
		term.press("R" + deleteKey)
		term.shows("replaced run", "delete again")
		term.press("\x1b[B" + deleteKey)
		if len(labels) != 2 {
			t.Fatalf("one press on each run left %q", labels)
		}
		term.press(deleteKey)
		if !slices.Equal(labels, []string{"replaced run"}) {
			t.Fatalf("the runs are %q", labels)
		}
		term.lacks("│ first run")
	})
}

func TestARunThatCannotBeSavedSaysSoWhileItRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := workspace(t, "")
		w.Keeper = session.NewKeeper(func(*session.Copy) error { return errors.New("the disk is full") })
		runner := startOn(t, w)
		runner.KeepAsItGoes()
		term := connect(t, runner, tui.Options{})
		term.press(".")
		term.wait(2 * session.KeepPeriod)
		term.press(".")
		term.shows("could not be saved: the disk is full")
	})
}
