package tui

import (
	"strings"
	"testing"
)

func TestAHaltedRunIsAWarning(t *testing.T) {
	b := openPreset(t, "dynsyn/identify", "optimizer=sd; eta=0", 80, 24)
	b.pressAll(".", ".")
	if screen := b.screenText(); !strings.Contains(screen, "Halted. Steepest descent cannot move") {
		t.Fatal(screen)
	}
	if state, style := (statusLine{workspace: b.workspace, theme: b.theme}).state(); state != "HALTED" || style != b.theme.Warn {
		t.Errorf("the state is %s, in the style %v", state, style)
	}
}
