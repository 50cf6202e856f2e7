package runner

import (
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
	"github.com/synaptick/synaptick/sim/session"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toyWorkspace(t *testing.T, budget int64, settings ...sim.Setting) *session.Workspace {
	w := &session.Workspace{Catalog: toy.Catalog{}, Files: sim.NoFiles{}, History: budget}
	check(t, w.Load(sim.Request{Name: "toy/a", Settings: settings}))
	return w
}
