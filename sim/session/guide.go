package session

// Guide is the lessons' part in a workspace's commands.
type Guide interface {
	// Lessons returns the names that Open takes.
	Lessons() []string
	// Open goes to a lesson, where it was left.
	Open(w *Workspace, name string) error
	// Answer takes a reply to the question in hand, and returns the verdict.
	Answer(w *Workspace, reply string) (string, error)
	// Hold returns why the run may not move or change just now, or nil.
	Hold(w *Workspace) error
}
