package sim

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"github.com/dustin/go-humanize"
)

// DefaultMaxBytes is the most memory that one model may ask for, unless its Setup says otherwise.
const DefaultMaxBytes = 4 << 30

// Setup is a resolved preset: with the log of edits, all that a run depends on.
type Setup struct {
	Family      Family `json:"-"`
	Preset      string `json:"preset"` // "samact/digits"
	Description string `json:"description"`
	Next        string `json:"next"` // what to try once the run has finished
	Pace        Pace   `json:"pace"`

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

	Limits `json:"-"`
}

// Original is the seed and the settings that a preset was loaded with.
type Original struct {
	Seed     uint64    `json:"seed"`
	Settings []Setting `json:"settings"`
}

// Limits bound what a model may use. They never change its results.
type Limits struct {
	MaxBytes int64 // 0 means DefaultMaxBytes
	Threads  int   // 0 means one for each core
	// MaxEdits bounds a run's log of edits, and MaxSessions the runs that a workspace keeps. 0 means no limit.
	MaxEdits, MaxSessions int
}

// Workers returns how many threads a model may use.
func (l Limits) Workers() int { return cmp.Or(l.Threads, runtime.GOMAXPROCS(0)) }

// Pace is a preset's own speed in ticks per second. It rises from Start to Top as the run goes on.
type Pace struct {
	Start float64 `json:"start" toml:"start"`
	Top   float64 `json:"top" toml:"top"`
}

// Setting gives a parameter its value before the run starts.
type Setting struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Origin string `json:"-"` // where it was written, for messages: "mine.toml:12" or "--set"
}

// File is a file held in memory, so that a run never depends on the disk.
type File struct {
	Name  string `json:"name"` // as the user wrote it
	Bytes []byte `json:"-"`
}

// Configure applies the settings to the parameters that table lists, in the table's order, so a general
// parameter should come before the particular ones that override it. It lists the table again after each
// parameter that Reshapes it, and refuses a setting that no parameter takes.
func (s *Setup) Configure(table func() []Param) error {
	left := slices.Clone(s.Settings)
	params := table()
	for i := 0; i < len(params); i++ {
		p := params[i]
		var last *Setting
		left = slices.DeleteFunc(left, func(setting Setting) bool {
			if !p.answersTo(setting.Name) {
				return false
			}
			last = &setting
			return true
		})
		if last == nil {
			continue
		}
		if err := p.set(last.Value); err != nil {
			return last.blame(err)
		}
		if p.Reshapes {
			params = table()
		}
	}
	// What is left may belong to a parameter that appeared earlier in a reshaped table.
	for _, setting := range left {
		p, err := FindParam(params, setting.Name)
		if err == nil {
			err = p.set(setting.Value)
		}
		if err != nil {
			return setting.blame(err)
		}
	}
	return nil
}

func (s Setting) blame(err error) error {
	if s.Origin == "" {
		return err
	}
	return fmt.Errorf("%s: %w", s.Origin, err)
}

// Reserve refuses a model that would need more memory than the limit. A model calls it before it allocates.
// The size is a float so that a product of absurd sizes cannot overflow.
func (s *Setup) Reserve(bytes float64, what string) error {
	limit := cmp.Or(s.MaxBytes, DefaultMaxBytes)
	if bytes > float64(limit) {
		return fmt.Errorf("%s would need %s, and the limit is %s: make it smaller",
			what, humanize.IBytes(uint64(min(bytes, 1<<62))), humanize.IBytes(uint64(limit)))
	}
	return nil
}
