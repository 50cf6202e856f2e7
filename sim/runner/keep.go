package runner

import (
	"time"

	"github.com/synaptick/synaptick/sim/session"
)

// KeepAsItGoes gives the workspace's Keeper each run as it changes. It watches as a viewer does, so it follows
// every job, a running model and a long command, and has a timer only while a change is waiting for its turn.
func (r *Runner) KeepAsItGoes() {
	viewer := NewViewer[struct{}](r)
	var alarm *time.Timer
	viewer.Request(func(w *session.Workspace, _ Activity) struct{} {
		if alarm != nil {
			alarm.Stop()
		}
		if wait := w.KeepWhenDue(); wait > 0 {
			alarm = time.AfterFunc(wait, func() { viewer.Look(func(*session.Workspace) {}) })
		}
		return struct{}{}
	})
}
