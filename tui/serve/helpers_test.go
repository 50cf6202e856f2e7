package serve

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/presets"
)

// sized returns how often to do something: seldom in the usual run, and often with SYNAPTICK_THOROUGH set.
func sized(usual, most int) int {
	if os.Getenv("SYNAPTICK_THOROUGH") != "" {
		return most
	}
	return usual
}

// eventually waits for something that must come true. The limit only keeps a failing test from hanging.
func eventually(t *testing.T, holds func() bool, describe func() string) {
	t.Helper()
	for n := range 1000 {
		if holds() {
			return
		}
		time.Sleep(time.Duration(min(2+n, 30)) * time.Millisecond)
	}
	t.Fatal(describe())
}

func awaitText(t *testing.T, where string, read func() string, text string) {
	t.Helper()
	isThere := func() bool { return strings.Contains(read(), text) }
	eventually(t, isThere, func() string { return fmt.Sprintf("%s lacks %q:\n%s", where, text, read()) })
}

// lockedBuffer is written by one goroutine and read by another.
type lockedBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}

// classroom is a server on a loopback port that the system picks.
type classroom struct {
	*testing.T
	Config
	address string
	log     lockedBuffer
	stop    func()
}

func openClass(t *testing.T, adjust ...func(*Config)) *classroom {
	secrets, err := LoadSecrets(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	c := &classroom{T: t}
	c.Config = Config{Catalog: presets.Catalog{}, Default: "samact/xor", Secrets: secrets, Limits: DefaultLimits, Log: &c.log}
	c.Lessons = presets.Lessons()
	c.Book = &gradebook.Book{Folder: t.TempDir()}
	for _, change := range adjust {
		change(&c.Config)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c.address = listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- Serve(ctx, listener, c.Config) }()
	c.stop = sync.OnceFunc(func() {
		cancel()
		if <-ended != nil {
			t.Error("the server failed")
		}
	})
	t.Cleanup(func() {
		c.stop()
		if t.Failed() {
			t.Log(c.log.String())
		}
	})
	return c
}

// reopen starts a class that has been stopped.
func (c *classroom) reopen() *classroom {
	return openClass(c.T, func(config *Config) {
		log := config.Log
		*config = c.Config
		config.Log = log
	})
}

func (c *classroom) dial(name string, auth ...gossh.AuthMethod) (*gossh.Client, error) {
	return gossh.Dial("tcp", c.address, &gossh.ClientConfig{User: name, Auth: auth, HostKeyCallback: gossh.FixedHostKey(c.Secrets.HostKey)})
}

func (c *classroom) login(name, code string) *gossh.Client {
	c.Helper()
	client, err := c.dial(name, gossh.Password(code))
	if err != nil {
		c.Fatal(err)
	}
	c.Cleanup(func() { client.Close() })
	return client
}

func (c *classroom) student(name, command string) *screen {
	return c.open(c.login(name, c.Secrets.Passcode), command)
}

func (c *classroom) teacher(command string) *screen {
	return c.open(c.login(TeacherName, c.Secrets.TeacherCode), command)
}

func (c *classroom) logs(text string) {
	c.Helper()
	awaitText(c.T, "the log", c.log.String, text)
}

// ask runs a command without a terminal, and returns all that it wrote.
func (c *classroom) ask(client *gossh.Client, command string) (string, error) {
	c.Helper()
	session := c.session(client)
	defer session.Close()
	out, err := session.CombinedOutput(command)
	return string(out), err
}

// session waits for the connection's last one to be closed.
func (c *classroom) session(client *gossh.Client) (session *gossh.Session) {
	c.Helper()
	var err error
	opens := func() bool {
		session, err = client.NewSession()
		return err == nil
	}
	eventually(c.T, opens, func() string { return err.Error() })
	return session
}

// screen is a client's terminal.
type screen struct {
	*testing.T
	client  *gossh.Client
	session *gossh.Session
	keys    io.Writer
	raw     lockedBuffer

	mu       sync.Mutex
	emulator *vt.Emulator
}

func newScreen(t *testing.T, width, height int) *screen {
	s := &screen{T: t, emulator: vt.NewEmulator(width, height)}
	go io.Copy(io.Discard, s.emulator) // its answers to queries
	t.Cleanup(s.release)
	return s
}

// release frees the emulator, whose 5 MB would count against the memory of every later test's server.
func (s *screen) release() {
	s.emulator.InputPipe().(io.Closer).Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator = nil
}

func (c *classroom) open(client *gossh.Client, command string) *screen {
	c.Helper()
	s := newScreen(c.T, 100, 30)
	s.client, s.session = client, c.session(client)
	s.session.Stdout, s.session.Stderr = s, &s.raw
	var err error
	if s.keys, err = s.session.StdinPipe(); err == nil {
		err = s.session.RequestPty("xterm-256color", 30, 100, nil)
	}
	if err == nil {
		err = s.session.Setenv("LANG", "C.UTF-8")
	}
	if err == nil {
		err = s.session.Start(command)
	}
	if err != nil {
		c.Fatal(err)
	}
	return s
}

func (s *screen) Write(p []byte) (int, error) {
	s.raw.Write(p)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.emulator == nil {
		return 0, io.ErrClosedPipe
	}
	return s.emulator.Write(p)
}

func (s *screen) text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

func (s *screen) press(keys string) *screen {
	fmt.Fprint(s.keys, keys)
	return s
}

func (s *screen) shows(texts ...string) *screen {
	s.Helper()
	for _, text := range texts {
		awaitText(s.T, "the screen", s.text, text)
	}
	return s
}

// comesTo waits until the whole screen is as wanted, since a frame may arrive in pieces.
func (s *screen) comesTo(want string, holds func(shown string) bool) {
	s.Helper()
	eventually(s.T, func() bool { return holds(s.text()) }, func() string { return fmt.Sprintf("want %s:\n%s", want, s.text()) })
}

// isTold waits for a message outside the app's screen.
func (s *screen) isTold(text string) {
	s.Helper()
	isTold := func() bool { return strings.Contains(s.raw.String(), text) }
	eventually(s.T, isTold, func() string { return fmt.Sprintf("the client was not told %q:\n%s", text, s.text()) })
}

var resumeCode = regexp.MustCompile(`resume code is (\d{3} \d{3} \d{3} \d{3})`)

func (s *screen) code() string {
	s.Helper()
	s.isTold("After a drop")
	return resumeCode.FindStringSubmatch(s.raw.String())[1]
}
