package tui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/synaptick/synaptick/tui"
)

const pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"

func (term *terminal) hasQuit() bool { return len(term.ended) > 0 }

func TestAPasteOfSeveralLinesWaitsForEnter(t *testing.T) {
	for _, lineEnd := range []string{"\r", "\n", "\r\n"} {
		inApp(t, "", tui.Options{}, func(term *terminal) {
			term.press(pasteStart + strings.Join([]string{"goto 40 # quickly", "set eta 7", "step 2", ""}, lineEnd) + pasteEnd)
			term.shows("tick 0 ", "enter runs these 3 lines")
			term.press(enter)
			term.shows("tick 42 ", "η 2^-7")
		})
	}
}

func TestAPasteIsNeverCutShort(t *testing.T) {
	for _, lines := range []int{1000, 20_000} {
		inApp(t, "", tui.Options{}, func(term *terminal) {
			term.press(pasteStart + strings.Repeat("step 1\r", lines) + pasteEnd)
			term.shows("the paste was dropped")
			term.press(".")
			term.shows("tick 1 ")
		})
	}
}

func TestAPasteThatNeverEndsGivesTheKeysBack(t *testing.T) {
	inApp(t, "", tui.Options{}, func(term *terminal) {
		term.press(pasteStart + "goto 9")
		term.wait(time.Second)
		term.press(".")
		term.shows("tick 1 ")
		term.press(pasteStart + strings.Repeat("y\r", 50_000) + "\x03")
		if !term.hasQuit() {
			term.Error("ctrl+c was lost in the flood")
		}
	})
}

func TestAPasteThatStallsStaysAPaste(t *testing.T) {
	inApp(t, "", tui.Options{}, func(term *terminal) {
		term.press(pasteStart + "goto 9\r")
		term.wait(time.Second)
		term.press("step" + pasteEnd)
		term.shows("tick 0 ", "these 2 lines")
	})
}

func TestCtrlCQuitsOnAnyLayout(t *testing.T) {
	for layout, keys := range map[string]string{"Russian": "\x1b[1089::99;5u", "Dvorak": "\x1b[99::105;5u", "plain": "\x03"} {
		inApp(t, "", tui.Options{}, func(term *terminal) {
			if !strings.Contains(term.output(), "\x1b[>5u") && !strings.Contains(term.output(), "\x1b[=5;1u") {
				term.Error("the terminal was not asked for the keys' places")
			}
			term.press(keys)
			if !term.hasQuit() {
				term.Errorf("ctrl+c on a %s layout did not quit", layout)
			}
		})
	}
}

func TestCtrlZStopsNoProcessThatIsNotTheUsers(t *testing.T) {
	inApp(t, "", tui.Options{}, func(term *terminal) {
		term.press("\x1a")
		term.shows("no shell here")
	})
}

func TestHelpOpensOnTheFocusedPane(t *testing.T) {
	inApp(t, "", tui.Options{Width: 80, Height: 24}, func(term *terminal) {
		term.press("?")
		term.shows("Network  The layers", "a weight into the selected unit", "select a unit")
		term.press(esc + "\t\t\t?")
		term.shows("Registers  Exact values", "changed in the last move", "type a new value")
		term.lacks("select a unit")
	})
}
