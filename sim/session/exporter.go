package session

// Exporter writes a run's signals and results as files. The command line supplies it, as it does Files.
type Exporter interface {
	// Names returns what can be exported from a run.
	Names(s *Session) []string
	// Check returns the error that the request's destination would give now, so that long work can ask first.
	Check(w *Workspace, request ExportRequest) error
	// Export writes from the current run, and returns the paths of the files.
	Export(w *Workspace, request ExportRequest) (written []string, err error)
}

// ExportRequest is one use of the command export.
type ExportRequest struct {
	Name, Path string
	Args       []string // the words after the path
	Ticks      int64    // of the past to add, or 0
	Replace    bool
}
