package serve

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// Limits are the bounds that a teacher may choose. Every other bound on a client is in this file, or in memory.go.
type Limits struct {
	Clients int           // students connected at once
	Memory  uint64        // bytes for the whole server
	Idle    time.Duration // without a key or a click, after which a client is sent away and its run kept
}

// DefaultLimits suit a class on a laptop.
var DefaultLimits = Limits{Clients: 100, Memory: 1 << 30, Idle: 2 * time.Hour}

// WorkspaceLimits bound each client's runs. Undo, pins, breakpoints and curves have bounds of their own in sim.
var WorkspaceLimits = sim.Limits{MaxBytes: 48 << 20, Threads: 1, MaxEdits: 500, MaxSessions: 8}

const (
	// parkedTime is how long the runs of one who has gone stay in memory, with their undo.
	parkedTime  = 5 * time.Minute
	mostMembers = 10_000

	// A larger window gets a screen of this size.
	maxWidth, maxHeight = 320, 100
	maxNameLength       = 40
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

	// smallModel is the largest that is built when others have borrowed all that they may.
	smallModel = 4 << 20
)

// lobbySize is how many connections may be logging in at once.
func lobbySize(clients int) int { return 2*clients + 32 }

// mostUnmarked is how many students are kept who are away and have no marks.
func mostUnmarked(clients int) int { return 3 * clients }
