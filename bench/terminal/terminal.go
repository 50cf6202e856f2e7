// Package terminal lets a benchmark type at the app and wait for its answer.
package terminal

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"

	"github.com/synaptick/synaptick/bench/measure"
)

const (
	patience   = 20 * time.Second
	tailLength = 2000 // the bytes of output that are kept, to explain a failure
)

// Screen looks through the app's output for the text that it awaits.
type Screen struct {
	Keys  io.Writer
	lines int // that Exec has sent

	mu      sync.Mutex
	awaited []byte
	tail    []byte
	seen    chan struct{}
}

// NewScreen returns a screen that awaits the app's first frame.
func NewScreen() *Screen { return &Screen{awaited: []byte("PAUSED"), seen: make(chan struct{}, 1)} }

func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.awaited == nil {
		return len(p), nil
	}
	s.tail = append(s.tail, p...)
	if bytes.Contains(s.tail, s.awaited) {
		s.awaited = nil
		s.seen <- struct{}{}
	}
	s.tail = s.tail[max(len(s.tail)-tailLength, 0):]
	return len(p), nil
}

// Expect sets the text that Wait waits for.
func (s *Screen) Expect(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.awaited = []byte(text)
	s.tail = nil
}

// Wait returns once the expected text has come, or with an error if it does not.
func (s *Screen) Wait() error {
	select {
	case <-s.seen:
		return nil
	case <-time.After(patience):
		s.mu.Lock()
		defer s.mu.Unlock()
		return fmt.Errorf("the screen did not show %q, and ended with %q", s.awaited, ansi.Strip(string(s.tail)))
	}
}

// Press types keys. A lost one shows as no answer.
func (s *Screen) Press(keys string) { fmt.Fprint(s.Keys, keys) }

// Paste enters commands at the prompt.
func (s *Screen) Paste(commands string) { s.Press(":\x1b[200~" + commands + "\x1b[201~\r") }

// Exec pastes commands, and waits until all of them have succeeded.
func (s *Screen) Exec(commands string) error {
	// The renderer sends only the cells that change, so successive answers differ in every digit.
	answer := []int{7654321, 2198765}[s.lines%2]
	s.lines++
	s.Expect(fmt.Sprint(answer))
	s.Paste(fmt.Sprintf("%s; print %d + 1", commands, answer-1))
	return s.Wait()
}

// App is the program on a terminal of 120x40 with 256 colours.
type App struct {
	*Screen
	Process *os.Process
	device  *os.File
}

// Start opens the app, with a new home for its autosaves, and waits for its first frame.
func Start(program string, env ...string) (*App, error) {
	scratch, err := measure.Scratch()
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp(scratch, "home")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program)
	cmd.Env = append(env, "HOME="+home, "TERM=xterm-256color", "LANG=C.UTF-8", "SYNAPTICK_VECTOR="+os.Getenv("SYNAPTICK_VECTOR"))
	device, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 120, Rows: 40})
	if err != nil {
		return nil, err
	}
	app := &App{Screen: NewScreen(), Process: cmd.Process, device: device}
	app.Keys = device
	go io.Copy(app.Screen, device) // it ends with the terminal
	if err := app.Wait(); err != nil {
		return nil, errors.Join(err, app.Close())
	}
	return app, nil
}

// Cost returns what the app takes while work is done at its keyboard.
func Cost(process *os.Process, work func() error) (measure.Cost, error) {
	start := time.Now()
	before, err := measure.CPUSoFar(process)
	if err != nil {
		return measure.Cost{}, err
	}
	failure := work()
	after, err := measure.CPUSoFar(process)
	return measure.Cost{CPU: after - before, Wall: time.Since(start).Seconds()}, errors.Join(failure, err)
}

// Close kills the program.
func (a *App) Close() error {
	killed := a.Process.Kill()
	_, waited := a.Process.Wait()
	return errors.Join(killed, waited, a.device.Close())
}
