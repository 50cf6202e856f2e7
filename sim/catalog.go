package sim

import (
	"errors"
	"io"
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

func (r Request) isBare() bool {
	return r.Seed == nil && len(r.Settings) == 0 && r.Data == "" && r.Test == ""
}

// Files is the only way from a command to the disk.
type Files interface {
	// Read returns a file, or the files in a folder.
	Read(path string) ([]File, error)
	// Create writes a file whole or not at all, and makes its folder. Unless told to replace one, it refuses a file that exists.
	Create(path string, replace bool, write func(io.Writer) error) error
}

// NoFiles is the Files of served clients and lessons. It refuses everything.
type NoFiles struct{}

// ErrNoFiles is its refusal.
var ErrNoFiles = errors.New("files cannot be read or written from here")

// Read refuses.
func (NoFiles) Read(string) ([]File, error) { return nil, ErrNoFiles }

// Create refuses.
func (NoFiles) Create(string, bool, func(io.Writer) error) error { return ErrNoFiles }
