package serve

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

// locker is a folder that holds a seat while the server is stopped. It has the seat's card and its saved runs.
// Only the server chooses the names in it.
type locker string

const cardFile = "seat.json"

// card is what a seat is, besides its runs.
type card struct {
	Name, Owner, Code string
	Inputs            int
	Until             time.Time
	Standing          pane.Standing
	Lessons           []lesson.Sheet
	Runs              []string // the current one last
}

func (l locker) path(name string) string { return filepath.Join(string(l), name) }

func (l locker) card() (c card, err error) {
	content, err := os.ReadFile(l.path(cardFile))
	if err == nil {
		err = json.Unmarshal(content, &c)
	}
	return c, err
}

func (l locker) discard() {
	if l != "" {
		_ = os.RemoveAll(string(l)) // what stays is past its time at the next start
	}
}

// store puts a seat whose runner has ended into a new locker, and only then discards its old one.
func (r *room) store(s *seat) (err error) {
	defer func() {
		if p := recover(); p != nil { // one broken model must not cost the others their runs
			err = fmt.Errorf("%v", p)
		}
	}()
	l := locker(r.lockers + rand.Text())
	if err := os.MkdirAll(string(l), 0o700); err != nil {
		return err
	}
	c := card{Name: s.name, Owner: s.owner, Code: s.code, Inputs: s.inputs, Until: s.until, Standing: s.standing}
	for _, place := range s.progress.Places() {
		c.Lessons = append(c.Lessons, place.Sheet())
	}
	for i, run := range s.workspace.Sessions() {
		c.Runs = append(c.Runs, fmt.Sprint(i, session.SaveExtension))
		err = errors.Join(err, disk.Files{}.Create(l.path(c.Runs[i]), false, run.Save))
	}
	if err == nil {
		err = disk.Files{}.Create(l.path(cardFile), false, func(w io.Writer) error { return json.NewEncoder(w).Encode(c) })
	}
	if err != nil {
		l.discard()
		return err
	}
	s.locker.discard()
	return nil
}

// restore gives each locker of this server its seat back, and discards any server's that are past their time.
// The runs stay on disk until their owner comes.
func (r *room) restore() error {
	folder := filepath.Dir(r.lockers)
	entries, _ := os.ReadDir(folder) // there is none before the first stop
	for _, entry := range entries {
		l := locker(filepath.Join(folder, entry.Name()))
		c, err := l.card()
		if info, _ := entry.Info(); err != nil && info != nil {
			c.Until = info.ModTime().Add(KeptFor)
		}
		if time.Now().After(c.Until) {
			l.discard()
		} else if err == nil && strings.HasPrefix(string(l), r.lockers) && (c.Code != "" || r.seatOf(c.Owner) == nil) {
			s, err := r.add(identity{c.Name, c.Owner})
			if err != nil {
				return err
			}
			s.code = c.Code
			s.inputs = c.Inputs
			s.standing = c.Standing
			s.locker = l
			s.packed = &c
			r.keep(s, time.Until(c.Until))
		}
	}
	return nil
}

// unpack opens a restored seat's runs, ahead of whatever its owner asks for. The caller holds the room's lock.
func (r *room) unpack(s *seat) {
	c, l := s.packed, s.locker
	s.packed = nil
	if c == nil {
		return
	}
	s.runner.Do(func(w *session.Workspace) {
		s.progress.Restore(r.lessons, c.Lessons)
		for _, name := range c.Runs {
			files, err := disk.Files{}.Read(l.path(filepath.Base(name)), sim.AnyFile)
			if err == nil {
				err = w.Reopen(files[0], nil)
			}
			if err != nil {
				r.log.Printf("a run of %s's did not come back: %v", c.Name, err)
			}
		}
	})
}
