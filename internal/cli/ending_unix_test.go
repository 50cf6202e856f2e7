//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/sim/session"
)

// await waits for something that must come true. The limit only keeps a failing test from hanging.
func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for range 6000 {
		if holds() {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatal("in vain, waited for " + what)
}

// ending starts the program in a home folder of its own.
type ending struct {
	*testing.T
	home string
}

func (e ending) command(args ...string) *exec.Cmd { return program(e.T, e.home, args...) }

func (e ending) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

// find returns the files under the home folder whose paths end so.
func (e ending) find(suffix string) (paths []string) {
	_ = filepath.WalkDir(e.home, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, suffix) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// killOnceSaved kills the program as soon as it has saved a run, which must then open and match a straight run.
func (e ending) killOnceSaved(cmd *exec.Cmd) {
	await(e.T, "a saved run", func() bool { return len(e.find(session.SaveExtension)) > 0 })
	e.must(cmd.Process.Kill())
	_ = cmd.Wait() // it was killed
	saved := runJSON(e.T, e.find(session.SaveExtension)[0], "-e", "step 0")
	straight := runJSON(e.T, "samact/xor", endless, "-e", fmt.Sprint("goto ", saved.Ticks))
	if saved.Ticks == 0 || saved.Checksum != straight.Checksum {
		e.Errorf("the run was saved at tick %d as %s, where a straight run has %s", saved.Ticks, saved.Checksum, straight.Checksum)
	}
}

func (e ending) killedApp(keys string) {
	cmd := e.command("samact/xor", endless)
	user, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		e.Skip("no pseudo-terminal:", err)
	}
	defer user.Close()
	_, err = bufio.NewReader(user).ReadString('?') // of the footer
	e.must(err)
	go io.Copy(io.Discard, user)
	_, err = user.WriteString(keys)
	e.must(err)
	e.killOnceSaved(cmd)
}

func (e ending) killedRun() {
	// Short moves to and fro last for ever, and keep the straight run that checks them short.
	script := filepath.Join(e.home, "script.txt")
	writeFile(e.T, script, strings.Repeat("goto 100000; goto 99999\n", 50_000))
	cmd := e.command("run", "samact/xor", endless, "--script", script, "--out", "results")
	e.must(cmd.Start())
	e.killOnceSaved(cmd)
}

func (e ending) closedPipe() {
	reader, writer, err := os.Pipe()
	e.must(err)
	e.must(reader.Close())
	cmd := e.command("run", "samact/digits", "--out", "results")
	cmd.Stdout = writer
	_ = cmd.Run() // its status tells
	result := runJSON(e.T, filepath.Join(e.home, "results", "run.synaptick"), "-e", "step 0")
	if status := cmd.ProcessState.ExitCode(); status != statusClosedPipe || result.Status != "finished" || len(e.find("metrics.json")) != 1 {
		e.Errorf("status %d, and the run is %s", status, result.Status)
	}
}

// stoppedServer is Ctrl+C on "serve 2>&1 | tee log": the reader ends too, before the server has said who has gone.
func (e ending) stoppedServer() {
	reader, writer, err := os.Pipe()
	e.must(err)
	cmd := e.command("serve", "--listen", "127.0.0.1:0")
	cmd.Stdout, cmd.Stderr = writer, writer
	e.must(cmd.Start())
	var port []string
	for lines := bufio.NewScanner(reader); port == nil && lines.Scan(); {
		port = regexp.MustCompile(`-p (\d+) `).FindStringSubmatch(lines.Text())
	}
	passcode := strings.TrimSpace(readFile(e.T, e.find("passcode")[0]))
	client, err := gossh.Dial("tcp", "127.0.0.1:"+port[1], &gossh.ClientConfig{
		User: "ann", Auth: []gossh.AuthMethod{gossh.Password(passcode)}, HostKeyCallback: gossh.InsecureIgnoreHostKey(),
	})
	e.must(err)
	defer client.Close()
	student, err := client.NewSession()
	e.must(err)
	keys, _ := student.StdinPipe()
	screen, _ := student.StdoutPipe()
	e.must(errors.Join(student.RequestPty("xterm", 24, 80, nil), student.Shell()))
	_, err = io.WriteString(keys, ":goto 777; print 3*4115\r")
	e.must(err)
	for seen := []byte{}; !bytes.Contains(seen, []byte("12345")); {
		piece := make([]byte, 4096)
		n, err := screen.Read(piece)
		e.must(err)
		seen = append(seen, piece[:n]...)
	}
	go io.Copy(io.Discard, screen)

	e.must(errors.Join(reader.Close(), cmd.Process.Signal(os.Interrupt)))
	_ = cmd.Wait() // its status depends on how much of the banner was read
	kept := e.find(session.SaveExtension)
	if len(kept) != 1 || runJSON(e.T, kept[0], "-e", "step 0").Ticks != 777 {
		e.Errorf("the server kept %q", kept)
	}
}

func TestNoEndingLosesWork(t *testing.T) {
	var all sync.WaitGroup // most of them only wait, so they need no core each
	for name, test := range map[string]func(ending){
		"the app is killed while it runs":      func(e ending) { e.killedApp(" ") },
		"the app is killed while it is paused": func(e ending) { e.killedApp(":step 77\r") },
		"the app is killed in a long command":  func(e ending) { e.killedApp(":goto 1e12\r") },
		"run is killed":                        ending.killedRun,
		"run's pipe is closed":                 ending.closedPipe,
		"the server's pipe is closed":          ending.stoppedServer,
	} {
		all.Go(func() { t.Run(name, func(t *testing.T) { test(ending{t, t.TempDir()}) }) })
	}
	all.Wait()
}
