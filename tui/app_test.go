package tui_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/pane"
)

const toRegisters = "\t\t\t\t\t"

func TestOpensPausedAndSpaceRuns(t *testing.T) {
	inApp(t, "", tui.Options{Width: 80, Height: 24}, func(term *terminal) {
		term.shows("samact/digits", "PAUSED", "Press space to run", "η 2^-8 e/E", "no points yet")
		term.shows("Network", "Loss", "Spikes", "Registers", "? help  q quit")
		still := term.region("╭ Spikes", 24, 7)
		term.press(" ")
		term.shows("RUNNING")
		term.wait(time.Second)
		if term.region("╭ Spikes", 24, 7) == still {
			term.Error("the raster has not moved")
		}
		term.press(":speed 20000" + enter)
		term.wait(2 * time.Second)
		if !regexp.MustCompile(`loss [0-3]\.\d`).MatchString(term.text()) {
			term.Errorf("the loss has not fallen below 4:\n%s", term.text())
		}
	})
}

func TestPausedSendsNothing(t *testing.T) {
	inApp(t, "", tui.Options{}, func(term *terminal) {
		term.press(" ")
		term.wait(time.Second)
		term.press(" ")
		term.shows("PAUSED")
		frames := 0
		runner.NewViewer[int](term.runner).Request(func(*session.Workspace, runner.Activity) int { frames++; return 0 })
		term.wait(time.Second)
		sent, before := len(term.output()), frames
		term.wait(time.Hour)
		if len(term.output()) != sent || frames != before {
			term.Errorf("an hour of pause sent %d bytes and made %d frames", len(term.output())-sent, frames-before)
		}
	})
}

func TestAnEditInThePastBranchesAndPins(t *testing.T) {
	inApp(t, "goto 20000; goto 5000", tui.Options{}, func(term *terminal) {
		term.shows("PAUSED in the past", "┄")
		term.press("E")
		term.shows("η 2^-7", "▲η", "this run", "eta=8", "pinned")
		term.press(":goto 20000" + enter)
		edited := term.reply("print loss")
		term.press("u:goto 20000" + enter)
		term.lacks("▲")
		if term.reply("print loss") == edited {
			term.Error("raising η did not change the loss")
		}
	})
}

func TestPhasesMarkWhatTheyWrite(t *testing.T) {
	inApp(t, "goto 100", tui.Options{}, func(term *terminal) {
		term.press("s")
		term.shows("step: phase")
		marked := func(heading string) bool { return strings.Contains(term.region(heading, 3, 6), "*") }
		term.press("..")
		term.shows("phase INTEGRATE l1", "* changed")
		if !marked("U  ") || marked("u  X") {
			term.Errorf("INTEGRATE writes U and not u:\n%s", term.text())
		}
		term.press(".")
		if marked("U  ") || !marked("u  X") {
			term.Errorf("FIRE writes u and not U:\n%s", term.text())
		}
	})
}

func TestRegistersAreEditedInEveryRadix(t *testing.T) {
	inApp(t, "", tui.Options{}, func(term *terminal) {
		term.press(toRegisters + down + down + enter + "-0.25" + enter) // all at once: the digits must reach the prompt
		term.shows("l1.U[2] = -0.25", "-0.2500*")
		for _, written := range []string{"-262144*", "fffc0000*", "111111111111.11000000000000000000*"} {
			term.press("x")
			term.shows(written)
		}
		term.press("x" + enter + "0x7fffffff" + enter)
		term.shows("+2048.0!", "at its limit")
		term.press("T")
		term.shows("l1.theta[2] = ")
	})
}

func TestWhyFollowsOperandsAndReturns(t *testing.T) {
	inApp(t, "goto 100", tui.Options{Width: 80, Height: 24}, func(term *terminal) {
		term.press("w")
		term.shows("Registers", "l1.U[0] = ", "U = S + V", "l1.S[0]")
		term.press(down + enter)
		term.shows("l1.U[0] ← l1.V[0]", "written at tick 98")
		term.press(esc)
		term.shows("written at tick 99")
		term.press(esc)
		term.lacks("Why")
	})
}

func TestBreakOnTheCursorAndClickTheTimeline(t *testing.T) {
	inApp(t, "goto 50", tui.Options{}, func(term *terminal) {
		term.press(toRegisters + "b")
		term.shows("Breakpoints", "1 watch l1.U[0]")
		term.press(" ")
		term.wait(time.Second)
		term.shows("PAUSED", "hit 1", "tick 50+2")
		term.press("b:goto 400" + enter)
		term.lacks("Breakpoints")
		term.click("◆━")
		term.shows("tick 50+2", "PAUSED in the past")
		term.press(">")
		term.shows("tick 70 ")
	})
}

func TestBadValuesLeaveTheRunAndOthersWaitForARestart(t *testing.T) {
	inApp(t, "goto 100", tui.Options{}, func(term *terminal) {
		before := term.reply("checksum")
		term.press(":set eta 0.01" + enter)
		term.shows("shift", "η 2^-8")
		term.press(":set hidden 16" + enter)
		term.shows("32→16", "r restarts")
		if after := term.reply("checksum"); after != before {
			term.Errorf("the checksum went from %s to %s", before, after)
		}
		term.press("r")
		term.shows("of 16")
	})
}

func TestPromptCompletesAndRecalls(t *testing.T) {
	paths := func(prefix string) []string { return []string{prefix + "ine.csv"} }
	inApp(t, "", tui.Options{Paths: paths}, func(term *terminal) {
		term.press(":got\t12" + enter)
		term.shows("tick 12 ")
		term.press(".:" + up)
		term.shows(":goto 12")
		term.press(esc + ":load samact/digits\t")
		term.shows("digits-large  digits-vendor")
		term.press("\t\t")
		term.shows(":load samact/digits-large")
		term.press(esc + ":open m\t")
		term.shows(":open mine.csv")
	})
}

func TestPresetsKeepTheirRunsAndAskForData(t *testing.T) {
	inApp(t, "goto 77", tui.Options{}, func(term *terminal) {
		term.press(down + enter)
		term.shows("samact/xor", "tick 0 ")
		term.click("digits ")
		term.shows("samact/digits", "tick 77 ")
		term.click("classify")
		term.shows(":load samact/classify --data", "type the path of")
	})
}

func TestAFinishedRunSaysWhatNext(t *testing.T) {
	inApp(t, "load samact/xor; continue; pause", tui.Options{}, func(term *terminal) {
		term.shows("FINISHED", "Finished: ", "epochs")
	})
}

func TestTheReasonForAStopReplacesOldNews(t *testing.T) {
	inApp(t, "break tick == 5", tui.Options{}, func(term *terminal) {
		term.press(" +")
		term.shows("speed: ")
		term.wait(time.Second)
		term.shows("hit 1")
	})
}

func TestHelpListsEveryKeyAndCommand(t *testing.T) {
	inApp(t, "", tui.Options{Width: 160, Height: 120}, func(term *terminal) {
		term.click("? help")
		for _, key := range tui.Keys() {
			term.shows(key.Help)
		}
		for _, c := range command.Table() {
			term.shows(":" + c.Synopsis())
		}
	})
}

func TestSmallScreensShowOnePane(t *testing.T) {
	inApp(t, "", tui.Options{Width: 60, Height: 20}, func(term *terminal) {
		term.press("\t")
		term.shows("Loss", "q quit")
		term.lacks("Spikes")
	})
}

func TestPlainTerminals(t *testing.T) {
	for environ, forbidden := range map[string]string{
		"LANG=C TERM=xterm-256color":                   `[^\x00-\x7f]`,
		"TERM=xterm-256color":                          `[\x{2800}-\x{28ff}╭▏▁]`,
		"LANG=C.UTF-8 TERM=xterm-256color NO_COLOR=1":  `\x1b\[(\d+;)*[34][0-8](;\d+)*m`,
		"LANG=C.UTF-8 TERM=xterm-256color NO_COLOR=no": `\x1b\[(\d+;)*[34][0-8](;\d+)*m`,
		"LANG=C.UTF-8 TERM=xterm":                      `[34]8;[25];`,
	} {
		inApp(t, "goto 3000; set eta 7; pin", tui.Options{Environ: strings.Fields(environ)}, func(term *terminal) {
			term.press("w")
			term.press("?")
			if found := regexp.MustCompile(forbidden).FindString(term.output()); found != "" {
				term.Errorf("%s was sent %q", environ, found)
			}
		})
	}
}

func TestForeignTextStaysText(t *testing.T) {
	const hostile = "\x1b]0;owned\a"
	saved := func() []pane.SavedRun { return []pane.SavedRun{{Label: "世界" + hostile, Path: hostile}} }
	inApp(t, "", tui.Options{Message: hostile, Saved: saved}, func(term *terminal) {
		term.shows("]0;owned")
		term.press("R")
		term.shows("Saved runs", "世界")
		if strings.Contains(term.output(), "\x1b]0;") {
			term.Error("the escape sequence reached the terminal")
		}
	})
}

func TestAppsShareARunner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runner := start(t, "")
		teacher := connect(t, runner, tui.Options{})
		student := connect(t, runner, tui.Options{Width: 80, Height: 24})
		teacher.press("...?")
		student.shows("tick 3 ")
		student.lacks("Keys for the run")
	})
}

func TestEveryExitRestoresTheTerminal(t *testing.T) {
	failingPaths := tui.Options{Paths: func(string) []string { panic("in the board") }}
	for name, exit := range map[string]func(*terminal){
		"":                  func(term *terminal) { term.press("q") },
		"in the board":      func(term *terminal) { term.press(":open x\t") },
		"in the simulation": func(term *terminal) { term.runner.Do(func(*session.Workspace) { panic("in the simulation") }) },
	} {
		inApp(t, "", failingPaths, func(term *terminal) {
			exit(term)
			err := errors.Join(<-term.ended, term.runner.Close())
			if (err == nil) != (name == "") || err != nil && !strings.Contains(err.Error(), name) {
				term.Errorf("a panic %q gave %v", name, err)
			}
			_, farewell, _ := strings.Cut(term.output(), "\x1b[?1049h")
			if term.screen.IsAltScreen() || term.screen.CursorHidden() || !strings.Contains(farewell, "\x1b[?1002l") {
				term.Errorf("after a panic %q the screen, the cursor or the mouse is not restored", name)
			}
		})
	}
}

func TestOpensOnAnElement(t *testing.T) {
	inApp(t, "goto 40", tui.Options{Select: sim.Element("l2.W", 7, 30)}, func(term *terminal) {
		term.press("w")
		term.shows("Registers l2.W", "l2.W[7,30] = ")
	})
}
