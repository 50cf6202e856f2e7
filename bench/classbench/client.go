package classbench

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/bench/terminal"
	"github.com/synaptick/synaptick/tui/serve"
)

// Server is the real program, in a process of its own so that its memory and CPU can be read.
type Server struct {
	*exec.Cmd
	address string
	secrets serve.Secrets
	clients []*Client
}

// StartServer serves a class on loopback, with its keys and gradebook in a folder.
func StartServer(program, folder string, env ...string) (*Server, error) {
	secrets, err := serve.LoadSecrets(filepath.Join(folder, "synaptick"))
	if err != nil {
		return nil, err
	}
	book, err := os.MkdirTemp(folder, "class")
	if err != nil {
		return nil, err
	}
	s := &Server{Cmd: exec.Command(program, "serve", "--listen", "127.0.0.1:0", "--gradebook", book), secrets: secrets}
	s.Env = slices.Concat(os.Environ(), env, []string{"XDG_CONFIG_HOME=" + folder})
	banner, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		return nil, err
	}
	port := regexp.MustCompile(`-p (\d+) NAME@127.0.0.1`)
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		if found := port.FindStringSubmatch(lines.Text()); found != nil {
			s.address = "127.0.0.1:" + found[1]
			return s, nil
		}
	}
	return nil, errors.Join(errors.New("the server did not start"), s.Wait())
}

// Stop ends the server, and returns the most memory that it held and the CPU that it used. It needs Linux.
func (s *Server) Stop() (peak int64, cpu time.Duration, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
	if found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); found != nil {
		peak, err = strconv.ParseInt(string(found[1]), 10, 64)
	}
	for _, c := range s.clients {
		c.Close()
	}
	err = errors.Join(err, s.Process.Signal(os.Interrupt), s.Wait())
	return peak << 10, s.ProcessState.UserTime() + s.ProcessState.SystemTime(), err
}

// Client is a terminal of 120x40 with 256 colours. It counts the bytes on the wire, and can read them slowly.
type Client struct {
	net.Conn
	*terminal.Screen
	name     string
	received atomic.Int64
	frames   atomic.Int64 // writes to the screen
	last     atomic.Int64 // when the latest came, in Unix nanoseconds
	rate     atomic.Int64 // bytes a second, or 0 for no limit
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
	config := &gossh.ClientConfig{User: name, Auth: []gossh.AuthMethod{gossh.Password(code)}, HostKeyCallback: gossh.FixedHostKey(s.secrets.HostKey)}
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
	if err := errors.Join(session.RequestPty("xterm-256color", 40, 120, nil), session.Setenv("LANG", "C.UTF-8"), session.Start(command)); err != nil {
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

// screen counts the writes to a client's screen.
type screen struct{ *Client }

func (s screen) Write(p []byte) (int, error) {
	s.frames.Add(1)
	return s.Screen.Write(p)
}

// The probes are keys that go through the simulation's goroutine, repaint every pane, and change no run.
// Their answers differ in colour, so each is sent whole.
var (
	ownProbes      = probes{{"F", "forks the"}, {"x", "registers:"}}
	followerProbes = probes{{"r", "is the"}, {"x", "registers:"}}
)

type probes [2]struct{ key, answer string }

// probe presses the nth key, and returns how long its answer took to arrive. One that is never recognised,
// as when the renderer sends only the letters that differ from another message's, counts as the whole time allowed.
func (c *Client) probe(keys probes, n int) time.Duration {
	c.Expect(keys[n%2].answer)
	start := time.Now()
	c.Press(keys[n%2].key)
	_ = c.Wait()
	return time.Since(start)
}
