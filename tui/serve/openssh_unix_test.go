//go:build unix

package serve

import (
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/crypto/ssh/knownhosts"
)

// openSSH is the real client in a terminal, with no configuration, agent or keys of the user's.
type openSSH struct {
	*screen
	process *os.Process
	tty     *os.File
}

func (c *classroom) openSSH(name, code, command string, environ ...string) openSSH {
	c.Helper()
	program, err := exec.LookPath("ssh")
	if err != nil {
		c.Skip("OpenSSH's ssh is not installed (Debian: openssh-client)")
	}
	home := c.TempDir()
	known := filepath.Join(home, "known_hosts")
	if err := os.WriteFile(known, []byte(knownhosts.Line([]string{c.address}, c.Secrets.HostKey)+"\n"), 0o600); err != nil {
		c.Fatal(err)
	}
	host, port, _ := net.SplitHostPort(c.address)
	cmd := exec.Command(program, "-F", "/dev/null", "-o", "UserKnownHostsFile="+known, "-o", "GlobalKnownHostsFile=/dev/null",
		"-o", "StrictHostKeyChecking=yes", "-o", "IdentityAgent=none", "-o", "IdentityFile=none", "-o", "PubkeyAuthentication=no",
		"-o", "SendEnv=LANG NO_COLOR", "-t", "-p", port, name+"@"+host, command)
	cmd.Env = append(environ, "HOME="+home, "LANG=C.UTF-8")
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		c.Fatal(err)
	}
	s := newScreen(c.T, 80, 24)
	s.keys = tty
	go io.Copy(s, tty)
	c.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
		tty.Close()
	})
	s.shows("Class passcode").press("1\r").shows("That code is wrong")
	s.comesTo("a second prompt", func(shown string) bool { return strings.Count(shown, "Class passcode") == 2 })
	s.press(code + "\r").shows("q quit")
	return openSSH{s, cmd.Process, tty}
}

func TestOpenSSHGoesThroughALessonResizesDropsAndResumes(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	ann := c.openSSH("ann", c.Secrets.Passcode, "tick", "TERM=xterm-256color")
	ann.shows("Integrate").press(".").shows("✓ Done", "118 + 21").press("n..n....").shows("The error", "✓✓✓·······")

	ann.mu.Lock()
	ann.emulator.Resize(120, 40)
	ann.mu.Unlock()
	if err := pty.Setsize(ann.tty, &pty.Winsize{Cols: 120, Rows: 40}); err != nil {
		t.Fatal(err)
	}
	code := ann.shows("Parameters", "Lessons", "✓✓✓·······").code()
	ann.comesTo("the footer on the last line", func(shown string) bool { return strings.Contains(strings.Split(shown, "\n")[39], "q quit") })

	if err := ann.process.Kill(); err != nil {
		t.Fatal(err)
	}
	c.logs("ann has gone")
	back := c.openSSH("ann", code, "", "TERM=xterm-256color")
	back.shows("Welcome back", "The error", "phase ERROR", "✓✓✓·······").press("n.:answer a\rn:answer 89\r.n.....:answer 22\rn")
	back.shows("Change the past").press("\r").shows("set l1.theta[1]").press("0.6\r:step tick\r").shows("✓✓✓✓✓✓✓✓✓✓")
	back.press("n").shows("10 of 10 tasks done")
	back.press("q").isTold("Your run is kept")
}

func TestOpenSSHClientsEachGetTheirOwnColours(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	palette := regexp.MustCompile(`[\[;]38[;:]5[;:]\d+`)
	basic := regexp.MustCompile(`\x1b\[(\d;)*3[1-7][;m]`)
	rich := c.openSSH("rich", c.Secrets.Passcode, "", "TERM=xterm-256color")
	poor := c.openSSH("poor", c.Secrets.Passcode, "", "TERM=xterm")
	none := c.openSSH("none", c.Secrets.Passcode, "", "TERM=screen", "NO_COLOR=1")
	for name, want := range map[string]struct {
		openSSH
		palette, basic bool
	}{"256": {rich, true, false}, "16": {poor, false, true}, "no": {none, false, false}} {
		sent := want.press(":goto 99\r").shows("tick 99").raw.String()
		if palette.MatchString(sent) != want.palette || !want.palette && basic.MatchString(sent) != want.basic {
			t.Errorf("the client with %s colours got %q and %q", name, palette.FindString(sent), basic.FindString(sent))
		}
	}
}
