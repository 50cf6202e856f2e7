package session

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
)

type emptyDisk struct{ sim.NoFiles }

func (emptyDisk) Open(string) (sim.Source, error) { return nil, fs.ErrNotExist }

type fataler interface {
	Helper()
	Fatal(args ...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toyWorkspace(t fataler, budget int64, settings ...sim.Setting) *Workspace {
	w := &Workspace{Catalog: toy.Catalog{}, Files: emptyDisk{}, History: budget}
	check(t, w.Load(sim.Request{Name: "toy/a", Settings: settings}))
	return w
}

func set(t fataler, s *Session, name, value string) {
	t.Helper()
	_, err := s.Set(name, value)
	check(t, err)
}

// snapshotAlways makes short runs take snapshots.
func snapshotAlways(t *testing.T) {
	usual := snapshotInterval
	snapshotInterval = 0
	t.Cleanup(func() { snapshotInterval = usual })
}

func mustContain(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got %v, want an error with %q", err, part)
		}
	}
}
