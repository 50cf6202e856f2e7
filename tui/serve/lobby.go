package serve

import (
	"context"
	"io"
	"net"
	"slices"
	"sync"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// lobby holds the connections that are not at a seat: those that are logging in, or have asked for nothing.
// It bounds their number and their time.
type lobby struct {
	size int

	mu       sync.Mutex
	visitors []*visitor // the oldest first
	closed   bool
}

// visitor is a connection.
type visitor struct {
	net.Conn
	hangUp  context.CancelFunc
	ctx     context.Context // ends when it is closed, even while nothing reads from it
	timeout *time.Timer
	channel sync.Mutex      // held while its one session is open
	sizes   chan ssh.Window // that session's latest resize
	raw     io.Writer       // that session's output, without the library's terminal
}

type visitorKey struct{}

func visitorOf(ctx ssh.Context) *visitor { return ctx.Value(visitorKey{}).(*visitor) }

func (v *visitor) Close() error {
	v.hangUp()
	return v.Conn.Close()
}

func (l *lobby) admit(ctx ssh.Context, conn net.Conn) net.Conn {
	v := &visitor{Conn: conn}
	v.ctx, v.hangUp = context.WithCancel(ctx)
	ctx.SetValue(visitorKey{}, v)
	l.enter(v)
	context.AfterFunc(v.ctx, func() { l.leave(v) })
	return v
}

// enter makes room, if need be, at the cost of the address that has the most connections waiting.
func (l *lobby) enter(v *visitor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case v.ctx.Err() != nil:
		return
	case l.closed:
		v.Close()
		return
	case len(l.visitors) >= l.size:
		counts, most := map[string]int{}, 0
		for _, other := range l.visitors {
			counts[origin(other.RemoteAddr())]++
			most = max(most, counts[origin(other.RemoteAddr())])
		}
		i := slices.IndexFunc(l.visitors, func(other *visitor) bool { return counts[origin(other.RemoteAddr())] == most })
		l.visitors[i].Close()
		l.remove(i)
	}
	v.timeout = time.AfterFunc(lobbyTime, func() { v.Close() })
	l.visitors = append(l.visitors, v)
}

func (l *lobby) leave(v *visitor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.Index(l.visitors, v); i >= 0 {
		l.remove(i)
	}
}

func (l *lobby) remove(i int) {
	l.visitors[i].timeout.Stop()
	l.visitors = slices.Delete(l.visitors, i, i+1)
}

func (l *lobby) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	for _, v := range l.visitors {
		v.Close()
	}
}

// openSession allows a connection one session at a time, and shows the library only the requests that the app has a use for.
func openSession(srv *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	v := visitorOf(ctx)
	if !v.channel.TryLock() {
		_ = channel.Reject(gossh.ResourceShortage, "one session at a time: open another connection") // it fails only if the client has gone
		return
	}
	defer v.channel.Unlock()
	ssh.DefaultSessionHandler(srv, conn, screened{channel, v}, ctx)
}

type screened struct {
	gossh.NewChannel
	visitor *visitor
}

// passedSettings are the variables that pick a client's glyphs and colours.
var passedSettings = []string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"}

func (s screened) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := s.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	passed := make(chan *gossh.Request)
	sizes := make(chan ssh.Window, 1)
	s.visitor.sizes = sizes
	s.visitor.raw = channel
	go func() {
		defer close(passed)
		count := 0
		for request := range requests {
			if size, ok := newSize(request); ok {
				select { // only the latest matters, and the library would wait for it to be taken
				case <-sizes:
				default:
				}
				sizes <- size
				_ = request.Reply(true, nil) // it fails only if the client has gone
				continue
			}
			count++
			if count <= maxSetupRequests && isUseful(request) {
				passed <- request
			} else {
				_ = request.Reply(false, nil)
			}
		}
	}()
	return channel, passed, nil
}

func newSize(request *gossh.Request) (ssh.Window, bool) {
	var size struct{ Width, Height, PixelsWide, PixelsHigh uint32 }
	ok := request.Type == "window-change" && gossh.Unmarshal(request.Payload, &size) == nil
	return ssh.Window{Width: int(size.Width), Height: int(size.Height)}, ok
}

func isUseful(request *gossh.Request) bool {
	var setting struct{ Name, Value string }
	if request.Type == "env" && gossh.Unmarshal(request.Payload, &setting) == nil {
		return slices.Contains(passedSettings, setting.Name) && len(setting.Value) <= maxSettingLength
	}
	return slices.Contains([]string{"pty-req", "shell", "exec"}, request.Type)
}
