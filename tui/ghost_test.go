package tui_test

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/synaptick/synaptick/tui"
)

var small = tui.Options{Width: 80, Height: 24}

func TestATweakShowsItsEffectWithinFiveSeconds(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ scene, keys, legend, sentence string }{
		{"load samact/digits; goto 20000", "EEE", "without η = 2^-5",
			`η = 2\^-5 lost [\d.]+ points: test [\d.]+%, against [\d.]+% without it`},
		{"load dynsyn/identify; goto 5", "EE", "without η = 1.2",
			`η = 1.2 (helped|hurt): off by [\d.]+%, against [\d.]+% without it`},
		{"load leabra/associator; goto 5000", "EEE", "without η = 0.08",
			`η = 0.08 hurt: train \d+/25 right, against \d+/25 right without it`},
		{"load snnfwt/haar --set size=32; goto 400", "TTT", "without θ = 4 mV",
			`θ = 4 mV hurt: PSNR [\d.]+ dB, against [\d.]+ dB without it`},
	} {
		t.Run(c.scene, func(t *testing.T) {
			inApp(t, c.scene, small, func(term *terminal) {
				term.press(c.keys)
				term.press(" ")
				term.wait(4 * time.Second)
				term.shows(c.legend)
				if !regexp.MustCompile(c.sentence).MatchString(term.text()) {
					term.Fatalf("no sentence like %s:\n%s", c.sentence, term.text())
				}
				term.press(" ")
				if sentence := regexp.MustCompile(c.sentence).FindString(term.text()); !strings.Contains(term.reply("effect"), sentence) {
					term.Errorf("the screen says %q, and effect %q", sentence, term.reply("effect"))
				}
				sent := len(term.output())
				term.wait(time.Minute)
				if len(term.output()) > sent {
					term.Error("a paused run with a ghost sends bytes")
				}
				term.press(":ghost off" + enter)
				term.lacks(c.legend)
			})
		})
	}
}

func TestAPicturesChangeShowsBesideIt(t *testing.T) {
	inApp(t, "load snnfwt/haar --set size=32; goto 200; set theta 4; goto 500", small, func(term *terminal) {
		term.shows("change ±", "cA mean", "cH horiz", "cV vert", "cD diag")
	})
}

func TestTheScoreAgreesWithTheConfusionMatrixInEveryFrame(t *testing.T) {
	headline := regexp.MustCompile(`test ([\d.]+)%`)
	inApp(t, "load samact/iris; speed 2000", tui.Options{Width: 160, Height: 50}, func(term *terminal) {
		term.press(" ")
		scores := map[string]bool{}
		for range 60 {
			term.wait(time.Second / 13)
			right := 0.0
			matrix := strings.Split(term.region("Confusion", 70, 14), "\n")
			row := 0
			for _, line := range matrix {
				if cells := strings.Fields(strings.Split(line, "│")[0]); len(cells) == 4 {
					count, _ := strconv.ParseFloat(cells[row+1], 64) // a dot is 0
					right, row = right+count, row+1
				}
			}
			shown := headline.FindStringSubmatch(term.text())[1]
			if score, _ := strconv.ParseFloat(shown, 64); math.Abs(score-100*right/30) > 0.06 {
				term.Fatalf("%s%% stands beside %v of 30:\n%s", shown, right, term.text())
			}
			scores[shown] = true
		}
		if len(scores) < 3 {
			term.Fatalf("the score hardly moved: %v", scores)
		}
	})
}

func TestTheVerdictHasAMark(t *testing.T) {
	for scene, want := range map[string]string{
		"load leabra/associator; step 1 epoch": "0/25 right ✗",
		"load samact/xor; goto 1e9":            "test 100.0% ✓",
		"load dynsyn/identify; goto 16":        "% (fair)",
	} {
		inApp(t, scene, small, func(term *terminal) { term.shows(want) })
	}
}
