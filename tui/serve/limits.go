package serve

import (
	"errors"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Limits are the bounds that a teacher may choose. Every other bound on a client is in this file too.
type Limits struct {
	Clients int           // students connected at once
	Memory  uint64        // bytes for the whole server
	Idle    time.Duration // without a key or a click, after which a client is sent away and its run kept
}

// DefaultLimits suit a class on a laptop.
var DefaultLimits = Limits{Clients: 50, Memory: 1 << 30, Idle: 2 * time.Hour}

// WorkspaceLimits bound each client's runs. Undo, pins, breakpoints and curves have bounds of their own in sim.
var WorkspaceLimits = sim.Limits{MaxBytes: 48 << 20, Threads: 1, MaxEdits: 500, MaxSessions: 8}

const (
	// KeptFor is how long a seat waits for its owner to come back.
	KeptFor = 24 * time.Hour

	// A larger window gets a screen of this size.
	maxWidth, maxHeight = 320, 100
	maxNameLength       = 20
	maxCommandLength    = 256
	maxSettingLength    = 64 // of TERM, LANG and the like
	maxSetupRequests    = 64 // that a channel may make before it starts

	// Keys, clicks and resizes past this rate are dropped or put off. A held key makes about 30 a second.
	inputsPerSecond, inputBurst = 100, 500
	// maxUnfinishedInput is the most bytes that a client may send without their making a key, as in a paste that never ends.
	maxUnfinishedInput = 64 << 10

	// stallTime is how long a terminal may take nothing that it is sent.
	stallTime = time.Minute
	// lobbyTime is how long a connection may take to log in and ask for something.
	lobbyTime = 2 * time.Minute
	// guessTime is the least time between wrong codes from one address.
	guessTime = time.Second / 4

	// scarceBytes is the largest model that is built while memory is short.
	scarceBytes = 4 << 20
)

// lobbySize is how many connections may be logging in at once.
func lobbySize(clients int) int { return 2*clients + 32 }

// seatCount is how many seats are kept, those of students who have gone included.
func seatCount(clients int) int { return 3 * clients }

var errMemory = errors.New("the server is short of memory")

// shortOfMemory reports whether what survived the last collection leaves the collector too little room.
func (l Limits) shortOfMemory() bool {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64() > l.Memory/4*3
}

func (l Limits) workspace(catalog sim.Catalog) *session.Workspace {
	return &session.Workspace{Catalog: rationed{catalog, l}, Files: sim.NoFiles{}, History: session.ServedHistory, Limits: WorkspaceLimits}
}

// rationed is a catalog that builds only small models while the server is short of memory.
type rationed struct {
	sim.Catalog
	limits Limits
}

func (c rationed) Load(request sim.Request, files sim.Files) (*sim.Setup, error) {
	setup, err := c.Catalog.Load(request, files)
	if err == nil {
		setup.Family = c.ration(setup.Family)
	}
	return setup, err
}

func (c rationed) Family(name string) (sim.Family, error) {
	family, err := c.Catalog.Family(name)
	return c.ration(family), err
}

func (c rationed) ration(family sim.Family) sim.Family {
	build := family.New
	family.New = func(setup *sim.Setup) (sim.Model, error) {
		if !c.limits.shortOfMemory() {
			return build(setup)
		}
		scarce := *setup
		scarce.MaxBytes = scarceBytes
		model, err := build(&scarce)
		if err != nil {
			return nil, fmt.Errorf("%w (%w just now)", err, errMemory)
		}
		return model, nil
	}
	return family
}
