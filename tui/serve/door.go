package serve

import (
	"cmp"
	"context"
	"net"
	"strings"
	"sync"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/internal/text"
)

// TeacherName is the user name that asks for the teacher's code, and that no student can have.
const TeacherName = "teacher"

// identity is who a client has proved to be.
type identity struct {
	name  string
	owner string // the key to their seat; "" for a student with the class's passcode, who gets a new one
}

func (id identity) isTeacher() bool { return id.owner == TeacherName }

// ownerKey is where a connection's context holds the owner that a code has proved.
type ownerKey struct{}

// authentication always returns a method: with none, the library would admit anyone.
func (s *server) authentication() []ssh.Option {
	asked := wish.WithKeyboardInteractiveAuth(func(ctx ssh.Context, ask gossh.KeyboardInteractiveChallenge) bool {
		prompt := "Class passcode, or your resume code: "
		if isTeacherName(ctx.User()) {
			prompt = "Teacher's code: "
		} else if len(s.Keys) > 0 {
			return false
		}
		answers, err := ask("", "", []string{prompt}, []bool{false})
		return err == nil && len(answers) == 1 && s.takeCode(ctx, answers[0])
	})
	if len(s.Keys) == 0 {
		return []ssh.Option{asked, wish.WithPasswordAuth(s.takeCode)}
	}
	return []ssh.Option{asked, wish.WithPublicKeyAuth(func(ctx ssh.Context, key ssh.PublicKey) bool {
		_, listed := s.Keys[gossh.FingerprintSHA256(key)]
		return listed && !isTeacherName(ctx.User())
	})}
}

func isTeacherName(name string) bool { return strings.EqualFold(strings.TrimSpace(name), TeacherName) }

func (s *server) takeCode(ctx ssh.Context, code string) bool {
	const longestCode = 256
	code = code[:min(len(code), longestCode)]
	return s.guesses.judge(visitorOf(ctx).ctx, origin(ctx.RemoteAddr()), func() bool {
		owner := TeacherName
		right := sameCode(code, s.Secrets.TeacherCode)
		if !isTeacherName(ctx.User()) {
			owner = s.room.ownerOf(code)
			right = sameCode(code, s.Secrets.Passcode) || owner != ""
		}
		if right {
			ctx.SetValue(ownerKey{}, owner)
		}
		return right
	})
}

func (s *server) identify(session ssh.Session) identity {
	var id identity
	if owner, proved := session.Context().Value(ownerKey{}).(string); proved {
		id.owner = owner
	} else {
		id.owner = gossh.FingerprintSHA256(session.PublicKey())
	}
	name := []rune(strings.TrimSpace(text.Plain(cmp.Or(s.Keys[id.owner], session.User()))))
	id.name = cmp.Or(string(name[:min(len(name), maxNameLength)]), "student")
	return id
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
