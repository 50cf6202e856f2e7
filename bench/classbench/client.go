package classbench

import (
	"errors"
	"net"
	"strings"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/bench/terminal"
	"github.com/synaptick/synaptick/tui/serve"
)

const width, height = 120, 40

// Client is a terminal with 256 colours. It counts the bytes on the wire, and can read them slowly.
type Client struct {
	net.Conn
	*terminal.Screen
	name      string
	received  atomic.Int64
	frames    atomic.Int64 // writes to the screen
	recording recording
	last      atomic.Int64 // when the latest came, in Unix nanoseconds
	rate      atomic.Int64 // bytes a second, or 0 for no limit
}

// Connect logs in, and waits for the first frame. A rate above 0 limits the bytes a second that are read.
func (s *Server) Connect(name, command string, rate int64) (*Client, error) {
	conn, err := net.Dial("tcp", s.address)
	if err != nil {
		return nil, err
	}
	c := &Client{Conn: conn, name: name, Screen: terminal.NewScreen()}
	c.rate.Store(rate)
	code := s.secrets.Passcode
	s.clients = append(s.clients, c)
	if name == serve.TeacherName {
		code = s.secrets.TeacherCode
	}
	config := &gossh.ClientConfig{User: name, Auth: []gossh.AuthMethod{gossh.Password(code)}}
	config.HostKeyCallback = gossh.FixedHostKey(s.secrets.HostKey)
	connection, channels, requests, err := gossh.NewClientConn(c, s.address, config)
	if err != nil {
		return nil, err
	}
	session, err := gossh.NewClient(connection, channels, requests).NewSession()
	if err != nil {
		return nil, err
	}
	session.Stdout = screen{c}
	if c.Keys, err = session.StdinPipe(); err != nil {
		return nil, err
	}
	err = errors.Join(session.RequestPty("xterm-256color", height, width, nil), session.Setenv("LANG", "C.UTF-8"), session.Start(command))
	if err != nil {
		return nil, err
	}
	return c, c.Wait()
}

// Write sends bytes on the wire.
func (c *Client) Write(p []byte) (int, error) { return c.Conn.Write(p) }

func (c *Client) Read(p []byte) (int, error) {
	const packet = 512
	rate := c.rate.Load()
	if rate > 0 {
		p = p[:min(len(p), packet)]
	}
	n, err := c.Conn.Read(p)
	c.received.Add(int64(n))
	c.last.Store(time.Now().UnixNano())
	if rate > 0 {
		time.Sleep(time.Duration(n) * time.Second / time.Duration(rate))
	}
	return n, err
}

// screen counts and records the writes to a client's screen.
type screen struct{ *Client }

func (s screen) Write(p []byte) (int, error) {
	s.frames.Add(1)
	s.recording.add(p)
	return s.Screen.Write(p)
}

// The probes are keys that go through the simulation's goroutine, repaint every pane, and change no run.
// Their answers differ in colour, so that each is nearly always sent whole.
var (
	ownProbes      = probes{{"F", "forks the"}, {"x", "registers:"}}
	followerProbes = probes{{"r", "is the"}, {"x", "registers:"}}
)

type probes [2]struct{ key, answer string }

// probe presses the nth key, and returns how long its answer took to arrive. If that never comes whole, as when the
// renderer sends only the letters that differ from another message's, the recording tells when it stood on the screen.
// One that never did counts as the whole time allowed.
func (c *Client) probe(keys probes, n int) time.Duration {
	answer := keys[n%2].answer
	c.Expect(answer)
	start := time.Now()
	c.Press(keys[n%2].key)
	if c.Wait() != nil {
		if shown, found := c.recording.firstShows(answer, start); found {
			return shown.Sub(start)
		}
	}
	return time.Since(start)
}

// isAtWork reports whether the status line says that the run is going, or that a command is.
// Silence says nothing: a screen stands still while its runner rests for having had more than its share.
func (c *Client) isAtWork() bool {
	status, _, _ := strings.Cut(c.recording.lastScreen(), "\n")
	return strings.Contains(status, "RUNNING") || strings.Contains(status, "WORKING")
}
