// Package serve is the classroom: an SSH server that gives each client the app on a simulator of their own.
//
// A client passes the door, which authenticates, and enters the room as a member of the gradebook.
// A member's seat holds their runs, and outlives the connection.
// Nothing that a client sends reaches a shell, a file or another port: a session only ever runs the app or one of
// the few words in client.go and teacher.go, and a seat's workspace has sim.NoFiles.
package serve

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
)

// Config is what a server offers, and to whom.
type Config struct {
	Catalog sim.Catalog
	Default string // the preset that opens when none is named
	Lessons []*lesson.Lesson

	Secrets Secrets
	Keys    Keys // if there are any, students need one of them, and the passcode opens nothing
	Limits
	Lesson *lesson.Lesson // if set, it opens for every student who asks for nothing else

	Book *gradebook.Book
	// Lockers is how the paths start at which the first release kept this server's seats, if it did.
	Lockers string

	Log io.Writer // who comes and goes; never a code
}

// server is a classroom that is being served.
type server struct {
	Config
	ctx     context.Context // ends when the teacher stops it
	log     *log.Logger
	lobby   lobby
	guesses guesses
	room    room
}

var errStopped = errors.New("the server has been stopped")

// Serve runs a classroom on a listener until the context ends.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	defer listener.Close()
	s := &server{Config: config, log: log.New(config.Log, "", log.Ltime)}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.ctx = ctx
	s.lobby.size = lobbySize(config.Clients)

	door, err := wish.NewServer(
		wish.WithHostKeyPEM(config.Secrets.hostKey),
		wish.WithVersion("synaptick"),
		ssh.WrapConn(s.lobby.admit),
	)
	if err != nil {
		return err
	}
	// With no handlers for other channels, for requests or for subsystems, forwarding and SFTP are refused.
	door.ChannelHandlers = map[string]ssh.ChannelHandler{"session": openSession}
	door.RequestHandlers = map[string]ssh.RequestHandler{}
	door.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
	door.Handler = s.handle
	door.ServerConfigCallback = s.authentication
	door.PtyCallback = s.allowsTerminal
	if err := s.room.open(config, s.log); err != nil {
		return err
	}

	context.AfterFunc(ctx, func() { listener.Close() })
	err = door.Serve(listener)
	if ctx.Err() != nil {
		err = nil
	}
	stop()
	err = errors.Join(err, s.room.close())
	s.lobby.close()
	return err
}

// farewellTime is how long a client that is being sent away has to take its last message.
const farewellTime = 2 * time.Second
