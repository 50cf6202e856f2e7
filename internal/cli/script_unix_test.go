//go:build unix

package cli

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// scriptedApp is the program on a pseudo-terminal.
type scriptedApp struct {
	*testing.T
	cmd  *exec.Cmd
	user *os.File
}

func startScriptedApp(t *testing.T, home string, args ...string) scriptedApp {
	cmd := program(t, home, args...)
	user, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 120, Rows: 40})
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	// A program that hangs is killed, which fails the read that waits for it.
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		user.Close()
	})
	return scriptedApp{t, cmd, user}
}

func (app scriptedApp) await(text string) {
	app.Helper()
	var seen []byte
	for buffer := make([]byte, 4096); !bytes.Contains(seen, []byte(text)); {
		n, err := app.user.Read(buffer)
		if err != nil {
			app.Fatalf("%v before %q:\n%q", err, text, seen)
		}
		seen = append(seen, buffer[:n]...)
	}
}

func (app scriptedApp) press(keys string) {
	if _, err := app.user.WriteString(keys); err != nil {
		app.Fatal(err)
	}
}

// ends waits for an exit status, and returns what the program wrote meanwhile.
func (app scriptedApp) ends(status int) []byte {
	app.Helper()
	output, _ := io.ReadAll(app.user) // a closed terminal reads as an error
	_ = app.cmd.Wait()                // the status tells the same
	if got := app.cmd.ProcessState.ExitCode(); got != status {
		app.Errorf("exit status %d, want %d:\n%q", got, status, output)
	}
	return output
}

func TestTheAppRunsItsScriptOnScreen(t *testing.T) {
	stopThenQuit := func(key string) func(scriptedApp) {
		return func(app scriptedApp) {
			app.press(key)
			app.await("PAUSED")
			app.press("q")
		}
	}
	for name, stop := range map[string]func(scriptedApp){
		"space":   stopThenQuit(" "),
		"esc":     stopThenQuit("\x1b[27u"),
		"q":       func(app scriptedApp) { app.press("q") },
		"ctrl+c":  func(app scriptedApp) { app.press("\x03") },
		"SIGTERM": func(app scriptedApp) { _ = app.cmd.Process.Signal(syscall.SIGTERM) },
	} {
		t.Run(name+" stops it and keeps the run", func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			app := startScriptedApp(t, home, "samact/digits", "--set", "epochs=10000", "-e", "continue")
			app.await("WORKING")
			stop(app)
			app.ends(0)

			app = startScriptedApp(t, home)
			app.await("to resume samact/digits")
			app.press("q")
			app.ends(0)
		})
	}

	t.Run("a later failure shows on the screen", func(t *testing.T) {
		app := startScriptedApp(t, t.TempDir(), "samact/xor", "-e", "step 5; print nonsense")
		app.await("nonsense")
		app.press("q")
		app.ends(0)
	})

	t.Run("a bad script opens no screen", func(t *testing.T) {
		notAFolder := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, script := range []string{"continue; nonsense", "continue; save " + filepath.Join(notAFolder, "run")} {
			output := startScriptedApp(t, t.TempDir(), "samact/xor", "-e", script).ends(statusBadInput)
			if bytes.Contains(output, []byte("\x1b[?1049h")) {
				t.Errorf("%q opened the screen", script)
			}
		}
	})
}
