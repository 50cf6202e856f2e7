package sim

import (
	"errors"
	"path/filepath"
	"strings"
)

// Catalog is where presets and models come from.
type Catalog interface {
	List() []Entry
	// Load resolves a preset's name, or the path of its TOML. It returns ErrNotPreset for anything else.
	Load(request Request, files Files) (*Setup, error)
	// Family returns a model by name, to reopen a saved run.
	Family(name string) (Family, error)
	// Preset returns the files of a preset that gives this setup and these edits: its TOML first, then its data.
	Preset(setup *Setup, edits []Edit) []File
}

// ErrNotPreset marks a name that no preset has.
var ErrNotPreset = errors.New("no such preset")

// Entry describes a preset.
type Entry struct {
	Name        string `json:"name"`  // "samact/digits"
	Model       string `json:"model"` // "samact"
	Description string `json:"description"`
	NeedsData   bool   `json:"needs_data"`
	ModelTitle  string `json:"-"` // "SAMACT"
	DataHint    string `json:"-"` // what to give, if it needs data
}

// Request is what the user asks to load.
type Request struct {
	Name     string    `json:"name"` // a preset, its TOML or a saved run
	Seed     *uint64   `json:"-"`
	Settings []Setting `json:"-"`
	Data     string    `json:"data,omitempty"` // a path
	Test     string    `json:"test,omitempty"`
}

// IsBare reports whether the request has no options.
func (r Request) IsBare() bool {
	return r.Seed == nil && len(r.Settings) == 0 && r.Data == "" && r.Test == ""
}

// IsTOML reports whether the request names a preset's file.
func (r Request) IsTOML() bool { return strings.EqualFold(filepath.Ext(r.Name), ".toml") }
