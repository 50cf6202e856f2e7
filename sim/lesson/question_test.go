package lesson_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
)

const quiz = `# Quiz

## Value
~~~scene
load samact/xor
step 1438
~~~
Look: Loss
Select: l1.U[0]
Ask: What is the tick?
~~~answer
= tick
~~~
Ask: And a share of it?
~~~answer
= tick / 5752 ± 2%
~~~

## Choice
Ask: Which are even?
~~~answer
- [x] 2
- [ ] 3
  > Halve it.
- [x] > 3 and < 5
~~~
Ask: Why?
~~~answer
free
~~~

## Prediction
Ask: Where will it be after ten more?
~~~answer
= tick
~~~
~~~then
step 10
~~~

## Goal
Try: Get there.
~~~check
expect tick == 1500 && 0.6 < tick / 2500
~~~
~~~solution
goto 1500
~~~
`

// student has a lesson open, and keeps each sheet that is stored.
type student struct {
	*testing.T
	w        *session.Workspace
	progress lesson.Progress
	stored   lesson.Sheet
	diskFull bool
	locked   bool
}

func takeQuiz(t *testing.T, step int) *student { return take(t, quiz, step) }

func take(t *testing.T, source string, step int) *student {
	l, err := parse(source)
	if err != nil {
		t.Fatal(err)
	}
	s := &student{T: t, w: workspace()}
	s.progress.Locked = func() bool { return s.locked }
	s.progress.Keep = func(sheet lesson.Sheet) error {
		if s.diskFull {
			return errors.New("the disk is full")
		}
		s.stored = sheet
		return nil
	}
	s.w.Guide = lesson.Guide{Progress: &s.progress, Offered: []*lesson.Lesson{l}}
	if err := s.progress.OpenAt(s.w, l, step); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *student) place() *lesson.Place { return s.progress.Current(s.w) }

// types runs a line, whose reply or error must hold some words.
func (s *student) types(line, want string) {
	s.Helper()
	replies, err := command.Exec(s.w, line)
	if said := fmt.Sprint(replies, err); !strings.Contains(said, want) {
		s.Errorf("%s gave %s, not %q", line, said, want)
	}
}

func TestAValueIsWorkedOutOnTheStudentsOwnRun(t *testing.T) {
	s := takeQuiz(t, 0)
	s.types("answer tick", "answer with a number")
	s.types("step; answer 1438", "Not right")
	s.types("back; answer 1,438", "Right")
	if m := s.stored.Marks[0]; m.Attempts != 2 || m.First != "1438" || m.Answer != "1,438" || !m.Passed || m.SawSolution {
		t.Errorf("stored %+v", m)
	}
	for reply, want := range map[string]string{
		"0.25": "Right", "25%": "Right", "25 %": "Right", "1/4": "Right", "2^-2": "Right", "0,25": "Right",
		"０.２５": "Right", "0.255": "Right",
		"0.256": "Not right", "25": "Not right", "-2^-2": "Not right", "NaN": "cannot read", "1/0": "cannot read",
	} {
		s := takeQuiz(t, 0)
		s.types("answer 1438", "Right")
		s.types("answer "+reply, want)
	}
}

func TestAScoreThatIsShownAsAPercentageMayBeTypedWithoutItsSign(t *testing.T) {
	const source = "# Q\n## A\n~~~scene\nload samact/xor --set hidden=none\n~~~\n" +
		"Ask: Well?\n~~~answer\n= test_accuracy\n~~~\n~~~then\nstep\n~~~\n"
	s := take(t, source, 0)
	s.types("print test_accuracy", "0.5")
	s.types("answer 50", "Right")
	if outcome := s.stored.Marks[0].Outcome; outcome != "50%" {
		t.Errorf("the outcome is %q", outcome)
	}
	take(t, source, 0).types("answer 0.5", "Right")
	take(t, source, 0).types("answer 5", "otherwise")
	take(t, strings.Replace(source, "test_accuracy", "tick / 2", 1), 0).types("answer 50", "otherwise")
}

func TestAWordMayBeWrittenAsASentence(t *testing.T) {
	source := strings.Replace(quiz, "= tick\n", "= status\n", 1)
	take(t, source, 0).types("answer Paused.", "Right: Paused")
	take(t, source, 0).types("answer finished.", "Not right: finished. Try")
}

func TestChoicesAndFreeAnswers(t *testing.T) {
	s := takeQuiz(t, 1)
	s.types("answer z", "letters from a to c")
	s.types("answer 3", "Not right: b")
	s.types("answer a", "Not right")
	s.types("answer C, A", "Right: a c")
	s.types("answer it's two; or #4", "recorded")
	s.types("answer they halve", "recorded")
	if m := s.stored.Marks[3]; m.First != "it's two; or #4" || m.Answer != "they halve" || s.stored.Marks[2].Attempts != 3 {
		t.Errorf("stored %+v", s.stored.Marks)
	}
	choices := s.place().Step().Tasks[0].Question.Choices
	if lesson.Gist(choices[1].Feedback) != "Halve it." || lesson.Gist(choices[2].Text) != "> 3 and < 5" {
		t.Errorf("the choices are %+v", choices)
	}
}

func TestTheRunWaitsForAPredictionWhichIsMadeOnce(t *testing.T) {
	s := takeQuiz(t, 2)
	for _, line := range []string{"step", "continue", "toggle", "goto 5000", "set eta 3", "restart"} {
		s.types(line, "waits for your prediction")
	}
	s.types("answer soon", "cannot read")
	s.types("print tick", "1438")
	s.types("answer 1440", "turned out otherwise")
	s.types("print tick", "1448")
	s.types("answer 1448", "no question is waiting")
	if m := s.stored.Marks[4]; !m.Done || m.Passed || m.Outcome != "1448" || m.Attempts != 1 {
		t.Errorf("stored %+v", m)
	}
}

func TestAFailedTaskSaysWhatIsOff(t *testing.T) {
	s := takeQuiz(t, 3)
	shortfallAt := func(tick string) string {
		s.types("goto "+tick, "")
		if ticked, err := s.place().Check(s.w); ticked || err != nil {
			t.Fatal(ticked, err)
		}
		return s.place().Shortfall()
	}
	for _, c := range [][2]string{
		{"1448", ""},
		{"1499", "tick is 1499 and must be 1500: 1 too low; tick / 2500 is 0.5996 and must be above 0.6: 0.0004 too low"},
		{"1500", "tick / 2500 is 0.6 and must be above 0.6, not equal to it"},
	} {
		if got := shortfallAt(c[0]); got != c[1] {
			t.Errorf("at tick %s: %q", c[0], got)
		}
	}
	s.locked = true
	if got := shortfallAt("1501"); got != "tick is 1501" {
		t.Errorf("with the solutions locked: %q", got)
	}
	shortfallAt("1e9")
	shortfallAt("1e9")
	if n := s.stored.Marks[5].Attempts; n != 1 {
		t.Errorf("one finished run made %d attempts", n)
	}
}

func TestNothingIsShownThatWasNotStored(t *testing.T) {
	s := takeQuiz(t, 0)
	s.diskFull = true
	s.types("answer 1438", "could not be recorded")
	if _, err := s.place().Reveal(s.w); err == nil || s.place().Sheet().HasWork() {
		t.Fatalf("%v, with %+v", err, s.place().Sheet())
	}
	s.diskFull = false
	if line, _ := s.place().Reveal(s.w); line != "answer 1438" || !s.stored.Marks[0].SawSolution {
		t.Fatalf("%q, with %+v", line, s.stored)
	}
}

func TestALockedSolutionCannotBeSeenOrSkippedTo(t *testing.T) {
	s := takeQuiz(t, 2)
	s.locked = true
	_, shown := s.place().Reveal(s.w)
	if skipped := s.place().Go(s.w, 3); !errors.Is(shown, lesson.ErrLocked) || !errors.Is(skipped, lesson.ErrLocked) {
		t.Fatal(shown, skipped)
	}
	s.types("answer 0", "otherwise")
	if err := s.place().Go(s.w, 3); err != nil {
		t.Fatal(err)
	}
}

func (s *student) sawSolutions() (tasks []int) {
	for i, mark := range s.stored.Marks {
		if mark.SawSolution {
			tasks = append(tasks, i)
		}
	}
	return tasks
}

func TestSkippingToAStepThatStartsFromASolutionShowsIt(t *testing.T) {
	s := takeQuiz(t, 2)
	if saw := s.sawSolutions(); saw != nil || s.place().SkippedTo() {
		t.Errorf("skipping questions that leave the run alone showed %v", saw)
	}
	s.diskFull = true
	if err := s.place().Go(s.w, 3); err == nil || s.place().N() != 2 {
		t.Fatalf("with a full disk, skipping gave %v", err)
	}
	s.diskFull = false
	if err := s.place().Go(s.w, 3); err != nil || fmt.Sprint(s.sawSolutions()) != "[4]" || !s.place().SkippedTo() {
		t.Errorf("skipping the prediction showed %v, with %v", s.sawSolutions(), err)
	}
	if saw := takeQuiz(t, 3).sawSolutions(); fmt.Sprint(saw) != "[4]" {
		t.Errorf("opening the lesson past the prediction showed %v", saw)
	}

	s = takeQuiz(t, 2)
	s.types("answer 1448", "Right")
	if err := s.place().Go(s.w, 3); err != nil || s.sawSolutions() != nil {
		t.Errorf("going on after the prediction showed %v, with %v", s.sawSolutions(), err)
	}
}

func TestARehearsedTaskIsOnShowOnlyWhileTheRunShowsIt(t *testing.T) {
	teacher := take(t, sample, 0)
	onShow := func(want int) {
		t.Helper()
		if tasks := teacher.place().OnShow(teacher.w.Session(), true, false); len(tasks) != want {
			t.Errorf("at tick %v these are on show: %v", teacher.w.Session().Now().At, tasks)
		}
	}
	onShow(0)
	teacher.types("goto 10", "")
	if ticked, err := teacher.place().Check(teacher.w); !ticked || teacher.place().Go(teacher.w, 0) != nil {
		t.Fatal(err)
	}
	onShow(0)
	teacher.types("goto 10", "")
	onShow(1)
}

func TestMarksFollowTheirTasksWhenALessonIsRewritten(t *testing.T) {
	s := takeQuiz(t, 1)
	s.types("answer a c", "Right")
	longer, _ := parse(strings.Replace(quiz, "## Choice", "## New\nAsk: Well?\n~~~answer\n- [x] a\n- [ ] b\n~~~\n## Choice", 1))
	if marks := longer.Fit(s.stored).Marks; marks[2].Done || !marks[3].Passed || marks[3].Step != 2 {
		t.Errorf("after a step was added: %+v", marks)
	}
	renamed, _ := parse(strings.Replace(quiz, "## Choice", "## Other", 1))
	if sheet := renamed.Fit(s.stored); sheet.Passed() != 0 || sheet.Over(s.stored).Passed() != 1 {
		t.Errorf("the work on a step that has gone was lost, or given to another: %+v", sheet)
	}
}

func TestMarksStayWithTheirQuestionsWithinAStep(t *testing.T) {
	ask := func(words, value string) string { return "Ask: " + words + "\n~~~answer\n= " + value + "\n~~~\n" }
	const step = "## One\n~~~scene\nload samact/xor\n~~~\n"
	write := func(steps string) *lesson.Lesson {
		l, err := parse("# Quiz\n" + steps)
		if err != nil {
			t.Fatal(err)
		}
		return l
	}
	when, rate := ask("When?", "tick"), ask("How fast?", "eta")
	stored := write(step + when).Blank()
	stored.Marks[0].Attempts = 1
	stored.Marks[0].Answer = "7"
	for _, c := range []struct{ change, steps, want string }{
		{"one before it", step + rate + when, `step 0, 2 tasks: ["" "7"]`},
		{"a rewording, and one before it", step + rate + ask("At which tick?", "tick"), `step 0, 2 tasks: ["" "7"]`},
		{"a corrected answer", step + ask("When?", "tick + 1"), `step 0, 1 tasks: ["7"]`},
		{"a second of the same value", step + ask("And before?", "tick") + when, `step 0, 2 tasks: ["" "7"]`},
		{"another in its place", step + rate, `step 0, 1 tasks: ["" "7"]`},
		{"a step before it", strings.Replace(step, "One", "Nought", 1) + step + when, `step 1, 1 tasks: ["7"]`},
	} {
		sheet := write(c.steps).Fit(stored)
		kept := sheet.Over(sheet.Over(stored))
		var answers []string
		for i, mark := range kept.Marks {
			answers = append(answers, mark.Answer)
			if kept.Find(mark.TaskID) != i {
				t.Errorf("after %s, two marks share an ID: %+v", c.change, kept.Marks)
			}
		}
		if got := fmt.Sprintf("step %d, %d tasks: %q", sheet.Step, len(sheet.Marks), answers); got != c.want {
			t.Errorf("after %s: %s, not %s", c.change, got, c.want)
		}
	}
}

func TestCheckTriesEachQuestion(t *testing.T) {
	sound := strings.Replace(quiz, "0.6 <", "0.5 <", 1)
	l, _ := parse(sound)
	var trials []lesson.Trial
	err := l.Check(workspace(), func(s lesson.Report) { trials = append(trials, s.Trials...) })
	if got := fmt.Sprint(trials); err != nil || got != "[{1438 4314} {0.25 2.25} {a c b} {any words } {1448 4344}]" {
		t.Errorf("%s, %v", got, err)
	}
	for _, c := range []struct{ old, new, want string }{
		{"= tick\n", "= tick / 7\n", "mine.md:10: the right answer, 205.42857, is not taken"},
		{"± 2%", "± 5", "mine.md:14: the answer is 0.25, and the wrong one 2.25 is taken too"},
		{"± 2%", "± two", "mine.md:15: cannot read the tolerance"},
		{"= tick\n", "= tock\n", `unknown parameter or signal "tock"`},
		{"= tick\n", "= l1.U\n", "values: name one element"},
		{"= tick\n", "= 0 / 0\n", "has no value"},
		{"= tick\n", "1438\n", "mine.md:11: an answer block holds"},
		{"- [ ] 3", "- 3", "needs a box"},
		{"- [ ] 3", "- [ ] 2", "the same as an earlier one"},
		{"- [x] 2\n- [ ] 3\n  > Halve it.\n- [x]", "- [ ] 2\n- [ ]", "tick the right ones"},
		{"~~~answer\nfree\n~~~", "", "mine.md:27: this question needs"},
		{"~~~answer\nfree", "~~~anwser\nfree", "did you mean ```answer?"},
		{"Ask: Where", "Where", "belongs to a question"},
	} {
		l, err := parse(strings.Replace(sound, c.old, c.new, 1))
		if err == nil {
			err = l.Check(workspace(), ignore)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q gave %v, not %q", c.new, c.old, err, c.want)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{"1,438", "25 %", "-2^-2", "1/0", "０.２５", "C, A", "(a) and 3", "\x1b[2J", "1e999^1e999/2^"} {
		f.Add(seed)
	}
	l, _ := parse(quiz)
	f.Fuzz(func(t *testing.T, reply string) {
		for step := range 2 {
			w, progress := workspace(), lesson.Progress{}
			if err := progress.OpenAt(w, l, step); err != nil {
				t.Fatal(err)
			}
			said, err := progress.Current(w).Answer(w, reply)
			mark := progress.Current(w).Marks()[0]
			if (err == nil) != (mark.Attempts == 1) || strings.ContainsAny(fmt.Sprint(said, err, mark.Answer), "\x1b\n") {
				t.Fatalf("%q gave %q and %v, and the mark %+v", reply, said, err, mark)
			}
		}
	})
}
