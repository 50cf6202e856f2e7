package sim

import "io"

// Formatter is a model with file formats of its own, besides the ones that every signal has.
type Formatter interface {
	// Formats returns a table that is bound to this copy.
	Formats() []Format
}

// Format is a model's own file format: "export NAME FILE" and "import NAME FILE" reach it by its name.
type Format struct {
	Name       string   // "weights"
	Help       string   // one line
	Extensions []string // ".wts", ".wts.gz"; none for a folder
	Export     func(job Export) error
	// Import reads one file, or those of a folder. It is an edit: it runs again in every replay, and a copy stands by in case it fails.
	Import func(files []File) error
	// Lasting says that Import changes more than the state, as further data does. A saved run then imports the files
	// again as it opens: at tick 0, before its state is read.
	Lasting bool
}

// The formats through which a saved run takes --data, and a --test that comes with it.
const (
	FurtherData = "data"
	FurtherTest = "test"
)

// Export is one request to write a model's own format.
type Export struct {
	Path string
	Args []string // the words after the path
	// Create writes a file whole or not at all. A format may write companions beside Path.
	Create func(path string, write func(io.Writer) error) error
	// Replay runs a copy from the start to the present, with the edits, and visits it after each tick.
	Replay func(visit func(Model) error) error
}

// Formats returns a model's own file formats, if it has any.
func Formats(m Model) []Format {
	if f, ok := m.(Formatter); ok {
		return f.Formats()
	}
	return nil
}
