package tui

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// longestPaste is the most of one paste that is kept in memory. The prompt takes far less.
	longestPaste = 64 << 10
	// A key after this much silence is the user's own, and not the rest of a paste.
	pasteSilence = time.Second / 2
	longestKey   = 16 // bytes
	// abandoned ends a paste that has been given up.
	abandoned = "\x00"
	// lineBreak stands at the prompt for the end of a pasted line.
	lineBreak = "¶"
)

// pasteGuard ends a paste that the terminal does not. Bubble Tea would take every later key, even ctrl+c, as a part of it.
type pasteGuard struct {
	from     io.Reader
	inPaste  bool
	length   int // of the paste so far
	matched  int // bytes of the marker that is awaited
	lastRead time.Time
}

// GuardPastes returns a terminal's input with an end to every paste. It holds nothing back, so it can be polled as the terminal is.
func GuardPastes(terminal io.Reader) io.Reader { return &pasteGuard{from: terminal} }

func (g *pasteGuard) Read(p []byte) (int, error) {
	const giveUp = abandoned + ansi.BracketedPasteEnd
	if len(p) <= len(giveUp) {
		return 0, io.ErrShortBuffer
	}
	in := make([]byte, min(len(p)-len(giveUp), longestPaste))
	n, err := g.from.Read(in)
	in = in[:n]
	out := p[:0]
	isLoneKey := n > 0 && n <= longestKey && time.Since(g.lastRead) > pasteSilence && !bytes.HasSuffix(in, []byte("~"))
	g.lastRead = time.Now()
	if g.inPaste && (isLoneKey || n == 1 && in[0] == ansi.ETX) {
		out = append(out, giveUp...)
		g.turn()
	}
	for _, b := range in {
		dropping := g.inPaste && g.length > longestPaste
		g.length++
		if g.endsMarker(b) || dropping && b == ansi.ETX {
			g.turn()
			if dropping {
				out = append(out, giveUp...)
			}
		}
		if !dropping || b == ansi.ETX {
			out = append(out, b)
		}
	}
	return len(out), err
}

// endsMarker reports whether a byte is the last of the marker that starts a paste or, within one, ends it.
func (g *pasteGuard) endsMarker(b byte) bool {
	marker := ansi.BracketedPasteStart
	if g.inPaste {
		marker = ansi.BracketedPasteEnd
	}
	if b != marker[g.matched] {
		g.matched = 0
	}
	if b == marker[g.matched] {
		g.matched++
	}
	return g.matched == len(marker)
}

func (g *pasteGuard) turn() {
	g.inPaste = !g.inPaste
	g.length = 0
	g.matched = 0
}

var lineBreaks = strings.NewReplacer("\r\n", lineBreak, "\r", lineBreak, "\n", lineBreak)

// paste puts text at the prompt, and opens that if need be. Nothing that is pasted runs before enter is pressed.
func (a *App) paste(text string) {
	line := lineBreaks.Replace(strings.Trim(text, "\r\n"))
	refusal := ""
	switch {
	case strings.HasSuffix(text, abandoned):
		refusal = "the paste was dropped: it was far too long, or never ended"
	case !a.prompt.hasRoomFor(line):
		refusal = "the paste was dropped: it is too long for the prompt, so save it as a file for --script"
	case !a.prompt.open:
		a.prompt.begin("", "")
	}
	a.dirty = true
	switch {
	case refusal == "":
		a.prompt.paste(line)
	case a.prompt.open:
		a.prompt.hint = refusal
	default:
		a.send(func(b *board) { b.say(refusal, problem) })
	}
}
