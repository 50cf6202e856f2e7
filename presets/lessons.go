package presets

import (
	"embed"
	"errors"
	"sync"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
)

//go:embed lessons/*.md
var embeddedLessons embed.FS

// lessonOrder is the order in which the built-in lessons are offered.
var lessonOrder = []string{
	"tour", "rates", "tick", "bits", "drift", "wavelets",
	"neuron", "kwta", "hebb", "perception", "memory", "control", // a course on Leabra
}

// Lessons returns the built-in lessons. It panics on one that does not parse, which the tests rule out.
var Lessons = sync.OnceValue(func() []*lesson.Lesson {
	all := make([]*lesson.Lesson, len(lessonOrder))
	for i, name := range lessonOrder {
		source, missing := LessonSource(name)
		l, malformed := lesson.Parse(sim.File{Name: name + ".md", Bytes: source})
		if err := errors.Join(missing, malformed); err != nil {
			panic(err)
		}
		all[i] = l
	}
	return all
})

// LessonSource returns a built-in lesson's Markdown, by the last part of its name.
func LessonSource(name string) ([]byte, error) {
	return embeddedLessons.ReadFile("lessons/" + name + ".md")
}
