package runner

import (
	"testing"
	"testing/synctest"
	"time"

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
