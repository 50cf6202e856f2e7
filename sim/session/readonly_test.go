package session_test

import (
	"errors"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
	"github.com/synaptick/synaptick/sim/session"
)

func TestAReadOnlyViewRefusesEveryWrite(t *testing.T) {
	w := &session.Workspace{Catalog: toy.Catalog{}, Files: sim.NoFiles{}}
	if err := w.Load(sim.Request{Name: "toy/a"}); err != nil {
		t.Fatal(err)
	}
	view := w.ReadOnly()
	for _, param := range view.Params() {
		if err := param.Value.Set("1"); !errors.Is(err, session.ErrReadOnly) {
			t.Errorf("setting %s gave %v", param.Name, err)
		}
	}
	writable := 0
	for _, name := range sim.SignalNames(w.Session().Signals()) {
		signal, err := view.Signal(sim.Ref{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		if signal.Set == nil {
			continue
		}
		writable++
		if err := signal.Set(0, 1); !errors.Is(err, session.ErrReadOnly) {
			t.Errorf("writing %s gave %v", name, err)
		}
	}
	if writable == 0 {
		t.Error("no signal is writable, so none was tried")
	}
}
