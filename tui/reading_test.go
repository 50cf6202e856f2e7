package tui

import (
	"regexp"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

// screenAfter returns a preset's first layout after some commands, with their reply out of the way.
func screenAfter(t *testing.T, preset, commands string, width, height int) (*board, string) {
	b := openBoard(t, presets.Catalog{}, sim.Request{Name: preset}, width, height)
	b.screenText()
	runNow(b, commands)
	b.workspace.FollowGhost(func() bool { return false })
	b.say("", news)
	return b, b.screenText()
}

func TestTheScreenSaysWhatItsFiguresAre(t *testing.T) {
	for _, c := range []struct{ preset, commands, want string }{
		{"samact/drift", "step 300 sample", `running [\d.]+% ✓ +test [\d.]+%`},
		{"samact/drift", "goto 1e9", `running 100.0% ✓ +test [\d.]+%`},
		{"samact/drift", "goto 1e9", `s6 [█-▏·]`},
		{"samact/digits", "step 3 epoch; set eta 4; step 50 sample", `╌╌ without η = 2\^-4 ─`},
		{"samact/drift", "step 300 sample", `Confusion +of the test rows`},
		{"samact/vibration", "step 1 sample", `\d+ Hz`},
		{"samact/iris", "step 1 sample", `vers.*\n.*virg`},
		{"leabra/neuron", "step 5", `activity y +╌╌ potential Vm`},
		{"leabra/neuron", "step 5", `early in 1 epoch`},
		{"leabra/stroop", "step 5", `no values yet`},
		{"samact/digits", "step 1 epoch", `first 6,000 of 14,380 samples`},
		{"samact/digits", "step 50 sample; set theta 1; set l1.W[3,7] 2; step 50 sample", `╌╌ without the change ─`},
		{"leabra/associator", "step 10 epoch", `train \d+/25 right \(fair\)`},
		{"snnfwt/haar", "step 100", `MSE \d`},
	} {
		if _, screen := screenAfter(t, c.preset, c.commands, 80, 24); !regexp.MustCompile(c.want).MatchString(screen) {
			t.Errorf("nothing like %s:\n%s", c.want, screen)
		}
	}
}

func TestTheLossIsALineGraphWhereItHasTheRoom(t *testing.T) {
	for _, preset := range []string{"samact/digits", "samact/iris", "samact/sine", "samact/anomaly"} {
		b, screen := screenAfter(t, preset, "step 2 epoch", 120, 40)
		if loss := paneText(t, b, "Loss"); !strings.Contains(loss, "╰") || !strings.Contains(loss, "test ") {
			t.Errorf("the loss is not drawn by asciigraph, over the held-out score:\n%s", screen)
		}
	}
}

func TestTheTestRowsAreAllInView(t *testing.T) {
	for preset, rows := range map[string]float64{"samact/vibration": 127, "samact/anomaly": 1349} {
		b, _ := screenAfter(t, preset, "step 3 sample", 80, 24)
		for _, x := range b.views {
			if x.view.Title == "Test rows" {
				b.focus = x
			}
		}
		screen := b.screenText()
		scores, err := b.session().Signal(sim.Ref{Name: "test_score"})
		if err != nil {
			t.Fatal(err)
		}
		last := max(scores.Axes[0].To, float64(scores.Len()-1))
		if b.focus.view.Title != "Test rows" || b.focus.caption.Note != "" || last < 0.99*(rows-1) || last >= rows {
			t.Errorf("the axis ends at row %v of %v, with the note %q:\n%s", last, rows, b.focus.caption.Note, screen)
		}
	}
}

func paneText(t *testing.T, b *board, title string) string {
	for _, x := range b.visible {
		if x.view.Title == title {
			return strings.Join(x.canvas.Lines(), "\n")
		}
	}
	t.Fatalf("no pane is called %s", title)
	return ""
}

func TestCountsHaveWholeLabels(t *testing.T) {
	b, screen := screenAfter(t, "leabra/hard", "step 10 epoch", 200, 60)
	if text := paneText(t, b, "Learning"); strings.Contains(text, ".5") || !strings.Contains(text, "3┤") {
		t.Errorf("the wrong trials are not counted in ones:\n%s", screen)
	}
}

func TestALongMessageTakesNoRowAway(t *testing.T) {
	b, _ := screenAfter(t, "samact/iris", "step 1", 120, 38)
	b.say(strings.Repeat("long ", 40), news)
	mustShow(t, b.screenText(), "╭ Confusion")
}
