// Package sim is the contract that every model meets. A model imports nothing else of sim: the packages below it
// are written once against this contract, and know no model.
package sim

// Model is a simulation that steps, copies and serialises itself.
//
// Its state is a function of its Setup, its position and the edits made so far. Only Advance, State
// and the Set and Import functions that it hands out may change that state; every other method only looks.
// One goroutine at a time uses a model, but a model and its clone may run at once.
type Model interface {
	// Describe returns what stays the same for the whole run.
	Describe() Description
	// Params and Signals return tables that are bound to this copy. They are listed again after each import
	// and each change to a parameter.
	// Params starts with "eta", "mu" and "theta", whether or not they apply.
	Params() []Param
	Signals() []Signal
	// Views returns the model's screen, the most important view first. The selected element is the one under
	// the user's cursor, or the zero Ref. It may change what the views show, but not their number, kinds or pages.
	Views(selected Ref) []View

	Position() Position
	// Count returns how many steps of a level have been completed since the start.
	Count(level Level) int64
	// Advance steps until Position reaches limit, a step of level until is completed, or the run has an Outcome.
	// A steady tick allocates nothing.
	Advance(limit Position, until Level)
	// Outcome is Going until the run cannot go on. Only a step that also moves Position, or an edit, changes it.
	Outcome() Outcome

	// Progress returns how far the run is, in units of Description.Axis, and where it will end at the latest.
	Progress() (done, total float64)
	// Status is called for every frame, so it is cheap.
	Status() Status
	// Metrics scores the model as it stands, which may take a pass over the test data.
	Metrics() []Metric

	// Clone returns a copy that shares the data set and nothing that changes.
	Clone() Model
	// State names every value that changes, the random generator included, for the codec to write or read.
	// Parameters are not named: they have their values before the state is read.
	State(c *Codec)
}

// Checksummer is a model whose checksum is not the FNV-1a of its whole state.
type Checksummer interface {
	Checksum() uint32
}

// Description is what stays the same for a whole run.
type Description struct {
	Levels   []string // step sizes, smallest first; completing one completes the smaller ones
	Tick     Level    // which of them is the tick: 0, or 1 where a tick has sub-steps
	Substeps int      // steps of level 0 in one tick
	Axis     string   // the unit of Progress and of the curves' time axis: "samples"
	Batch    int64    // if not 0, Advance is much faster when it is given about this many ticks at once
	Events   []Event
	Notes    []string // what was read from the data, one line each
}

// Level is a step size: an index into Description.Levels.
type Level int

// Never is the level of an Advance that stops at no step's end.
const Never Level = -1

// Event is a ready-made breakpoint, such as "spike", "overflow", "wrong" or "nan".
type Event struct {
	Name, Help string
	Expression string // a condition, such as "max(l2.X) > 0", or with Watch a value
	Watch      bool   // stop whenever the value changes
}
