package session

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

const (
	// SaveVersion is the version of the saved-run format that Save writes.
	SaveVersion = 2
	// SaveExtension is what the names of saved runs usually end in.
	SaveExtension = ".synaptick"

	manifestPart = "run.json"
	statePart    = "state.bin"
	textLabel    = "SYNAPTICK RUN"
)

// manifest is a saved run's run.json. Beside it in the zip archive are the state and the files that the run read.
type manifest struct {
	Version      int           `json:"synaptick"`
	Model        string        `json:"model"`
	StateVersion int           `json:"state_version"`
	Setup        sim.Setup     `json:"setup"`
	Pending      []sim.Setting `json:"pending,omitempty"`
	Edits        []sim.Edit    `json:"edits"`
	Now          sim.Position  `json:"now"`
	Reached      sim.Position  `json:"reached"`
	Furthest     float64       `json:"furthest"`
	Trails       []Trail       `json:"curves"`
	Pins         []Pin         `json:"pins,omitempty"`
	Breakpoints  []Breakpoint  `json:"breakpoints,omitempty"`
	Hits         []Hit         `json:"hits,omitempty"`
}

// files lists the run's files in the order in which the archive numbers them.
func (m *manifest) files() []*sim.File {
	var files []*sim.File
	for _, list := range filesOf(&m.Setup, m.Edits) {
		for i := range list {
			files = append(files, &list[i])
		}
	}
	return files
}

func filePart(i int) string { return fmt.Sprintf("files/%d", i) }

// migrate brings a manifest of an earlier format up to this one.
func (m *manifest) migrate() {
	if m.Version < 2 {
		// Format 1 holds only the settings that were given. The first edition's defaults and rules supply the rest
		// as the model is built, which also records them, so the run is whole when it is next saved.
		m.Setup.Edition = 1
		m.StateVersion = 1
		for i, pin := range m.Pins {
			m.Pins[i].Edits = withoutImports(pin.Edits)
		}
	}
}

// withoutImports drops the legends of imports, which in format 1 hold whole paths.
func withoutImports(edits []string) []string {
	return slices.DeleteFunc(edits, func(edit string) bool { return strings.HasPrefix(edit, "import ") })
}

// leaveOutFolders cuts each path to its last part, since a saved run is shared and a path says where its user works.
func (m *manifest) leaveOutFolders() {
	setup := &m.Setup
	if setup.NamesFile() {
		if setup.Preset == text.Plain(setup.Request.Name) {
			setup.Preset = lastPart(setup.Preset)
		}
		setup.Request.Name = lastPart(setup.Request.Name)
	}
	setup.Request.Data = lastPart(setup.Request.Data)
	setup.Request.Test = lastPart(setup.Request.Test)
	setup.Data = bareNames(setup.Data)
	setup.Test = bareNames(setup.Test)
	for i, e := range m.Edits {
		m.Edits[i] = withoutFolders(e)
	}
}

func withoutFolders(e sim.Edit) sim.Edit {
	if e.Files != nil {
		e.Value = lastPart(e.Value)
		e.Files = bareNames(e.Files)
	}
	return e
}

func bareNames(files []sim.File) []sim.File {
	files = slices.Clone(files)
	for i := range files {
		files[i].Name = bareName(files[i])
	}
	return files
}

// bareName keeps, of a file in a class's subfolder, the way from the folder of data, by whose name the results call it.
func bareName(file sim.File) string {
	name := lastPart(file.Name)
	within := path.Join(file.Folder, name)
	top, found := strings.CutSuffix(strings.ReplaceAll(file.Name, `\`, "/"), within)
	if file.Folder == "" || !found {
		return name
	}
	return path.Join(lastPart(top), within)
}

// lastPart takes either kind of slash, since the path may have been written on another system.
func lastPart(name string) string {
	const slashes = `/\`
	name = strings.TrimRight(name, slashes)
	return name[strings.LastIndexAny(name, slashes)+1:]
}
