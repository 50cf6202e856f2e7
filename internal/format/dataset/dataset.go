// Package dataset turns a table, a set of IDX files, or a folder of sounds or pictures into training and test
// rows whose features are scaled to [0, 1] and quantised.
package dataset

// NoClass is the class of a row that has no label, or whose label the training
// file lacks. A labelled row of NoClass counts as misclassified, or as an anomaly.
const NoClass = -1

// File is a file's name and content.
type File struct {
	Name   string
	Within string // its path within the folder of data, with forward slashes
	Class  string // the subfolder that the path begins with, or ""
	Data   []byte
}

// Dataset is the data of one task. It never changes, so models may share it.
type Dataset struct {
	Task        Task
	Train, Test *Set
	Features    []string // one name per value that Set.Features writes
	Classes     []string // in natural order, safe to print; nil without class labels
	Targets     []Target // for Regress
	// Width and Height give the shape of pictures and spectrograms, and are 0 for a table's plain rows.
	Width, Height int
	Bands         []string // the name of each row of a spectrogram

	cut     *Cut   // nil unless the rows are made by one
	columns schema // of the table that the cut reads
	threads int

	normal []bool // per class, for Anomaly
	schema schema
	plan   Plan
	about  []string // the report's lines on the training file
	split  string   // how the test rows were chosen
}

// Target is a column that regression predicts.
type Target struct {
	Name string `json:"name"`
	Scale
}

// IsNormal reports whether an Anomaly task trains on a class.
func (d *Dataset) IsNormal(class int) bool {
	return class >= 0 && class < len(d.normal) && d.normal[class]
}
