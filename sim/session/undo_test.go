package session

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func labels(s *Session) (labels []string) {
	for _, pin := range s.Pins() {
		labels = append(labels, pin.Label)
	}
	return labels
}

func undo(t *testing.T, s *Session) {
	t.Helper()
	_, err := s.Undo()
	check(t, err)
}

func editInThePast(t *testing.T, s *Session) {
	check(t, s.Goto(sim.Position{Tick: 200}))
	check(t, s.Goto(sim.Position{Tick: 100}))
	set(t, s, "eta", "7")
}

func TestUndoLeavesTheUsersPins(t *testing.T) {
	s := toyWorkspace(t, 0).Session()
	editInThePast(t, s)
	check(t, s.Unpin(0))
	s.Pin("mine")
	undo(t, s)
	if got := labels(s); !slices.Equal(got, []string{"mine"}) {
		t.Fatalf("the pins are %q", got)
	}

	for range MaxPins - 1 {
		s.Pin("")
	}
	mine := s.Pins()
	editInThePast(t, s)
	editInThePast(t, s)
	if got := s.Pins(); len(got) != MaxPins+1 || !reflect.DeepEqual(got[:MaxPins], mine) {
		t.Fatalf("edits in the past left the pins %q", labels(s))
	}
	undo(t, s)
	undo(t, s)
	if !reflect.DeepEqual(s.Pins(), mine) {
		t.Fatalf("undo left the pins %q", labels(s))
	}
}

func TestUndoBringsBackWhatReplacingARunDropped(t *testing.T) {
	_, saved := savedToy(t)
	for name, replace := range map[string]func(*Workspace) error{
		"restart": func(w *Workspace) error {
			set(t, w.Session(), "width", "2")
			return w.Session().Restart()
		},
		"load": func(w *Workspace) error {
			return w.Load(sim.Request{Name: "toy/a", Settings: []sim.Setting{{Name: "width", Value: "2"}}})
		},
		"open": func(w *Workspace) error { return w.Reopen(sim.File{Bytes: saved}) },
	} {
		w := toyWorkspace(t, 0)
		s := w.Session()
		s.Pin("before")
		_, err := s.Break("w[3] > 9", false)
		check(t, err)
		check(t, replace(w))
		s.Pin("after")
		_, err = s.Break("x > 5", false)
		check(t, err)
		undo(t, s)
		points := s.Breakpoints()
		if fmt.Sprint(points, labels(s)) != "[break w[3] > 9 break x > 5] [before after]" || points[0].ID == points[1].ID {
			t.Errorf("after %s and undo: %v, and the pins %q", name, points, labels(s))
		}
	}
}

// TestManyEditsCostNoMoreEach counts bytes and builds, which do not depend on the machine's speed.
func TestManyEditsCostNoMoreEach(t *testing.T) {
	allocated := func(edits int) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		w := toyWorkspace(t, 0)
		s := w.Session()
		check(t, s.Goto(sim.Position{Tick: 9}))
		for i := range edits {
			set(t, s, "eta", fmt.Sprint(i%8))
		}
		s.Pin("")
		s.Legend(s.Pins()[0])
		_, err := s.Why(sim.Element("w", 1), s.Now())
		check(t, err)
		var saved bytes.Buffer
		check(t, s.Save(&saved))
		check(t, w.Reopen(sim.File{Bytes: saved.Bytes()}))
		check(t, s.Back(1, s.StepLevel))
		check(t, s.Goto(sim.End))
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	if growth := allocated(20_000) / allocated(2_000); growth > 12 {
		t.Errorf("ten times the edits took %.0f times the memory", growth)
	}
}
