package serve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui"
)

// slowSession buffers all that it is given, as SSH does, and delivers it at a rate. A receipt comes once it all has arrived.
type slowSession struct {
	ssh.Session
	ctx       fakeContext
	terminal  io.Writer
	roundTrip time.Duration

	mu      sync.Mutex
	rate    float64 // bytes a second
	free    time.Time
	arrived chan struct{} // is closed when the latest packet has
}

type fakeContext struct {
	ssh.Context
	visitor *visitor
}

func (c fakeContext) Value(any) any         { return c.visitor }
func (s *slowSession) Context() ssh.Context { return s.ctx }

func newSlowSession(rate float64, roundTrip time.Duration, terminal io.Writer) *slowSession {
	s := &slowSession{ctx: fakeContext{visitor: newVisitor(1)}, terminal: ssh.NewPtyWriter(terminal), rate: rate, roundTrip: roundTrip}
	s.ctx.visitor.raw = terminal
	s.arrived = make(chan struct{})
	close(s.arrived)
	return s
}

// carry returns a channel that is closed when a packet has reached the terminal. The whole round trip is counted on this way.
func (s *slowSession) carry(packet []byte) chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free = later(s.free, time.Now()).Add(time.Duration(float64(len(packet)+packetBytes) / s.rate * float64(time.Second)))
	due := time.After(time.Until(s.free) + s.roundTrip)
	earlier := s.arrived
	arrived := make(chan struct{})
	s.arrived = arrived
	go func() {
		defer close(arrived)
		<-earlier
		select {
		case <-due:
			s.terminal.Write(packet)
		case <-s.ctx.visitor.ctx.Done():
		}
	}()
	return arrived
}

func (s *slowSession) Write(p []byte) (int, error) {
	s.carry(bytes.Clone(p))
	return len(p), nil
}

func (s *slowSession) SendRequest(string, bool, []byte) (bool, error) {
	<-s.carry(nil)
	return false, nil
}

// onLink runs the real app behind a link, on synctest's clock: only the link and the frames' periods take any time.
func onLink(t *testing.T, preset string, rate float64, roundTrip time.Duration, test func(*screen)) {
	synctest.Test(t, func(t *testing.T) {
		w := DefaultLimits.workspace(presets.Catalog{})
		if err := w.Load(sim.Request{Name: preset}); err != nil {
			t.Fatal(err)
		}
		r, terminal := runner.Start(w), newScreen(t, 120, 40)
		defer r.Close()
		session := newSlowSession(rate, roundTrip, terminal)
		defer session.ctx.visitor.Close()
		ctx, end := context.WithCancelCause(t.Context())
		l := newLink(session, end)
		l.carryScreen("linux")
		in, keys := io.Pipe()
		defer keys.Close()
		terminal.keys = keys
		options := tui.Options{Environ: []string{"TERM=xterm-256color", "LANG=C.UTF-8"}, Width: 120, Height: 40, Room: l.pace.room}
		var app sync.WaitGroup
		app.Go(func() {
			tui.Run(ctx, r, options, tea.WithInput(in), tea.WithOutput(ssh.NewPtyWriter(l)), tea.WithColorProfile(colorprofile.ANSI256))
		})
		defer app.Wait()
		defer end(nil)
		test(terminal.shows("q quit"))
	})
}

func TestAKeyShowsPromptlyOnASlowLink(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		preset           string
		rate             float64
		roundTrip, limit time.Duration
	}{
		{"samact/digits", 8000, 40 * time.Millisecond, 300 * time.Millisecond},
		{"snnfwt/haar", 4000, 40 * time.Millisecond, time.Second},
		{"samact/digits", 1e6, 300 * time.Millisecond, 400 * time.Millisecond},
	} {
		onLink(t, c.preset, c.rate, c.roundTrip, func(s *screen) {
			s.press(" ")
			var waits []time.Duration
			for n := range sized(11, 20) {
				time.Sleep(time.Duration(50+n*37%200) * time.Millisecond)
				start := time.Now()
				s.press([]string{"x", "F"}[n%2])
				for !strings.Contains(s.text(), []string{"fixed-point registers", "forks the teacher's"}[n%2]) {
					time.Sleep(20 * time.Millisecond)
				}
				waits = append(waits, time.Since(start))
			}
			slices.Sort(waits)
			s.Log(c, waits)
			if waits[len(waits)*9/10] > c.limit {
				s.Error("the keys waited too long")
			}
		})
	}
}

func TestASlowScreenEndsUpWhole(t *testing.T) {
	t.Parallel()
	var screens []string
	for _, rate := range []float64{2000, 1e8} {
		onLink(t, "samact/digits", rate, 0, func(s *screen) {
			s.press(":goto 500\r?")
			time.Sleep(time.Second)
			s.press("?:goto 900\r")
			time.Sleep(20 * time.Second)
			screens = append(screens, s.shows("tick 900").text())
		})
	}
	if screens[0] != screens[1] {
		t.Errorf("the slow link shows\n%s\nand the fast one\n%s", screens[0], screens[1])
	}
}

func TestAStalledLinkEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, end := context.WithCancelCause(t.Context())
		session := newSlowSession(0.001, 0, io.Discard)
		l := newLink(session, end)
		l.carryScreen("linux")
		l.Write(make([]byte, 1500))
		time.Sleep(time.Second)
		l.pace.room()
		if !errors.Is(context.Cause(ctx), errStalled) || session.ctx.visitor.ctx.Err() == nil {
			t.Fatalf("a stalled link gave %v", context.Cause(ctx))
		}
	})
}

// Bubble Tea's own renderer stands in for it, set as it sets it on each system.
func TestAServerOnWindowsDrawsStraight(t *testing.T) {
	drawsStraight := func(rendererOn, linkOn string) (straight bool) {
		synctest.Test(t, func(t *testing.T) {
			terminal := vt.NewEmulator(40, 6)
			l := newLink(newSlowSession(1e9, 0, terminal), func(error) {})
			l.carryScreen(linkOn)
			renderer := uv.NewTerminalRenderer(l, []string{"TERM=xterm-256color"})
			renderer.SetFullscreen(true)
			renderer.SetMapNewline(rendererOn != "windows")
			cells, picture := uv.NewScreenBuffer(40, 6), ""
			for _, digit := range "12" { // a column changes, which the cursor goes straight down
				picture = strings.TrimSpace(strings.Repeat(fmt.Sprintf("a long line of text with %c in it\n", digit), 6))
				uv.NewStyledString(picture).Draw(cells, cells.Bounds())
				renderer.Render(cells.RenderBuffer)
				renderer.Flush()
				time.Sleep(time.Second)
			}
			synctest.Wait()
			straight = strings.TrimSpace(terminal.String()) == picture
		})
		return straight
	}
	if !drawsStraight("windows", "windows") || !drawsStraight("linux", "linux") {
		t.Error("the screen is garbled")
	}
	if drawsStraight("windows", "linux") {
		t.Error("the stand-in cannot show the fault")
	}
}
