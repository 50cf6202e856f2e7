package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// newsLife is how long a reply stays while the run goes on.
const newsLife = 4 * time.Second

type tone int

const (
	news tone = iota
	problem
)

// message is the answer to the user's last input.
type message struct {
	text    string
	tone    tone
	since   time.Time
	running bool // in the last frame
	// browsing says that the input moved a cursor or the focus, so the line describes what is there.
	browsing bool
	height   int // the lines that the last frame gave to messages
}

func (b *board) say(text string, tone tone) {
	b.message.text = text
	b.message.tone = tone
	b.message.since = time.Time{}
}

// age ends old news, and any message when the run stops by itself, so that the reason shows.
// It needs no timer, since a running model brings frames.
func (m *message) age(now time.Time, running bool) {
	switch {
	case m.since.IsZero():
		m.since = now
	case m.running && (!running || m.tone == news && now.Sub(m.since) > newsLife):
		m.text = ""
		m.browsing = false
	}
	m.running = running
}

// urgentMessage returns what must be read whole, however many lines it takes, or "".
func (b *board) urgentMessage() (string, draw.Style) {
	s := b.session()
	t := b.theme
	status := s.Status()
	outcome := s.Model().Outcome()
	sentences := func(parts ...string) string {
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		for i, part := range parts {
			parts[i] = strings.TrimSuffix(part, ".") + "."
		}
		return strings.Join(parts, " ")
	}
	switch {
	case b.following && b.message.text == "":
	case b.activity.Busy && !b.following:
		return b.workingMessage(), t.Warn
	case b.message.text != "" && b.message.tone == problem:
		return b.message.text, t.Bad
	case b.message.text != "":
		return b.message.text, t.Plain
	case b.workspace.Unsaved() != nil:
		return b.workspace.Unsaved().Error(), t.Bad
	case b.isBrowsing():
	case outcome == sim.Diverged:
		return sentences("Diverged", capital(status.Warning), capital(status.Resume), b.moment.effect), t.Bad
	case outcome == sim.Halted: // its score is only that of where it stuck
		return sentences("Halted", capital(status.Warning), capital(status.Resume), b.moment.effect), t.Warn
	case outcome != sim.Going:
		style, _ := t.Judged(status.Score.Verdict())
		if status.Warning != "" && status.Score.Verdict() != sim.Poor {
			style = t.Warn
		}
		result := strings.TrimSuffix(capital(string(outcome))+": "+status.Score.Against(), ": ")
		if b.moment.effect != "" { // the user is past the preset's advice, and green would seem to praise the tweak
			return sentences(capital(string(outcome)), b.moment.effect, capital(status.Warning), capital(status.Resume)), t.Plain
		}
		return sentences(result, capital(status.Warning), capital(status.Resume), s.Setup().Next), draw.Style{Fore: style.Fore}
	case b.workspace.Notice() != "":
		return b.workspace.Notice(), t.Warn
	case status.Warning != "" && b.moment.effect != "":
		return sentences(b.moment.effect, capital(status.Warning)), t.Warn
	case status.Warning != "":
		return status.Warning, t.Warn
	}
	return b.moment.effect, t.Plain
}

// effectSentence says what the last tweak has done, if there is a ghost.
func (b *board) effectSentence(run session.ReadOnly) string {
	ghost, hasGhost := run.Ghost()
	if !hasGhost {
		return ""
	}
	if effect, _, known := b.session().KnownEffect(); known {
		return capital(effect.String())
	}
	if b.speed() == sim.FlatOut {
		return fmt.Sprintf("Pause to compare with the run without %v", ghost.Tweak)
	}
	return fmt.Sprintf("The run without %v is catching up", ghost.Tweak)
}

// workingMessage says how to end a long command, after the answer to any input that was taken meanwhile.
func (b *board) workingMessage() string {
	text := "working: " + strings.Join(b.stopKeys(), " or ") + " stops it"
	if b.waiting > 0 {
		text += fmt.Sprintf("; %d more waiting", b.waiting)
	}
	if b.message.text != "" {
		return b.message.text + " (" + text + ")"
	}
	return text
}

func (b *board) isBrowsing() bool { return b.popup != nil || b.focus == b.why || b.message.browsing }

// capital starts a sentence. It leaves symbols such as η alone.
func capital(s string) string {
	if s == "" || s[0] < 'a' || s[0] > 'z' {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}
