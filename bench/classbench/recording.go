package classbench

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
)

// recording is all that a client's screen was sent. A terminal for each client would take the server's CPU,
// so one is emulated only afterwards, and only where the bytes alone do not tell.
type recording struct {
	mu     sync.Mutex
	writes []write
}

type write struct {
	at    time.Time
	bytes []byte
}

func (r *recording) add(p []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.writes = append(r.writes, write{time.Now(), bytes.Clone(p)})
}

// replay returns the screen as it stood when stop was first true after a write, or else at the end.
func (r *recording) replay(stop func(at time.Time, screen *vt.Emulator) bool) string {
	r.mu.Lock()
	writes := r.writes
	r.mu.Unlock()
	screen := vt.NewEmulator(width, height)
	go io.Copy(io.Discard, screen) // its answers to queries
	defer screen.InputPipe().(io.Closer).Close()
	for _, w := range writes {
		_, _ = screen.Write(w.bytes) // it fails only once it is closed
		if stop(w.at, screen) {
			break
		}
	}
	return screen.String()
}

func (r *recording) lastScreen() string {
	return r.replay(func(time.Time, *vt.Emulator) bool { return false })
}

// firstShows returns when a text first stood on the screen, after some moment.
func (r *recording) firstShows(text string, after time.Time) (shown time.Time, found bool) {
	r.replay(func(at time.Time, screen *vt.Emulator) bool {
		shown = at
		found = at.After(after) && strings.Contains(screen.String(), text)
		return found
	})
	return shown, found
}
