package session

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

const (
	// SaveVersion is the version of the saved-run format that Save writes.
	SaveVersion = 1
	// SaveExtension is what the names of saved runs usually end in.
	SaveExtension = ".synaptick"
	// MaxSavedBytes is the most that the parts of a saved run may add up to.
	MaxSavedBytes = 4 << 30

	manifestPart, statePart = "run.json", "state.bin"
	textLabel               = "SYNAPTICK RUN"
	maxManifestBytes        = 64 << 20
)

// manifest is a saved run's run.json. Beside it in the zip archive are the state and the files that the run read.
type manifest struct {
	Version     int           `json:"synaptick"`
	Model       string        `json:"model"`
	Setup       sim.Setup     `json:"setup"`
	Pending     []sim.Setting `json:"pending,omitempty"`
	Edits       []sim.Edit    `json:"edits"`
	Now         sim.Position  `json:"now"`
	Reached     sim.Position  `json:"reached"`
	Furthest    float64       `json:"furthest"`
	Trails      []Trail       `json:"curves"`
	Pins        []Pin         `json:"pins,omitempty"`
	Breakpoints []Breakpoint  `json:"breakpoints,omitempty"`
	Hits        []Hit         `json:"hits,omitempty"`
}

// files lists the run's files in the order in which the archive numbers them.
func (m *manifest) files() []*sim.File {
	var files []*sim.File
	lists := [][]sim.File{m.Setup.Data, m.Setup.Test}
	for _, e := range m.Edits {
		lists = append(lists, e.Files)
	}
	for _, list := range lists {
		for i := range list {
			files = append(files, &list[i])
		}
	}
	return files
}

func filePart(i int) string { return fmt.Sprintf("files/%d", i) }

// Save writes the whole run as one self-contained file.
func (s *Session) Save(w io.Writer) error {
	if _, ok := s.live.model.(sim.Reloader); ok {
		return ErrMadeFromFiles
	}
	m := manifest{
		Version: SaveVersion, Model: s.setup.Family.Name, Setup: *s.setup, Pending: s.pending, Edits: s.edits,
		Now: s.Now().At, Reached: s.reached, Furthest: s.furthest,
		Trails: s.trails, Pins: s.pins, Breakpoints: s.breakpoints, Hits: s.hits,
	}
	description, err := json.MarshalIndent(m, "", " ")
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	// Stored, not deflated: the app saves as it quits, and large data is compressed already.
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	}
	parts := []sim.File{{manifestPart, description}}
	for i, file := range m.files() {
		parts = append(parts, sim.File{filePart(i), file.Bytes})
	}
	for _, part := range parts {
		out, err := create(part.Name)
		if err == nil {
			_, err = out.Write(part.Bytes)
		}
		if err != nil {
			return err
		}
	}
	out, err := create(statePart)
	if err != nil {
		return err
	}
	return errors.Join(sim.WriteState(out, s.live.model), archive.Close())
}

// SaveText writes the same as ASCII text, which survives a shell that changes its encoding and line ends.
func (s *Session) SaveText(w io.Writer) error {
	var archive bytes.Buffer
	if err := s.Save(&archive); err != nil {
		return err
	}
	return pem.Encode(w, &pem.Block{Type: textLabel, Bytes: archive.Bytes()})
}

// archiveIn returns the zip archive that a file is, or that it holds as text.
func archiveIn(content []byte) ([]byte, error) {
	if bytes.HasPrefix(content, []byte("PK")) {
		return content, nil
	}
	content, err := text.Decode(content)
	if err != nil || !bytes.Contains(content, []byte("-----BEGIN "+textLabel)) {
		return nil, errors.New("it is not a saved run (a preset's name ends in .toml, and a table goes after --data)")
	}
	block, _ := pem.Decode([]byte(text.Typed(string(content))))
	if block == nil {
		return nil, damaged(errors.New("its text is not whole"))
	}
	return block.Bytes, nil
}

// savedRun is a saved file that has been read, and whose model has not yet been built.
type savedRun struct {
	manifest
	state []byte
}

func readSaved(file sim.File) (*savedRun, error) {
	content, err := archiveIn(file.Bytes)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, damaged(err)
	}
	parts := map[string]*zip.File{}
	left := uint64(MaxSavedBytes)
	for _, part := range archive.File {
		parts[part.Name] = part
		if part.UncompressedSize64 > left || part.Name == manifestPart && part.UncompressedSize64 > maxManifestBytes {
			return nil, fmt.Errorf("it unpacks to more than the limit of %s, or %s for %s",
				humanize.IBytes(MaxSavedBytes), humanize.IBytes(maxManifestBytes), manifestPart)
		}
		left -= part.UncompressedSize64
	}
	read := func(name string) ([]byte, error) {
		if parts[name] == nil {
			return nil, fmt.Errorf("it is not a whole saved run: %s is missing", name)
		}
		in, err := parts[name].Open()
		if err != nil {
			return nil, damaged(err)
		}
		defer in.Close()
		content, err := io.ReadAll(in)
		return content, damaged(err)
	}

	description, err := read(manifestPart)
	if err != nil {
		return nil, err
	}
	var run savedRun
	err = json.Unmarshal(description, &run.manifest)
	if run.Version > SaveVersion { // a newer manifest may not even fit, so this comes before its error
		return nil, fmt.Errorf("it has format %d, and this Synaptick reads up to %d: open it with a newer one", run.Version, SaveVersion)
	}
	if err != nil {
		return nil, damaged(err)
	}
	for i, file := range run.files() {
		if file.Bytes, err = read(filePart(i)); err != nil {
			return nil, err
		}
	}
	run.state, err = read(statePart)
	return &run, err
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the file is cut off or damaged (%w): copy it again from where it was saved", err)
}

// open makes the session the saved run. The state is read, not replayed, so it is the same on any machine.
func (s *Session) open(run *savedRun) error {
	setup := &run.Setup
	setup.Preset, setup.Description, setup.Next = text.Plain(setup.Preset), text.Plain(setup.Description), text.Plain(setup.Next)
	model, err := setup.Family.New(setup)
	if err != nil {
		return err
	}
	live := &player{model: model}
	if err := checkEdits(run.Edits, live); err != nil {
		return err
	}
	for _, e := range run.Edits {
		if run.Now.Before(e.At) {
			break
		}
		if t, err := live.find(e.Name); err != nil || t.Param == nil || e.Files != nil {
			live.applied++ // what it wrote is in the state
		} else if err := live.apply(e); err != nil {
			return err
		}
	}
	if err := sim.DecodeState(model, run.state); err != nil {
		return err
	}
	if model.Position() != run.Now || run.Reached.Before(run.Now) || len(run.Pins) > MaxPins || len(run.Breakpoints) > maxBreakpoints {
		return damaged(errors.New("its parts disagree"))
	}
	live.signals, live.params = nil, nil
	for i := range run.Hits {
		run.Hits[i].Text = text.Plain(run.Hits[i].Text)
	}
	s.breakpoints = slices.DeleteFunc(run.Breakpoints, func(b Breakpoint) bool { return b.String() != text.Plain(b.String()) })
	s.adopt(timeline{setup, run.Pending, run.Edits, run.Trails, run.Reached, run.Furthest, run.Hits, run.Pins}, live)
	s.history.keep(live, 0)
	return nil
}
