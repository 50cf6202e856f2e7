package session

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// Save writes the whole run as one self-contained file.
func (s *Session) Save(w io.Writer) error {
	if _, fromFiles := s.live.model.(sim.Reloader); fromFiles {
		return ErrMadeFromFiles
	}
	return s.copyWith(s.live.model).Save(w)
}

// SaveText writes the same as ASCII text, which survives a shell that changes its encoding and line ends.
func (s *Session) SaveText(w io.Writer) error {
	var archive bytes.Buffer
	if err := s.Save(&archive); err != nil {
		return err
	}
	return pem.Encode(w, &pem.Block{Type: textLabel, Bytes: archive.Bytes()})
}

// copyWith returns the run as it stands, with the live model or a clone of it.
func (s *Session) copyWith(model sim.Model) *Copy {
	m := manifest{
		Version:      SaveVersion,
		Model:        s.setup.Family.Name,
		StateVersion: max(s.setup.Family.StateVersion, 1),
		Setup:        *s.setup,
		Pending:      s.pending,
		Edits:        slices.Clone(s.edits),
		Now:          s.Now().At,
		Reached:      s.reached,
		Furthest:     s.furthest,
		Trails:       shareTrails(s.trails),
		Pins:         s.pins.list,
		Breakpoints:  slices.Clone(s.breakpoints),
		Hits:         slices.Clone(s.hits),
	}
	m.leaveOutFolders()
	return &Copy{Run: s.id, Preset: m.Setup.Preset, Scene: m.Setup.Scene, Tick: m.Now.Tick, manifest: m, model: model}
}

// Save writes the run as one self-contained file.
func (c *Copy) Save(w io.Writer) error {
	description, err := json.MarshalIndent(c.manifest, "", " ")
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	// Stored, not deflated: runs are saved as they go, and large data is compressed already.
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	}
	parts := []sim.File{{Name: manifestPart, Bytes: description}}
	for i, file := range c.manifest.files() {
		parts = append(parts, sim.File{Name: filePart(i), Bytes: file.Bytes})
	}
	for _, part := range parts {
		out, err := create(part.Name)
		if err != nil {
			return err
		}
		if _, err := out.Write(part.Bytes); err != nil {
			return err
		}
	}
	out, err := create(statePart)
	if err != nil {
		return err
	}
	return errors.Join(sim.WriteState(out, c.model), archive.Close())
}
