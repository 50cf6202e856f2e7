package serve

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/internal/text"
)

// TeacherName is the user name that asks for the teacher's code, and that no student can have.
const TeacherName = "teacher"

// identity is who a client has proved to be. One with neither a member nor a key has only the class's passcode.
type identity struct {
	name   string
	member string // the ID that a code has proved
	key    string // a fingerprint
}

func (id identity) isTeacher() bool { return id.member == gradebook.TeacherID }

// The extensions of a connection's permissions that say what it has proved.
const provedMember, provedKey = "member", "key"

var errRefused = errors.New("permission denied")

// refusal is an error whose reason the client shows.
func refusal(reason string) error { return &gossh.BannerError{Err: errRefused, Message: reason + "\n"} }

// authentication always gives a method: with none, the library would admit anyone.
func (s *server) authentication(ctx ssh.Context) *gossh.ServerConfig {
	config := &gossh.ServerConfig{}
	config.KeyboardInteractiveCallback = func(conn gossh.ConnMetadata, ask gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
		prompt := "Class passcode, or your resume code: "
		if isTeacherName(conn.User()) {
			prompt = "Teacher's code: "
		} else if len(s.Keys) > 0 {
			return nil, errRefused
		}
		answers, err := ask("", "", []string{prompt}, []bool{false})
		if err != nil || len(answers) != 1 {
			return nil, errRefused
		}
		return s.takeCode(ctx, conn, answers[0])
	}
	if len(s.Keys) > 0 {
		config.PublicKeyCallback = s.takeKey
		return config
	}
	config.PasswordCallback = func(conn gossh.ConnMetadata, code []byte) (*gossh.Permissions, error) {
		return s.takeCode(ctx, conn, string(code))
	}
	return config
}

func isTeacherName(name string) bool { return strings.EqualFold(strings.TrimSpace(name), TeacherName) }

func (s *server) takeKey(conn gossh.ConnMetadata, public gossh.PublicKey) (*gossh.Permissions, error) {
	fingerprint := gossh.FingerprintSHA256(public)
	switch key, listed := s.Keys[fingerprint]; {
	case !listed || isTeacherName(conn.User()):
		return nil, errRefused
	case key.hasExpired():
		return nil, refusal("Your key has expired in this class: ask the teacher.")
	}
	return &gossh.Permissions{Extensions: map[string]string{provedKey: fingerprint}}, nil
}

func (s *server) takeCode(ctx ssh.Context, conn gossh.ConnMetadata, code string) (*gossh.Permissions, error) {
	const longestCode = 256
	code = code[:min(len(code), longestCode)]
	member := gradebook.TeacherID
	right := s.guesses.judge(visitorOf(ctx).ctx, origin(conn.RemoteAddr()), func() bool {
		if isTeacherName(conn.User()) {
			return sameCode(code, s.Secrets.TeacherCode)
		}
		member = s.room.holderOf(code)
		return sameCode(code, s.Secrets.Passcode) || member != ""
	})
	switch {
	case right:
		return &gossh.Permissions{Extensions: map[string]string{provedMember: member}}, nil
	case isTeacherName(conn.User()):
		return nil, refusal("That is not the teacher's code.")
	case len(canonical(code)) == 3*privateGroups:
		return nil, refusal("That resume code is wrong, or has expired. Try it again, or the passcode, or ask the teacher for a new code.")
	}
	return nil, refusal("That code is wrong: it is neither the class's passcode nor a resume code, which has 12 digits.")
}

func (s *server) identify(ctx ssh.Context) identity {
	proved := ctx.Value(ssh.ContextKeyConn).(*gossh.ServerConn).Permissions.Extensions
	id := identity{member: proved[provedMember], key: proved[provedKey]}
	name := []rune(strings.TrimSpace(text.Plain(cmp.Or(s.Keys[id.key].Name, ctx.User()))))
	id.name = cmp.Or(string(name[:min(len(name), maxNameLength)]), "student")
	return id
}

func (s *server) allowsTerminal(ctx ssh.Context, _ ssh.Pty) bool {
	return !s.Keys[s.identify(ctx).key].NoTerminal
}

// origin returns what counts as one address. Whoever has one IPv6 address has the whole /64.
func origin(addr net.Addr) string {
	tcp, ok := addr.(*net.TCPAddr)
	switch {
	case !ok:
		return addr.String()
	case tcp.IP.To4() == nil:
		return tcp.IP.Mask(net.CIDRMask(64, 128)).String()
	}
	return tcp.IP.String()
}

// guesses slows wrong codes. The codes from one address are judged in turn, and a wrong one keeps the turn for guessTime.
// So guessing on many connections is no faster, and a right code from behind the same router only waits its turn.
type guesses struct {
	mu     sync.Mutex
	queues map[string]*queue
}

type queue struct {
	turn    chan struct{}
	waiting int
}

func (g *guesses) judge(ctx context.Context, address string, isRight func() bool) bool {
	g.mu.Lock()
	if g.queues == nil {
		g.queues = map[string]*queue{}
	}
	q := cmp.Or(g.queues[address], &queue{turn: make(chan struct{}, 1)})
	g.queues[address] = q
	q.waiting++
	g.mu.Unlock()
	defer func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		q.waiting--
		if q.waiting == 0 {
			delete(g.queues, address)
		}
	}()

	select {
	case q.turn <- struct{}{}:
		defer func() { <-q.turn }()
	case <-ctx.Done():
		return false
	}
	if isRight() {
		return true
	}
	time.Sleep(guessTime) // even if the client has hung up
	return false
}
