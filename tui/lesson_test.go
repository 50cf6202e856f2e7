package tui_test

import (
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/tui"
)

// Each step must show its task without scrolling, and each answer that the app offers must tick its task off.
func TestEveryLessonCanBeDoneAt80x24(t *testing.T) {
	for _, l := range presets.Lessons() {
		options := tui.Options{Width: 80, Height: 24, Lessons: presets.Lessons()}
		options.Start.Lesson = l
		inApp(t, "", options, func(term *terminal) {
			done := 0
			for _, step := range l.Steps {
				term.shows(step.Title, "▸ Try", step.Looks[0].Pane)
				term.lacks("more (shift+tab)")
				for _, task := range step.Tasks {
					term.press(":" + task.Solution() + "; pause" + enter + esc) // with more to come, a continue waits for its stop
					done++
					term.shows("  " + strings.Repeat("✓", done))
				}
				term.press("n")
			}
			term.shows("That was the last step")
		})
	}
}

func TestLessonsAreOfferedAndCanBeLeft(t *testing.T) {
	inApp(t, "goto 50", tui.Options{Lessons: presets.Lessons()}, func(term *terminal) {
		term.shows("n for a guided tour", "▸ Lessons")
		term.press("n")
		term.shows("Run it", "step 1 of 6")
		term.press("nna")
		term.shows("Turn time back", "One way :level sample; back 5")
		term.press("N")
		term.shows("Speed it up")
		term.press(":load digits" + enter + esc)
		term.shows("tick 50")
		term.lacks("Speed it up")
		term.click("Lessons")
		term.click("wavelets")
		term.shows("Brightness becomes a rate")
		term.click("tour")
		term.shows("Speed it up")
	})
}
