package serve

import (
	"context"
	"fmt"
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

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim/lesson"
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
		size := l.filter(nil, tea.WindowSizeMsg{Width: 1 << 30, Height: 1 << 30})
		if size != (tea.WindowSizeMsg{Width: maxWidth, Height: maxHeight}) {
			t.Errorf("a huge window became %v", size)
		}
		time.Sleep(2 * time.Minute)
		if ctx.Err() == nil {
			t.Fatal("an idle student stayed")
		}
	})
}

func TestKeptSeatsAreBoundedInNumberAndWaitForNextWeeksClass(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var r room
		config := Config{Catalog: presets.Catalog{}, Default: "xor", Limits: Limits{Clients: 2, Memory: 1 << 40}}
		config.Book = &gradebook.Book{Folder: t.TempDir()}
		if err := r.open(config, log.New(io.Discard, "", 0)); err != nil {
			t.Fatal(err)
		}
		defer r.close()
		visit := func(name string, inputs int) *member {
			me := newOccupant(nil)
			m, _, err := r.enter(identity{name: name}, me)
			if err == nil {
				_, err = r.seatOf(m)
			}
			if err != nil {
				t.Fatal(err)
			}
			defer r.occupants.Done()
			r.leave(m, me, inputs)
			return m
		}
		worked, marked := visit("ann", 100), visit("bob", 1)
		r.amend(marked, func(s *gradebook.Student) { s.Put(lesson.Sheet{Marks: []lesson.Mark{{Attempts: 1}}}) })
		for i := range 10 {
			visit(fmt.Sprint("cy", i), 5)
		}
		if students, _ := r.Book.Students(); len(students) != mostUnmarked(2)+1 || r.holderOf(worked.Code) == "" {
			t.Fatalf("%d students are kept, and the one with work is %q", len(students), r.holderOf(worked.Code))
		}
		time.Sleep(7 * 24 * time.Hour)
		visit("dee", 0)
		if students, _ := r.Book.Students(); r.holderOf(worked.Code) == "" || r.holderOf(marked.Code) == "" || marked.seat.Load() != nil {
			t.Fatalf("after a week the gradebook has %+v", students)
		}
	})
}

func TestSecretsArePrivateAndSurviveARestart(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	first, err := LoadSecrets(folder)
	again, errAgain := LoadSecrets(folder)
	sameCodes := first.Passcode == again.Passcode && first.TeacherCode == again.TeacherCode
	if err != nil || errAgain != nil || !sameCodes || !ssh.KeysEqual(first.HostKey, again.HostKey) {
		t.Fatalf("%v, %v, or the secrets changed", err, errAgain)
	}
	for _, name := range []string{HostKeyFile, PasscodeFile, TeacherCodeFile} {
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
	for content, want := range map[string]string{"": "at least 8", "1234\n": "at least 8", first.TeacherCode: "could be the teacher"} {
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
