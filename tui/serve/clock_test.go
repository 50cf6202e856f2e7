package serve

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"

	"github.com/synaptick/synaptick/presets"
)

// The clock in these tests is synctest's, which moves only when every goroutine waits.

func TestWrongGuessesAreSlowedAndLockNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g guesses
		var tried atomic.Int32
		var guessers sync.WaitGroup
		ctx, stop := context.WithCancel(t.Context())
		for range 20 {
			guessers.Go(func() {
				for ctx.Err() == nil {
					g.judge(ctx, "school", func() bool { tried.Add(1); return false })
				}
			})
		}
		time.Sleep(time.Minute)
		if n := tried.Load(); n > 241 {
			t.Errorf("20 connections made %d guesses in a minute", n)
		}
		for address, longest := range map[string]time.Duration{"school": 21 * guessTime, "home": 0} {
			if start := time.Now(); !g.judge(ctx, address, func() bool { return true }) || time.Since(start) > longest {
				t.Errorf("a right code from %s took %v", address, time.Since(start))
			}
		}
		stop()
		guessers.Wait()
		if len(g.queues) != 0 {
			t.Error("an address is remembered")
		}
	})
}

// fakeConn is a connection from an address. It carries nothing.
type fakeConn struct {
	net.Conn
	from byte
}

func (c fakeConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, c.from)} }
func (fakeConn) Close() error           { return nil }

func newVisitor(from byte) *visitor {
	v := &visitor{Conn: fakeConn{from: from}}
	v.ctx, v.hangUp = context.WithCancel(context.Background())
	return v
}

func TestTheLobbyTurnsOutTheBusiestAddressAndLoiterers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := lobby{size: 5}
		student := newVisitor(1)
		seated := newVisitor(1)
		l.enter(student)
		l.enter(seated)
		l.leave(seated)
		for range 50 {
			l.enter(newVisitor(2))
		}
		if len(l.visitors) != 5 || student.ctx.Err() != nil {
			t.Fatalf("%d are waiting, and the student's connection is %v", len(l.visitors), student.ctx.Err())
		}
		time.Sleep(lobbyTime + time.Second)
		if student.ctx.Err() == nil || seated.ctx.Err() != nil {
			t.Fatal("the time limit fell on the wrong one")
		}
	})
}

// slowSession buffers all that it is given, as SSH does, and delivers it at a rate. A receipt comes once it all has arrived.
type slowSession struct {
	ssh.Session
	ctx     fakeContext
	rate    float64 // bytes a second
	mu      sync.Mutex
	arrival time.Time
}

type fakeContext struct {
	ssh.Context
	visitor *visitor
}

func (c fakeContext) Value(any) any         { return c.visitor }
func (s *slowSession) Context() ssh.Context { return s.ctx }

func (s *slowSession) lag() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(time.Until(s.arrival), 0)
}

func (s *slowSession) Write(p []byte) (int, error) {
	arrival := time.Now().Add(s.lag() + time.Duration(float64(len(p))/s.rate*float64(time.Second)))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.arrival = arrival
	return len(p), nil
}

func (s *slowSession) SendRequest(string, bool, []byte) (bool, error) {
	select {
	case <-time.After(s.lag()):
	case <-s.ctx.visitor.ctx.Done():
	}
	return false, nil
}

func TestASlowLinkNeverLagsAndAStalledOneEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, end := context.WithCancelCause(t.Context())
		session := &slowSession{ctx: fakeContext{visitor: newVisitor(1)}, rate: 5000}
		l, frame := newLink(session, end), make([]byte, 1500)
		for range 1000 {
			l.drain()
			l.Write(frame)
			time.Sleep(time.Second / 15)
			if session.lag() > 1500*time.Millisecond {
				t.Fatalf("the screen is %v behind", session.lag())
			}
		}
		session.rate = 0.001
		if ctx.Err() != nil {
			t.Fatal("a slow link was ended")
		}
		for range 6 {
			l.drain()
			l.Write(frame)
		}
		if !errors.Is(context.Cause(ctx), errStalled) || session.ctx.visitor.ctx.Err() == nil {
			t.Fatalf("a stalled link gave %v", context.Cause(ctx))
		}
	})
}

func TestKeysPutOffIdlenessAndAFloodIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, end := context.WithCancelCause(t.Context())
		l, passed := newLink(nil, end), 0
		l.watchIdle(DefaultLimits.Idle)
		time.Sleep(119 * time.Minute)
		for range 5000 {
			if l.filter(nil, tea.KeyPressMsg{}) != nil {
				passed++
			}
		}
		if passed < inputBurst || passed > inputBurst+inputsPerSecond {
			t.Errorf("%d keys of a flood were taken", passed)
		}
		time.Sleep(119 * time.Minute)
		if ctx.Err() != nil {
			t.Fatal("a listening student was sent away")
		}
		if size := l.filter(nil, tea.WindowSizeMsg{Width: 1 << 30, Height: 1 << 30}); size != (tea.WindowSizeMsg{Width: maxWidth, Height: maxHeight}) {
			t.Errorf("a huge window became %v", size)
		}
		time.Sleep(2 * time.Minute)
		if ctx.Err() == nil {
			t.Fatal("an idle student stayed")
		}
	})
}

func TestKeptSeatsAreBoundedInNumberAndTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var r room
		if err := r.open(Config{Catalog: presets.Catalog{}, Default: "xor", Limits: Limits{Clients: 2, Memory: 1 << 40}}, log.New(io.Discard, "", 0)); err != nil {
			t.Fatal(err)
		}
		defer r.close()
		visit := func(inputs int) string {
			me := &occupant{}
			s, _, err := r.takeSeat(identity{name: "ann"}, me)
			if err != nil {
				t.Fatal(err)
			}
			defer r.occupants.Done()
			r.leaveSeat(s, me, inputs)
			return s.code
		}
		worked := visit(100)
		for range 20 {
			visit(5)
		}
		if n := len(r.roster()); n != seatCount(2) || r.ownerOf(worked) == "" {
			t.Fatalf("%d seats are kept, and the one with work is %q", n, r.ownerOf(worked))
		}
		time.Sleep(KeptFor + time.Second)
		if len(r.roster()) != 0 {
			t.Fatal("a seat outlived its time")
		}
	})
}

func TestSecretsArePrivateAndSurviveARestart(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	first, err := LoadSecrets(folder)
	again, errAgain := LoadSecrets(folder)
	if err != nil || errAgain != nil || first.Passcode != again.Passcode || first.TeacherCode != again.TeacherCode || !ssh.KeysEqual(first.HostKey, again.HostKey) {
		t.Fatalf("%v, %v, or the secrets changed", err, errAgain)
	}
	for _, name := range []string{HostKeyFile, PasscodeFile, TeacherCodeFile} {
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
	for content, want := range map[string]string{"": "at least 8", "1234\n": "at least 8", first.TeacherCode: "any student could be the teacher"} {
		if err := os.WriteFile(filepath.Join(folder, PasscodeFile), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadSecrets(folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the passcode %q gave %v", content, err)
		}
	}
	for _, typed := range []string{"109 456 782", "109-456-782", "۱۰۹۴۵۶۷۸۲", "１０９　４５６　７８２"} {
		if !sameCode(typed, "109456782") || sameCode(typed, "109456783") {
			t.Errorf("%q is read as %q", typed, canonical(typed))
		}
	}
}
