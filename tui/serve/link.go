package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/dustin/go-humanize"
)

var (
	errDropped = errors.New("the connection was lost")
	errStalled = errors.New("the terminal stopped taking output")
	errFlooded = fmt.Errorf("a paste was past the limit of %s", humanize.IBytes(maxUnfinishedInput))
)

// link is a client's terminal, as the app sees it.
type link struct {
	session ssh.Session
	end     context.CancelCauseFunc

	screen    io.Writer
	pace      *pace        // nil unless it carries the app
	unmatched atomic.Int64 // bytes read since the last message

	// These belong to the app's event loop.
	idle      *time.Timer
	idleTime  time.Duration
	inputs    int
	allowance float64
	counted   time.Time
}

func newLink(session ssh.Session, end context.CancelCauseFunc) *link {
	return &link{session: session, end: end, screen: session}
}

// carryScreen readies the link for Bubble Tea's frames, as they are on the server's system.
// The session's terminal turns each line feed into a new line. Bubble Tea counts on that everywhere but on Windows,
// where it uses a line feed to go straight down.
func (l *link) carryScreen(system string) {
	if system == "windows" {
		l.screen = visitorOf(l.session.Context()).raw
	}
	l.pace = newPace(func() {
		l.withStallLimit(func() {
			_, _ = l.session.SendRequest("keepalive@openssh.com", true, nil) // any answer will do, or the connection's end
		})
	})
}

// withStallLimit does something that waits on the client, and ends the connection if that takes stallTime.
func (l *link) withStallLimit(wait func()) {
	defer time.AfterFunc(stallTime, func() {
		l.end(errStalled)
		visitorOf(l.session.Context()).Close()
	}).Stop()
	wait()
}

func (l *link) Write(p []byte) (n int, err error) {
	l.withStallLimit(func() { n, err = l.screen.Write(p) })
	if l.pace != nil {
		l.pace.wrote(n)
	}
	return n, err
}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.session.Read(p)
	if err != nil {
		l.end(errDropped)
	} else if l.unmatched.Add(int64(n)) > maxUnfinishedInput {
		l.end(errFlooded)
		return 0, errFlooded
	}
	return n, err
}

// watchIdle sends the client away after a time without input, until stop is called.
func (l *link) watchIdle(limit time.Duration) (stop func() bool) {
	l.idleTime = limit
	l.idle = time.AfterFunc(limit, func() { l.end(fmt.Errorf("no key has been pressed for %v", limit)) })
	return l.idle.Stop
}

// filter sees each message before the app does, and drops what a client sends faster than a person could.
func (l *link) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg: // a terminal can also report its size among its keys
		msg.Width, msg.Height = fit(ssh.Window{Width: msg.Width, Height: msg.Height})
		return l.ration(msg)
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		l.inputs++
		l.idle.Reset(l.idleTime)
		return l.ration(msg)
	case tea.MouseMsg, tea.BackgroundColorMsg:
		return l.ration(msg)
	}
	return msg
}

func (l *link) ration(msg tea.Msg) tea.Msg {
	l.unmatched.Store(0)
	now := time.Now()
	l.allowance = min(l.allowance+inputsPerSecond*now.Sub(l.counted).Seconds(), inputBurst)
	l.counted = now
	if l.allowance < 1 {
		time.Sleep(time.Millisecond / 10) // so that a flood is not even read flat out
		return nil
	}
	l.allowance--
	return msg
}

// fit returns the size at which a window is drawn. A client that does not know its own says 0.
func fit(window ssh.Window) (width, height int) {
	if window.Width <= 0 || window.Height <= 0 {
		return 80, 24
	}
	return min(window.Width, maxWidth), min(window.Height, maxHeight)
}
