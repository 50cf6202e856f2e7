package sim

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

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

// Setting gives a parameter its value before the run starts.
type Setting struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Origin string `json:"-"` // where it was written, for messages: "mine.toml:12" or "--set"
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

// Given returns the value that the settings give a parameter, or "" if they give none.
func (s *Setup) Given(name string) string {
	for _, setting := range slices.Backward(s.Settings) {
		if strings.EqualFold(setting.Name, name) {
			return strings.TrimSpace(setting.Value)
		}
	}
	return ""
}

// ParseSettings reads words such as "A=3 p=0.75", the form in which a model lists its FormerDefaults.
func ParseSettings(words string) []Setting {
	var settings []Setting
	for word := range strings.FieldsSeq(words) {
		name, value, _ := strings.Cut(word, "=")
		settings = append(settings, Setting{Name: name, Value: value})
	}
	return settings
}

// Varied returns the setup of another run: this one with further settings, and nothing yet settled.
func (s Setup) Varied(settings ...Setting) *Setup {
	s.Settings = slices.Concat(s.Settings, settings)
	s.Start = Start{}
	return &s
}
