package serve

import (
	"archive/zip"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
)

// quizSource is written with ~ for Markdown's backticks.
const quizSource = `# Quiz
## Count
~~~scene
load samact/xor
step 7
~~~
Ask: What is the tick?
~~~answer
= tick
~~~
## Go
Try: Go on.
~~~check
expect tick == 33
~~~
~~~solution
goto 33
~~~
## Pick
Ask: Which?
~~~answer
- [ ] This one
- [x] That one
~~~
`

func withQuiz(config *Config) { withLesson(config, quizSource) }

func withLesson(config *Config, source string) {
	l, err := lesson.Parse(sim.File{Name: "quiz.md", Bytes: []byte(strings.ReplaceAll(source, "~", "`"))})
	if err != nil {
		panic(err)
	}
	config.Lessons = []*lesson.Lesson{l}
	config.Lesson = l
}

// asTeacher returns what a command prints.
func (c *classroom) asTeacher(command string) string {
	c.Helper()
	out, err := c.ask(c.login(TeacherName, c.Secrets.TeacherCode), command)
	if err != nil {
		c.Fatal(out, err)
	}
	return out
}

// grades returns each row up to its time.
func (c *classroom) grades() (lines []string) {
	rows, err := csv.NewReader(strings.NewReader(c.asTeacher("grades"))).ReadAll()
	if err != nil {
		c.Fatal(err)
	}
	for _, row := range rows {
		lines = append(lines, strings.Join(row[:8], ","))
	}
	return lines
}

func TestTheGradebookTellsWorkFromCopying(t *testing.T) {
	t.Parallel()
	c := openClass(t, withQuiz)
	c.student("ann", "").shows("What is the tick?").press(":answer 6\r").shows("Not right").press(":answer 7\rn:goto 33\r").shows("✓✓·")
	c.student("../bob", "").shows("What is the tick?").press("a").shows(":answer 7").press(":answer 7\r").shows("a··")
	want := []string{
		"student,lesson,step,attempts,first_answer,answer,passed,saw_solution",
		"../bob,quiz,1,1,7,7,true,true", "../bob,quiz,2,0,,,false,false", "../bob,quiz,3,0,,,false,false",
		"ann,quiz,1,2,6,7,true,false", "ann,quiz,2,1,,,true,false", "ann,quiz,3,0,,,false,false",
	}
	if got := c.grades(); !slices.Equal(got, want) {
		t.Errorf("the grades are\n%s", strings.Join(got, "\n"))
	}

	content := c.asTeacher("collect")
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, file := range archive.File {
		in, _ := file.Open()
		files[file.Name], _ = io.ReadAll(in)
	}
	w := &session.Workspace{Catalog: presets.Catalog{}}
	if err := w.Reopen(sim.File{Bytes: files["ann/lesson-quiz-step2.synaptick"]}); err != nil || w.Session().Now().At.Tick != 33 {
		t.Errorf("ann's run: %v", err)
	}
	if report := string(files["bob/report.txt"]); !strings.Contains(report, "Passed at attempt 1, and the solution was shown") {
		t.Errorf("bob's report is %q", report)
	}
	for _, word := range []string{"grades", "collect", "unlock", "code ann", "forget ann"} {
		if said, err := c.ask(c.login("cy", c.Secrets.Passcode), word); err == nil || !strings.Contains(said, "is for the teacher") {
			t.Errorf("a student's %s gave %.80s", word, said)
		}
	}
}

// toldAtTheDoor returns what a code that is refused is told.
func (c *classroom) toldAtTheDoor(name string, auth gossh.AuthMethod) (told string) {
	c.Helper()
	config := &gossh.ClientConfig{User: name, Auth: []gossh.AuthMethod{auth}, HostKeyCallback: gossh.FixedHostKey(c.Secrets.HostKey)}
	config.BannerCallback = func(message string) error {
		told += message
		return nil
	}
	if client, err := gossh.Dial("tcp", c.address, config); err == nil {
		client.Close()
		c.Errorf("%s got in", name)
	}
	return told
}

func TestAClassGoesOnWithARewrittenLesson(t *testing.T) {
	c := openClass(t, withQuiz)
	ann := c.student("ann", "").shows("What is the tick?")
	code := ann.press("c").code()
	ann.press("\x1b[C").press(":answer 7\r").shows("Right").press("n").shows("Go on.").press("...").shows("tick 10")
	c.stop()
	const before = "## First\n~~~scene\nload samact/xor\n~~~\n## Count"
	const asked = "Ask: How fast?\n~~~answer\n= eta\n~~~\nAsk: What"
	withLesson(&c.Config, strings.NewReplacer("## Count", before, "Ask: What", asked).Replace(quizSource))
	c = c.reopen()
	if got := strings.Join(c.grades()[1:3], " "); got != "ann,quiz,2,0,,,false,false ann,quiz,2,1,7,7,true,false" {
		t.Errorf("the grades are %s", got)
	}
	c.open(c.login("ann", code), "").shows("step 3 of 4", "Go on.")
}

func TestANameBelongsToWhoeverHasItsCode(t *testing.T) {
	t.Parallel()
	c := openClass(t, withQuiz)
	ann := c.student("Ann Lee", "").shows("What is the tick?").press(":answer 6\r").shows("Not right")
	code := ann.code()
	if strings.Contains(ann.text(), code) {
		t.Error("the code is on the screen, unasked")
	}
	ann.press("c").shows(code).client.Close()
	c.logs("Ann Lee has gone")
	c.student("ann.lee", "").isTold("is taken in this class")

	renewed := strings.TrimSpace(c.asTeacher("code ann lee"))
	if told := c.toldAtTheDoor("ann", typed(code)); !strings.Contains(told, "wrong, or has expired") {
		t.Errorf("an old code was told %q", told)
	}
	c.open(c.login("typo", renewed), "").shows("Welcome back, Ann Lee", "Not 6").press(":answer 7\r").shows("✓··")
	if got := c.grades(); len(got) != 4 || got[1] != "Ann Lee,quiz,1,2,6,7,true,false" {
		t.Errorf("the grades are %q", got)
	}
	c.asTeacher("forget Ann Lee")
	c.logs("has deleted your marks")
	if got := c.grades(); len(got) != 1 {
		t.Errorf("after forget, the grades are %q", got)
	}
	c.student("Ann Lee", "").shows("···")
}

func TestLockedSolutionsStayLockedAndHidden(t *testing.T) {
	t.Parallel()
	c := openClass(t, withQuiz)
	c.teacher("").press("L").shows("solutions are locked")
	c.stop()
	c = c.reopen()
	teacher := c.teacher("").shows("What is the tick?").press("a").shows(":answer 7").press(":answer 7\r").shows("You said 7")
	ann := c.student("ann", "").shows("What is the tick?").press("a").shows("has locked the solutions")
	ann.press("n").shows("Go on").press("n").shows("do its tasks first")
	ann.press("f").shows("FOLLOWING", "What is the tick?").press("F").shows("cannot be forked").press("a").shows("in your own run")
	if strings.Contains(ann.text(), "You said") {
		t.Errorf("a follower sees the teacher's answer:\n%s", ann.text())
	}
	teacher.press("L").shows("can see the solutions")
	ann.press("F").shows("Forked").press(":answer 7\r").shows("a··")
}

func TestNeitherGatheringNorFollowingShowsALockedSolution(t *testing.T) {
	t.Parallel()
	c := openClass(t, withQuiz)
	teacher := c.teacher("").shows("What is the tick?").press("L").shows("solutions are locked")
	ann := c.student("ann", "").shows("What is the tick?").press("n:goto 33\r").shows("·✓·")
	bob := c.student("bob", "").shows("What is the tick?")
	cy := c.student("cy", "").shows("What is the tick?").press("f").shows("FOLLOWING")
	teacher.press("nn").shows("Which?", "tick 33")
	cy.shows("The teacher is at step 3").press("f").shows("your own run again")
	teacher.press("G").shows("Sent there: 1. Sent to its task: 2.")
	ann.shows("Which?").press("f").shows("FOLLOWING", "tick 33")
	for _, student := range []*screen{bob, cy} {
		student.shows("The class has gone on", "step 2 of 3", "tick 7 ")
		if strings.Contains(student.raw.String(), "Which?") {
			t.Errorf("a student was shown the step:\n%s", student.text())
		}
	}
	teacher.client.Close()
	ann.shows("hidden until they connect again")
	teacher = c.teacher("").shows("Which?")
	ann.shows("FOLLOWING")
	teacher.press("LG").shows("Everyone here (3)")
	bob.shows("Which?", "tick 33")
}

func TestASolutionThatIsSeenInAnyWayIsOnTheMarks(t *testing.T) {
	t.Parallel()
	c := openClass(t, withQuiz)
	teacher := c.teacher("").shows("What is the tick?")
	c.student("ann", "").shows("What is the tick?").press("nn").shows("counts as shown").press("N:goto 33\r").shows("·a·")
	bob := c.student("bob", "xor").shows("samact/xor").press("f").shows("FOLLOWING")
	teacher.press(":answer 7\r")
	bob.shows("You said 7").press("f").shows("your own run again").press("n").shows("What is the tick?").press(":answer 7\r").shows("a··")

	teacher.press("L").shows("solutions are locked")
	cy := c.student("cy", "").shows("What is the tick?").press("f").shows("FOLLOWING")
	teacher.press("n:goto 33\r")
	cy.shows("tick 33").press("f").shows("your own run again").press(":answer 7\rn:goto 33\r").shows("✓a·")

	teacher.press("LnG").shows("Everyone here (3)")
	bob.shows("Which?")
	if got := c.grades(); !slices.Contains(got, "bob,quiz,2,0,,,false,true") {
		t.Errorf("after the teacher brought bob past a task, the grades are\n%s", strings.Join(got, "\n"))
	}
}

func TestGatheringEndsFollowingAndLeavesAWayBack(t *testing.T) {
	t.Parallel()
	c := openClass(t, func(config *Config) {
		withLesson(config, quizSource+"## Afresh\n~~~scene\nload samact/xor\n~~~\nAsk: Why?\n~~~answer\nfree\n~~~\n")
	})
	teacher := c.teacher("").shows("What is the tick?").press("Lnnn").shows("Why?")
	ann := c.student("ann", "follow").shows("FOLLOWING", "Why?")
	teacher.press("G")
	ann.shows("brought the class to step 4", "H hand").press(":answer so\r").shows("has been recorded")
	ann.press("N").shows("step 2 of 4", "Go on").press("f").shows("FOLLOWING")
}

func TestEnterBringsAQuestionIntoSight(t *testing.T) {
	t.Parallel()
	c := openClass(t, func(config *Config) {
		withLesson(config, strings.Replace(quizSource, "Ask: What", strings.Repeat("- Read on.\n", 60)+"\nAsk: What", 1))
	})
	c.student("ann", "").shows("Read on", "↓ more").press("\r").shows(":answer", "What is the tick?")
}

func TestTheRosterShowsWhoIsStuck(t *testing.T) {
	t.Parallel()
	c := openClass(t, withQuiz)
	teacher := c.teacher("").shows("class of 0").press("c")
	ann := c.student("ann", "").shows("What is").press(":answer 7\r")
	bob := c.student("bob", "").shows("What is").press(":answer 100%\r:answer 2\r:answer 3\r")
	cy := c.student("cy", "").shows("What is").press(":answer 1.0\rH").shows("hand is up")
	teacher.shows("hand up", "stuck", "step done", "hands up: 1")
	teacher.comesTo("cy above bob above ann", regexp.MustCompile(`(?s) cy .* bob .* ann `).MatchString)

	code := cy.code()
	cy.press("c").shows(code)
	teacher.press("\r").shows("WATCHING cy", "Not 1.0")
	cy.shows("TEACHER IS WATCHING").press("c").shows("stays hidden").press(":goto 21\r")
	teacher.shows("tick 21")
	if strings.Contains(teacher.raw.String(), code) {
		t.Error("a resume code reached the teacher's screen")
	}
	teacher.press("A").shows("first answers: 3", "1    2 █", "7    1 █")
	cy.shows("H hand", "q quit")
	teacher.comesTo("answers without names", func(shown string) bool {
		return strings.Contains(shown, "first answers: 3") && !strings.Contains(shown, "bob")
	})

	teacher.press("Ann").shows("Which?").press("G").shows("Everyone here (3)").press("A").shows("first answers: 0")
	for _, student := range []*screen{ann, bob, cy} {
		student.shows("brought the class to step 3", "Which?").press("jj\r")
	}
	teacher.shows("b That one     3 █")
}
