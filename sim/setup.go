package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"

	"github.com/dustin/go-humanize"
)

// DefaultMaxBytes is the most memory that one model may ask for, unless its Setup says otherwise.
const DefaultMaxBytes = 4 << 30

// Setup is a resolved preset: with the log of edits, all that a run depends on.
type Setup struct {
	Family      Family `json:"-"`
	Preset      string `json:"preset"` // "samact/digits"
	Description string `json:"description"`
	Next        string `json:"next"`            // what to try once the run has finished
	Scene       int    `json:"scene,omitempty"` // in a lesson's run, the step that set it up, from 1
	Pace        Pace   `json:"pace"`
	// Layout, if the preset has one, replaces the Rows of the model's first Layout.
	Layout [][]string `json:"layout,omitempty"`

	Seed     uint64    `json:"seed"`
	Settings []Setting `json:"settings"` // a later one overrides an earlier one of the same name
	Data     []File    `json:"data"`     // one file, or those of a folder
	Test     []File    `json:"test"`     // test data that was given apart from Data
	// NewRows are scored in place of the test data. They change nothing else: not the split, the scaling or the state.
	NewRows []File `json:"-"`

	// Edits are made as the run passes their positions. A preset that was exported from a run has them.
	Edits    []Edit    `json:"-"`
	Request  Request   `json:"request"`            // what the user asked for
	Original *Original `json:"original,omitempty"` // set by a restart, for a restore

	// Edition says whose defaults and rules decide what the settings leave open. 0 means CurrentEdition.
	Edition int   `json:"edition"`
	Start   Start `json:"start"`

	Limits `json:"-"`
	// Footprint is filled in as the model is built.
	Footprint Footprint `json:"-"`
}

// NamesFile reports whether the request names a file of the user's, and not a built-in preset.
func (s *Setup) NamesFile() bool {
	return s.Request.IsTOML() || HasExtension(s.Request.Name, s.Family.Opens)
}

// Original is what a preset was loaded with.
type Original struct {
	Seed     uint64    `json:"seed"`
	Settings []Setting `json:"settings"`
	Start    Start     `json:"start"`
}

// Limits bound what a model may use. They never change its results.
type Limits struct {
	MaxBytes int64 // 0 means DefaultMaxBytes
	Threads  int   // 0 means one for each core
	// MaxEdits bounds a run's log of edits, and MaxSessions the runs that a workspace keeps. 0 means no limit.
	MaxEdits, MaxSessions int
	Budget                Budget // nil where MaxBytes is the only bound
}

// Footprint is the bytes that a model takes, and that each copy of it takes besides, since copies share their data.
// Data is what its files take once they have been read, which a model's own estimate leaves out.
type Footprint struct{ Model, Copy, Data float64 }

// Budget shares memory among workspaces.
type Budget interface {
	// Grant returns why a model of that size cannot take the place of the preset's, or nil.
	Grant(preset string, size Footprint) error
}

// Room returns the most bytes that a model may use.
func (l Limits) Room() int64 { return cmp.Or(l.MaxBytes, DefaultMaxBytes) }

// Workers returns how many threads a model may use.
func (l Limits) Workers() int { return cmp.Or(l.Threads, runtime.GOMAXPROCS(0)) }

// Setting gives a parameter its value before the run starts.
type Setting struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Origin string `json:"-"` // where it was written, for messages: "mine.toml:12" or "--set"
}

// Reserve refuses a model that would need more memory than the limit. A model calls it before it allocates.
// The size is a float so that a product of absurd sizes cannot overflow.
func (s *Setup) Reserve(bytes float64, what string) error {
	limit := s.Room()
	if bytes > float64(limit) {
		return fmt.Errorf("%s would need %s, and the limit is %s: make it smaller",
			what, humanize.IBytes(uint64(min(bytes, 1<<62))), humanize.IBytes(uint64(limit)))
	}
	s.Footprint.Model = max(s.Footprint.Model, bytes)
	if s.Budget != nil {
		return s.Budget.Grant(s.Preset, s.Footprint)
	}
	return nil
}

// SeedParam binds the seed as a parameter.
func (s *Setup) SeedParam() Param {
	value := Value{
		Get: func() string { return strconv.FormatUint(s.Seed, 10) },
		Set: func(text string) error {
			seed, err := strconv.ParseUint(text, 10, 64)
			if err != nil {
				return errors.New("give a whole number, 0 or more")
			}
			s.Seed = seed
			return nil
		},
		Range: "0 or more",
		high:  math.MaxInt32,
	}
	return Param{Name: "seed", Help: "where the random numbers start", Value: value.By(1)}
}
