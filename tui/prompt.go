package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/synaptick/synaptick/tui/draw"
)

const (
	longestLine    = 4096
	longestHistory = 200
)

// prompt is the line on which commands are typed.
type prompt struct {
	open    bool
	line    textinput.Model
	hint    string
	working string // a line that has been sent and not yet answered

	history  []string
	recalled int    // a place in the history, or its length for the line being typed
	draft    string // that line, while an older one is shown

	choices []string // the lines that tab goes round
	chosen  int
}

func newPrompt() prompt {
	line := textinput.New()
	line.CharLimit = longestLine
	line.KeyMap.Paste.SetEnabled(false) // it would read the server's clipboard, not the user's
	line.SetVirtualCursor(false)
	line.Focus()
	return prompt{line: line}
}

func (p *prompt) begin(line, hint string) {
	p.open = true
	p.hint = hint
	p.recalled = len(p.history)
	p.choices = nil
	p.set(line)
}

func (p *prompt) set(line string) {
	p.line.SetValue(line)
	p.line.CursorEnd()
}

func (p *prompt) hasRoomFor(text string) bool {
	if p.open {
		text += p.line.Value()
	}
	return utf8.RuneCountInString(text) <= longestLine
}

func (p *prompt) paste(text string) {
	p.edit(tea.PasteMsg{Content: text}, "")
	if breaks := strings.Count(p.line.Value(), lineBreak); breaks > 0 {
		p.hint = fmt.Sprintf("enter runs these %d lines, and esc drops them", breaks+1)
	}
}

func (p *prompt) submit() {
	p.open = false
	p.working = strings.TrimSpace(p.line.Value())
	if p.working != "" {
		p.history = append(slices.DeleteFunc(p.history, func(old string) bool { return old == p.working }), p.working)
		p.history = p.history[max(len(p.history)-longestHistory, 0):]
	}
}

// offer finishes the word as far as the completions agree, and keeps them for tab to go round.
func (p *prompt) offer(completions []string) {
	switch len(completions) {
	case 0:
	case 1:
		if line := completions[0]; strings.HasSuffix(line, "/") {
			p.set(line)
		} else {
			p.set(line + " ")
		}
	default:
		common := []rune(completions[0])
		for _, line := range completions {
			for !strings.HasPrefix(line, string(common)) {
				common = common[:len(common)-1]
			}
		}
		p.set(string(common))
		p.choices = completions
		p.chosen = -1
	}
}

func (p *prompt) edit(msg tea.Msg, key string) {
	if n := len(p.choices); n > 0 && (key == "tab" || key == "shift+tab") {
		if key == "tab" {
			p.chosen = (p.chosen + 1) % n
		} else {
			p.chosen = (max(p.chosen, 0) + n - 1) % n
		}
		p.set(p.choices[p.chosen])
		return
	}
	p.choices = nil
	switch {
	case key == "esc", key == "ctrl+c", key == "backspace" && p.line.Value() == "":
		p.open = false
	case key == "up" && p.recalled > 0:
		if p.recalled == len(p.history) {
			p.draft = p.line.Value()
		}
		p.recalled--
		p.set(p.history[p.recalled])
	case key == "down" && p.recalled < len(p.history):
		p.recalled++
		p.set(append(slices.Clip(p.history), p.draft)[p.recalled])
	default:
		p.line, _ = p.line.Update(msg) // its commands only blink a cursor
	}
}

// draw takes over the footer, and the lines above it for the hint or the choices.
func (p *prompt) draw(c draw.Canvas) {
	line := c.Sub(0, c.H-1, c.W, 1)
	line.Fill(' ', c.Plain)
	x := line.Text(1, 0, ":", c.Accent.With(draw.Bold))
	if !p.open {
		line.Spans(x, 0, draw.Span{Text: p.working}, draw.Span{Text: "  working…", Style: c.Dim})
		return
	}
	typed := []rune(p.line.Value())
	before := typed[:p.line.Position()]
	after := typed[p.line.Position():]
	before = before[max(len(before)-c.W, 0):]
	for len(before) > 0 && x+c.Width(string(before)) >= c.W-1 {
		before = before[1:]
	}
	x = line.Text(x, 0, string(before), c.Plain)
	line.Text(x, 0, string(after), c.Plain)
	line.Sub(x, 0, 1, 1).Highlight()

	if len(p.choices) > 0 {
		p.drawChoices(c.Sub(0, c.H-2, c.W, 1))
		return
	}
	hint := c.Wrap(cmp.Or(p.hint, "tab completes, ↑ recalls, esc closes; help lists the commands"), c.W-2)
	hint = hint[:min(len(hint), 3)]
	for i, text := range hint {
		row := c.Sub(0, c.H-1-len(hint)+i, c.W, 1)
		row.Fill(' ', c.Plain)
		row.Text(1, 0, text, c.Dim)
	}
}

func (p *prompt) drawChoices(c draw.Canvas) {
	c.Fill(' ', c.Plain)
	words := make([]string, len(p.choices))
	for i, choice := range p.choices {
		words[i] = choice[strings.LastIndexAny(strings.TrimSuffix(choice, "/"), " /")+1:]
	}
	first := max(p.chosen, 0)
	for first > 0 && c.Width(strings.Join(words[first-1:p.chosen+1], "  ")) < c.W-2 {
		first--
	}
	for i, x := first, 1; i < len(words) && x < c.W; i++ {
		style := c.Plain
		if i == p.chosen {
			style = c.Cursor
		}
		x = c.Text(x, 0, words[i], style) + 2
	}
}
