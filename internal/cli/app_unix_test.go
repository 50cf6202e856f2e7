//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
)

// startApp runs the command line on a pseudo-terminal, and returns once the screen has shown some text.
func startApp(t *testing.T, awaited string, args ...string) (user, tty *os.File, status chan int) {
	user, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { user.Close(); tty.Close() })
	if err := pty.Setsize(user, &pty.Winsize{Cols: 120, Rows: 40}); err != nil {
		t.Fatal(err)
	}
	status = make(chan int, 1)
	go func() { status <- Main(args, tty, tty, tty) }()
	var seen []byte
	for screen := bufio.NewReader(user); !bytes.HasSuffix(seen, []byte(awaited)); {
		b, err := screen.ReadByte()
		seen = append(seen, b)
		if err != nil {
			t.Fatalf("%v before %q:\n%s", err, awaited, seen)
		}
	}
	return user, tty, status
}

func TestEveryEndOfTheAppSavesTheRun(t *testing.T) {
	signal := func(s syscall.Signal) func(*os.File) {
		return func(*os.File) { _ = syscall.Kill(os.Getpid(), s) }
	}
	quit := func(user *os.File) { _, _ = user.WriteString("q") }
	for name, end := range map[string]func(user *os.File){
		"q": quit, "SIGHUP": signal(syscall.SIGHUP), "SIGTERM": signal(syscall.SIGTERM), "closed": nil,
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("XDG_CACHE_HOME", t.TempDir())
			t.Setenv("HOME", t.TempDir())
			t.Setenv("XDG_CONFIG_HOME", t.TempDir())
			t.Setenv("TERM", "xterm-256color")
			user, tty, status := startApp(t, "quit", "samact/xor", "-e", "step 123")
			if end == nil {
				user.Close()
			} else {
				go io.Copy(io.Discard, user)
				end(user)
			}
			if got := <-status; got != 0 {
				t.Errorf("exit status %d", got)
			}
			if end != nil && !isCooked(t, tty) {
				t.Error("the terminal is still raw")
			}

			user, _, status = startApp(t, "to resume samact/xor at tick 123")
			go io.Copy(io.Discard, user)
			quit(user)
			<-status
		})
	}
}

// isCooked reports whether making the terminal raw changes it.
func isCooked(t *testing.T, tty *os.File) bool {
	before, err := term.MakeRaw(tty.Fd())
	if err != nil {
		t.Fatal(err)
	}
	after, err := term.GetState(tty.Fd())
	return err == nil && *before != *after
}

func TestAPresetThatNeedsDataAsksForIt(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	user, _, status := startApp(t, "load samact/classify --data", "samact/classify", "--ascii")
	go io.Copy(io.Discard, user)
	_, _ = user.WriteString("\x03\x03")
	if got := <-status; got != 0 {
		t.Errorf("exit status %d", got)
	}
}

func TestWithoutATerminalTheAppPointsToRun(t *testing.T) {
	var out, errOut strings.Builder
	status := Main([]string{"samact/xor"}, strings.NewReader(""), &out, &errOut)
	if status != statusBadInput || !strings.Contains(errOut.String(), "synaptick run samact/xor") {
		t.Errorf("exit status %d: %s", status, &errOut)
	}
}
