package session

import (
	"archive/zip"
	"bytes"
	"io"
	"reflect"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
)

func savedToy(t fataler) (*Session, []byte) {
	s := toyWorkspace(t, AppHistory).Session()
	check(t, s.Goto(sim.Position{Tick: 60}))
	check(t, s.Goto(sim.Position{Tick: 30, Sub: 2}))
	set(t, s, "eta", "2")
	check(t, s.Import("w", "w.csv", []sim.File{{Name: "w.csv", Bytes: []byte("5\n7\n6\n9\n")}}))
	set(t, s, "width", "5")
	_, err := s.Break("high", false)
	check(t, err)
	_, err = s.Step(100, 1)
	check(t, err)
	var saved bytes.Buffer
	check(t, s.Save(&saved))
	return s, saved.Bytes()
}

func TestSavedRunOpensWhole(t *testing.T) {
	s, saved := savedToy(t)
	w := toyWorkspace(t, 0)
	check(t, w.Reopen(sim.File{Name: "saved", Bytes: saved}))
	opened := w.Session()
	for _, session := range []*Session{s, opened} {
		check(t, session.Goto(sim.Position{}))
		check(t, session.Goto(sim.End))
	}
	kept := func(s *Session) []any {
		return []any{sim.Checksum(s.Model()), s.edits, s.pending, s.pins.list, s.breakpoints, s.hits, s.trails}
	}
	if len(s.pins.list) != 1 || len(s.hits) != 1 || !reflect.DeepEqual(kept(s), kept(opened)) {
		t.Fatalf("saved  %v\nopened %v", kept(s), kept(opened))
	}
}

// rewrite returns a saved run with some text replaced in its manifest.
func rewrite(t fataler, saved []byte, change func(manifest []byte) []byte) []byte {
	in, err := zip.NewReader(bytes.NewReader(saved), int64(len(saved)))
	check(t, err)
	var changed bytes.Buffer
	out := zip.NewWriter(&changed)
	for _, part := range in.File {
		r, err := part.Open()
		check(t, err)
		content, err := io.ReadAll(r)
		check(t, err)
		if part.Name == manifestPart {
			content = change(content)
		}
		w, err := out.Create(part.Name)
		check(t, err)
		_, err = w.Write(content)
		check(t, err)
	}
	check(t, out.Close())
	return changed.Bytes()
}

func TestBadFilesAreRefusedAndNothingIsLost(t *testing.T) {
	_, saved := savedToy(t)
	replace := func(old, new string) []byte {
		return rewrite(t, saved, func(m []byte) []byte { return bytes.Replace(m, []byte(old), []byte(new), 1) })
	}
	flipped := bytes.Clone(saved)
	flipped[len(saved)/3] ^= 1
	w := toyWorkspace(t, 0)
	check(t, w.Session().Goto(sim.Position{Tick: 9}))
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{nil, "not a saved run"},
		{saved[:len(saved)-10], "cut off or damaged"},
		{flipped, "cut off or damaged"},
		{replace(`"synaptick": 2`, `"synaptick": 3`), "open it with a newer one"},
		{replace(`"sub": 2`, `"sub": 7`), "does not exist"},
		{replace(`"value": "4"`, `"value": "9"`), "w has 32 bytes, not 72"},
		{replace(`"state_version": 1`, `"state_version": 2`), "open it with a newer one"},
		{replace(`"edition": 2`, `"edition": 3`), "open it with a newer one"},
	} {
		mustContain(t, w.Reopen(sim.File{Name: "bad", Bytes: c.content}), "cannot open bad", c.want)
	}
	if w.Session().Now().At.Tick != 9 {
		t.Fatal("a refused file disturbed the run")
	}
}

func FuzzManifest(f *testing.F) {
	_, saved := savedToy(f)
	rewrite(f, saved, func(manifest []byte) []byte { f.Add(manifest); return manifest })
	f.Add([]byte(`{"synaptick": 1, "edits": [{"files": [{}]}], "curves": [{"points": "AA=="}]}`))
	f.Fuzz(func(t *testing.T, manifest []byte) {
		w := toyWorkspace(t, 0)
		w.Limits.MaxBytes = 1 << 20
		if w.Reopen(sim.File{Name: "fuzz", Bytes: rewrite(t, saved, func([]byte) []byte { return manifest })}) != nil {
			return
		}
		s := w.Session()
		before := s.Now().At
		if _, err := s.Step(1, 0); err == nil && s.Model().Outcome() == sim.Going && s.Now().At == before {
			t.Fatal("a run that opened cannot step")
		}
		_ = s.Back(1, toy.RoundLevel)
	})
}

// FuzzArchive reads any bytes as a saved run, packed or as text. A refusal must leave the workspace's run in place.
func FuzzArchive(f *testing.F) {
	s, saved := savedToy(f)
	var asText bytes.Buffer
	check(f, s.SaveText(&asText))
	f.Add(saved)
	f.Add(asText.Bytes())
	f.Fuzz(func(t *testing.T, content []byte) {
		w := toyWorkspace(t, 0)
		w.Limits.MaxBytes = 1 << 20
		before := w.ReadOnly().Version()
		if err := w.Reopen(sim.File{Name: "fuzz", Bytes: content}); (err != nil) != (w.ReadOnly().Version() == before) {
			t.Fatalf("the error is %v, and the run is at %v", err, w.Session().Now())
		}
	})
}
