package tui_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
)

// terminal is the real program on an emulated screen. It runs in a synctest bubble, whose clock moves
// only when every goroutine waits, so a test sees exactly what a user would after that long, on any machine.
type terminal struct {
	*testing.T
	runner *runner.Runner
	keys   *io.PipeWriter
	ended  chan error
	resize func(width, height int)

	mu     sync.Mutex
	screen *vt.Emulator
	sent   []byte
}

var unicodeTerminal = []string{"LANG=C.UTF-8", "TERM=xterm-256color"}

func workspace(t *testing.T, commands string) *session.Workspace {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}, History: session.AppHistory}
	if err := w.Load(sim.Request{Name: presets.Default}); err != nil {
		t.Fatal(err)
	}
	if _, err := command.Exec(w, commands); err != nil {
		t.Fatal(err)
	}
	return w
}

func start(t *testing.T, commands string) *runner.Runner { return startOn(t, workspace(t, commands)) }

func startOn(t *testing.T, w *session.Workspace) *runner.Runner {
	runner := runner.Start(w)
	t.Cleanup(func() { _ = runner.Close() }) // a test of a failure asks for it itself
	return runner
}

func connect(t *testing.T, runner *runner.Runner, options tui.Options) *terminal {
	if options.Width == 0 {
		options.Width, options.Height = 120, 40
	}
	if options.Environ == nil {
		options.Environ = unicodeTerminal
	}
	in, keys := io.Pipe()
	term := &terminal{T: t, runner: runner, keys: keys, ended: make(chan error, 1), screen: vt.NewEmulator(options.Width, options.Height)}
	fmt.Fprint(term.screen, "\x1b[20h") // a line feed also returns, as a tty's driver would have it
	go io.Copy(keys, term.screen)       // the emulator's answers to queries
	options.Started = func(program *tea.Program) {
		term.resize = func(width, height int) {
			term.mu.Lock()
			term.screen.Resize(width, height)
			term.mu.Unlock()
			program.Send(tea.WindowSizeMsg{Width: width, Height: height})
			term.wait(sim.FramePeriod)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		profile := tea.WithColorProfile(colorprofile.Env(options.Environ))
		term.ended <- tui.Run(ctx, runner, options, tea.WithInput(tui.GuardPastes(in)), tea.WithOutput(term), profile)
		in.Close()
	}()
	t.Cleanup(func() {
		cancel()
		<-done
		term.screen.InputPipe().(io.Closer).Close()
	})
	term.wait(sim.FramePeriod)
	return term
}

// inApp runs a test on the app, after some commands on the default preset.
func inApp(t *testing.T, commands string, options tui.Options, test func(*terminal)) {
	synctest.Test(t, func(t *testing.T) { test(connect(t, start(t, commands), options)) })
}

func (term *terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.sent = append(term.sent, p...)
	return term.screen.Write(p)
}

func (term *terminal) output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return string(term.sent)
}

func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

const (
	up, down, right = "\x1b[A", "\x1b[B", "\x1b[C"
	enter, esc      = "\r", "\x1b[27u"
)

// press types, and lets one frame pass.
func (term *terminal) press(keys string) {
	fmt.Fprint(term.keys, keys)
	term.wait(sim.FramePeriod)
}

// find returns the cell at which some text starts.
func (term *terminal) find(text string) (x, y int) {
	term.Helper()
	for y, line := range strings.Split(term.text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return len([]rune(before)), y
		}
	}
	term.Fatalf("%q is not on the screen:\n%s", text, term.text())
	return 0, 0
}

func (term *terminal) click(text string) {
	term.Helper()
	x, y := term.find(text)
	term.press(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1))
}

func (term *terminal) shows(texts ...string) {
	term.Helper()
	for _, text := range texts {
		term.find(text)
	}
}

func (term *terminal) lacks(text string) {
	term.Helper()
	if strings.Contains(term.text(), text) {
		term.Fatalf("%q is on the screen:\n%s", text, term.text())
	}
}

// region returns the cells below and to the right of some text.
func (term *terminal) region(text string, width, height int) string {
	term.Helper()
	x, y := term.find(text)
	var rows []string
	for _, line := range strings.Split(term.text(), "\n")[y+1:][:height] {
		rows = append(rows, string([]rune(line + strings.Repeat(" ", x+width))[x:x+width]))
	}
	return strings.Join(rows, "\n")
}

// reply runs a command behind the app's back.
func (term *terminal) reply(line string) (reply string) {
	term.runner.Do(func(w *session.Workspace) {
		replies, err := command.Exec(w, line)
		reply = fmt.Sprint(replies, err)
	})
	synctest.Wait()
	return reply
}

func (term *terminal) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
