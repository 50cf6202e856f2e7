package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui/pane"
)

// change is work that alters the workspace. An input only asks for it, and the runner says when its turn has come.
type change func() error

// origin is where a command came from, which decides how much of its reply is shown.
type origin int

const (
	byKey origin = iota
	typed
)

// take handles one input, which ends the last one's message. It returns the changes that the input asks for.
func (b *board) take(input func(*board)) []change {
	b.answer = answer{}
	b.message = message{height: b.message.height}
	b.asked = nil
	input(b)
	b.settle()
	b.waiting += len(b.asked)
	return b.asked
}

// change asks for a change to the workspace, unless that is the teacher's. Every change that a user causes comes through here.
func (b *board) change(do change) {
	switch {
	case b.following:
		b.say(readOnly, problem)
	case b.waiting >= mostWaiting:
		b.say(fmt.Sprintf("%d changes are waiting already, so this one is dropped", b.waiting), problem)
	default:
		b.popup = nil
		b.asked = append(b.asked, do)
	}
}

// apply makes the changes that one input asked for.
func (b *board) apply(changes []change) {
	b.waiting -= len(changes)
	for _, do := range changes {
		err := do()
		b.syncWith(b.workspace)
		if err != nil {
			b.say(err.Error(), problem)
		}
	}
	b.activity.Busy = false
	b.settle()
}

// settle follows each input and each change.
func (b *board) settle() {
	b.checkTasks(time.Now())
	b.touched = true
	// Other data or settings may well leave a built-in preset without a pane.
	if b.layoutError != nil && b.session().Setup().Request.IsTOML() {
		b.say(b.layoutError.Error(), problem)
	}
	b.layoutError = nil
	b.choosing = b.focus == b.models && (b.message.browsing || b.handled <= 1)
}

// run asks for a command line to be carried out.
func (b *board) run(line string, from origin) {
	b.change(func() error { return b.execLine(line, from) })
}

// runBeside takes a line that was typed while a long command showed. If it only looks, it is answered from the run as it stands,
// unless a change is waiting, which it ought to see.
func (b *board) runBeside(line string) {
	script, err := command.Parse("", line)
	if err == nil && (b.waiting > 0 || !script.OnlyLooks()) {
		b.run(line, typed)
	} else if err := b.execLine(line, typed); err != nil {
		b.say(err.Error(), problem)
	}
}

func (b *board) execLine(line string, from origin) error {
	script, err := command.Parse("", line)
	if err != nil {
		return err
	}
	replies, err := script.Exec(b.workspace)
	if from == byKey && b.repeatsTheScreen(script) {
		replies = nil
	}
	replies = slices.DeleteFunc(replies, func(reply string) bool { return reply == "" })
	said := strings.Join(replies, "; ")
	if strings.Contains(said, "\n") || b.theme.Width(said) >= b.terminal.width { // then it needs a box anyway
		said = strings.Join(replies, "\n")
	}
	b.reply(said)
	return err
}

// runScript runs the commands that the app was started with, and shows the last reply.
func (b *board) runScript(script command.Script) error {
	replies, err := script.Run(b.workspace)
	if err != nil {
		return err
	}
	if b.repeatsTheScreen(script) {
		b.reply("") // which leaves the message line to the score, or to a hint
	} else {
		b.reply(replies[len(replies)-1])
	}
	return nil
}

// repeatsTheScreen reports whether the reply of a script's last command, which has just run, tells nothing new.
func (b *board) repeatsTheScreen(script command.Script) bool {
	commands := script.Commands()
	if len(commands) == 0 {
		return false
	}
	switch commands[len(commands)-1].Reply {
	case command.Position, command.Description:
		return true
	case command.PositionOrHit:
		_, hit := b.workspace.ReadOnly().HitHere()
		return !hit
	}
	return false
}

// reply shows one line on the message line, and more in a box.
func (b *board) reply(text string) {
	text = strings.TrimRight(text, "\n")
	if strings.Contains(text, "\n") || len(text) > 2*b.terminal.width && b.terminal.width > 0 {
		b.popup = titled("Reply", pane.NewReader(text))
	} else {
		b.say(text, news)
	}
}
