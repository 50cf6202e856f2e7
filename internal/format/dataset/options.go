package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Task is what a network learns from the data.
type Task string

// The tasks.
const (
	Classify Task = "classify"
	Regress  Task = "regress"
	Anomaly  Task = "anomaly"
)

// Split chooses the test rows when there is no test file.
type Split string

// The splits. All but None hold out a fifth of the rows.
const (
	Auto       Split = "auto"        // Stratified, or the latest rows if a column holds timestamps
	Stratified Split = "stratified"  // seeded; from each class, or along the first target's range
	Ordered    Split = "ordered"     // the last rows of the file
	EveryFifth Split = "every-fifth" // zero-based rows 4, 9, 14 and so on
	None       Split = "none"        // every row both trains and tests
)

// Splits lists the names of the splits.
var Splits = []string{string(Auto), string(Stratified), string(Ordered), string(EveryFifth), string(None)}

// NoLabel, as the only label, tells an Anomaly task that every column is a feature.
const NoLabel = "none"

// Options says how to read the data. Columns go by name, or by number from 1.
type Options struct {
	Task    Task     // default Classify
	Labels  []string // default the last column; only Regress takes several
	Ignore  []string // columns to leave out
	Keep    []string // columns that are features, whatever they look like
	Devices []string // columns that tell a time series' devices apart, or "none"; default by their names
	Normal  []string // the classes that Anomaly trains on; default the commonest
	Split   Split    // default Auto
	Seed    uint64
	Scaling Scaling
	// Window is the samples or rows that are taken together, or 0 for whole sounds and single rows. See also AutoWindow.
	Window  int
	Width   int // that pictures are averaged down to; 0 chooses it
	Threads int // that may read a folder
	// Validate drops the test rows unseen, and splits the training rows again in the same way.
	Validate bool
	// FirstEdition chooses the columns as the first release did.
	FirstEdition bool
	// Plan, if there is one, has decided everything but the Task already.
	Plan *Plan
}

// complete fills in the defaults and checks the names.
func (o *Options) complete() error {
	if o.Task == "" {
		o.Task = Classify
	}
	if o.Split == "" {
		o.Split = Auto
	}
	if o.Scaling.Method == AutoScaling {
		o.Scaling.Method = Quantiles
		if o.Task == Anomaly {
			o.Scaling.Method = TameRange
		}
	}
	if o.Window > 0 && o.Window < leastWindow {
		return fmt.Errorf("window = %d is too short for a spectrum: give %d or more, or 0 for whole sounds and single rows",
			o.Window, leastWindow)
	}
	if tasks := []string{string(Classify), string(Regress), string(Anomaly)}; !slices.Contains(tasks, string(o.Task)) {
		return text.Unknown("task", string(o.Task), tasks)
	}
	if !slices.Contains(Splits, string(o.Split)) {
		return text.Unknown("split", string(o.Split), Splits)
	}
	return nil
}

// IdleOptions returns what kind of data this is, and the names of the settings that can do nothing for it.
func (d *Dataset) IdleOptions() (kind string, names []string) {
	forTables := []string{"label", "ignore", "keep", "header", "decimal", "device"}
	switch {
	case d.Train.from.pixels != nil:
		return "IDX images, which are taken as they are", append(forTables, "window", "image_width", "scale")
	case d.cut == nil:
		return "a table that is not cut into windows", []string{"device"}
	case d.cut.Medium == Series:
		return "a table's windows", []string{"image_width"}
	case d.cut.Medium == Pictures:
		return "pictures, which are taken whole and have their subfolders as classes", append(forTables, "window")
	}
	return "sounds, which become spectrograms and have their subfolders as classes", append(forTables, "image_width")
}

// namesIn returns the names that an option's words give. A word is a list with commas, unless it is itself a name.
func namesIn(words []string, isName func(string) bool) (names []string) {
	for _, word := range words {
		if isName(word) {
			names = append(names, word)
		} else {
			names = append(names, strings.Split(word, ",")...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.TrimSpace(name) == "" })
}
