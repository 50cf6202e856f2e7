package tui_test

import (
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui"
)

// Each step must show its task without scrolling, and each answer that the app offers must tick its task off.
func TestEveryLessonCanBeDoneAt80x24(t *testing.T) {
	t.Parallel()
	for _, l := range presets.Lessons() {
		options := tui.Options{Width: 80, Height: 24, Lessons: presets.Lessons()}
		options.Start.Lesson = l
		var trials []lesson.Trial
		if err := l.Check(workspace(t, ""), func(s lesson.Report) { trials = append(trials, s.Trials...) }); err != nil {
			t.Fatal(err)
		}
		inApp(t, "", options, func(term *terminal) {
			done := 0
			for _, step := range l.Steps {
				term.shows(step.Title, "▸ ", step.Looks[0].Pane)
				term.lacks("more (shift+tab)")
				term.lacks(":answer replies") // a question has the keys
				for _, task := range step.Tasks {
					if commands := task.Solution(); commands != "" {
						term.press(":" + commands + "; pause" + enter + esc) // with more to come, a continue waits for its stop
					}
					if task.Question != nil {
						term.press(":answer " + trials[0].Right + enter)
						trials = trials[1:]
					}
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

// quiz is written with ~ for Markdown's backticks.
const quiz = `# Quiz

## Shapes

| Input | Out | Why |
| --- | --: | --- |
| ~0 1~ | 1 | one \| other |
| 1 1 | 0 | both |

9. first &amp; *foremost*
   - within
10. second

<!-- for the teacher -->

~~~scene
load samact/xor
~~~

Try: Go to tick 3.

~~~check
expect tick == 3
~~~

~~~solution
goto 3
~~~

## Questions

Ask: Which is it?

~~~answer
- [ ] This
  Look again.
- [x] That
~~~

Ask: Which tick is next?

~~~answer
= tick
~~~

~~~then
step
~~~
`

func TestMarkdownIsDrawnAndQuestionsAreAnsweredInThePane(t *testing.T) {
	l, err := lesson.Parse(sim.File{Name: "quiz.md", Bytes: []byte(strings.ReplaceAll(quiz, "~", "`"))})
	if err != nil {
		t.Fatal(err)
	}
	inApp(t, "", tui.Options{Width: 100, Height: 36, Lessons: []*lesson.Lesson{l}}, func(term *terminal) {
		term.press(":load quiz" + enter)
		term.shows("Input │ Out │ Why", "──────┼─────┼────────────", "0 1   │   1 │ one | other")
		term.shows(" 9. first & foremost", "     · within", "10. second")
		term.lacks("for the teacher")
		term.press(".")
		term.shows("Not yet: tick is 1 and must be 3: 2 too low")
		term.press("a..")
		term.shows("✓ Done", "a··")
		term.press("nj" + enter)
		term.shows("✗ Not a. Look again.")
		term.press("j" + enter)
		term.shows("✓ Right Which is it?", "You said That", "▸ Predict")
		term.press(" ")
		term.shows("waits for your prediction")
		term.press(enter + "5" + enter)
		term.shows("You said 5, and it came to 4", "tick 4", "a✓✗")
	})
}

func TestShortRepliesShareTheMessageLineAndCoverNoPane(t *testing.T) {
	inApp(t, "load samact/xor", tui.Options{Width: 80, Height: 24}, func(term *terminal) {
		term.press(":set hidden 8; restart\r")
		term.shows("hidden = 8 from the next restart; restarted with your values")
	})
}
