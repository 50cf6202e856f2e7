//go:build unix

package cli

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/synaptick/synaptick/sim/session"
)

// asProgram is the variable that has the test binary act as Synaptick, for the tests that need a process of their own.
const asProgram = "SYNAPTICK_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		session.KeepPeriod = 300 * time.Millisecond
		os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

// program returns a command line that works in a home folder, and is killed when the test ends.
func program(t *testing.T, home string, args ...string) *exec.Cmd {
	if os.Getenv("SYNAPTICK_EMULATED") != "" {
		t.Skip("an emulated test cannot start programs")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir = home
	cmd.Env = []string{asProgram + "=1", "HOME=" + home, "TERM=xterm-256color", "LANG=C.UTF-8"}
	return cmd
}
