package command

import (
	"errors"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim/session"
)

var errNoGuide = errors.New("lessons need the app: start it with synaptick lesson NAME")

func openLesson(c call) (string, error) {
	switch {
	case c.Guide == nil:
		return "", errNoGuide
	case len(c.args) == 0:
		return "the lessons are " + strings.Join(c.Guide.Lessons(), ", "), nil
	}
	return "", c.Guide.Open(c.Workspace, strings.Join(c.args, " "))
}

func answer(c call) (string, error) {
	switch {
	case c.Guide == nil:
		return "", errNoGuide
	case c.rest == "":
		return "", errUsage
	}
	return c.Guide.Answer(c.Workspace, c.rest)
}

func lessonNames(w *session.Workspace, before []string) []string {
	if w.Guide == nil {
		return nil
	}
	return first(w.Guide.Lessons()...)(w, before)
}

// namesLesson reports whether the only argument is the name of a lesson.
func (c call) namesLesson() bool {
	return len(c.args) == 1 && slices.ContainsFunc(lessonNames(c.Workspace, nil), func(name string) bool {
		return strings.EqualFold(strings.TrimPrefix(c.args[0], "lesson/"), name)
	})
}

// held returns why a lesson does not allow the command yet, or nil.
func (c call) held() error {
	moves := c.command.Group == moving && c.command.Name != "pause"
	if c.Guide == nil || !moves && c.command.Group != changing {
		return nil
	}
	return c.Guide.Hold(c.Workspace)
}
