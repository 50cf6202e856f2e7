package runner

import (
	"slices"

	"github.com/synaptick/synaptick/sim/session"
)

type viewer struct {
	capture func(*session.Workspace, Activity)
}

// Viewer receives frames of type F from a runner. A frame that is not taken in time gives way to the next.
type Viewer[F any] struct {
	runner *Runner
	viewer *viewer
	frames chan F
}

// NewViewer returns a viewer that gets frames once it has made a Request.
func NewViewer[F any](r *Runner) *Viewer[F] {
	v := &Viewer[F]{r, &viewer{func(*session.Workspace, Activity) {}}, make(chan F, 1)}
	v.Look(func(*session.Workspace) { r.viewers = append(r.viewers, v.viewer) })
	return v
}

// Send queues an input. It runs in its turn or, if a long change is at work before it, at that one's next breathing point,
// where it is told that the runner is Busy. Unless it calls for a change, a frame follows it for this viewer alone.
func (v *Viewer[F]) Send(input Input) { v.runner.queue.add(job{input: input, viewer: v.viewer}) }

// Look sends an input that never calls for a change.
func (v *Viewer[F]) Look(work func(*session.Workspace)) {
	v.Send(func(w *session.Workspace, _ Activity) Change {
		work(w)
		return nil
	})
}

// Request says how frames are made from now on, and asks for one. Capture runs on the runner's goroutine.
// It only looks, and copies what it keeps, so that the frame can be drawn while the model moves on.
func (v *Viewer[F]) Request(capture func(*session.Workspace, Activity) F) {
	v.Look(func(*session.Workspace) {
		v.viewer.capture = func(w *session.Workspace, a Activity) {
			frame := capture(w, a)
			select {
			case <-v.frames:
			default:
			}
			v.frames <- frame
		}
	})
}

// Frames holds the latest frame that has not been taken.
func (v *Viewer[F]) Frames() <-chan F { return v.frames }

// Close ends the frames.
func (v *Viewer[F]) Close() {
	v.Look(func(*session.Workspace) {
		v.viewer.capture = func(*session.Workspace, Activity) {}
		v.runner.viewers = slices.DeleteFunc(v.runner.viewers, func(other *viewer) bool { return other == v.viewer })
	})
}
