package tui

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// FuzzGuardPastes wants keys to pass as they are, unless a paste has begun.
func FuzzGuardPastes(f *testing.F) {
	f.Add("step\x1b[20")
	f.Add(ansi.BracketedPasteStart + "step\n" + ansi.BracketedPasteEnd + "\x03")
	f.Fuzz(func(t *testing.T, typed string) {
		var passed bytes.Buffer
		_, err := io.Copy(&passed, GuardPastes(strings.NewReader(typed)))
		if err != nil || !strings.Contains(typed, ansi.BracketedPasteStart) && passed.String() != typed {
			t.Fatalf("%q became %q: %v", typed, &passed, err)
		}
	})
}
