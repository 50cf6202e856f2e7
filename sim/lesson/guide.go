package lesson

import (
	"errors"

	"github.com/synaptick/synaptick/sim/session"
)

// Guide offers some lessons to a workspace's commands.
type Guide struct {
	Progress *Progress
	Offered  []*Lesson
}

var _ session.Guide = Guide{}

func (g Guide) Lessons() (names []string) {
	for _, l := range g.Offered {
		names = append(names, l.ShortName())
	}
	return names
}

func (g Guide) Open(w *session.Workspace, name string) error {
	l, err := Find(g.Offered, name)
	if err != nil {
		return err
	}
	return g.Progress.Open(w, l)
}

func (g Guide) Answer(w *session.Workspace, reply string) (string, error) {
	place := g.Progress.Current(w)
	if place == nil {
		return "", errors.New("there is no question to answer outside a lesson: n goes to one")
	}
	return place.Answer(w, reply)
}

func (g Guide) Hold(w *session.Workspace) error {
	if place := g.Progress.Current(w); place != nil && place.AwaitsPrediction() {
		return errors.New("the run waits for your prediction: answer the question first")
	}
	return nil
}
