// Package export writes a run's signals, curves and results as CSV, NumPy, PNG, SVG and other files.
package export

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Exporter is the session.Exporter of a user's own machine.
type Exporter struct{}

// job is one export.
type job struct {
	*session.Workspace
	session.ExportRequest
	written []string
}

// wholeRun holds the exports that every model has.
var wholeRun = map[string]func(*job) error{
	"results": (*job).results,
	"script":  (*job).script,
	"metrics": func(e *job) error { return e.create(e.Path, ResultOf(e.Session()).Write) },
}

// Names returns the exports that every model has, the model's own formats, and its signals.
func (Exporter) Names(s *session.Session) []string {
	names := slices.Sorted(maps.Keys(wholeRun))
	for _, format := range sim.Formats(s.Model()) {
		if format.Export != nil {
			names = append(names, format.Name)
		}
	}
	return append(names, sim.SignalNames(s.Signals())...)
}

// Check tries the request's destination.
func (Exporter) Check(w *session.Workspace, request session.ExportRequest) error {
	if request.Name == "results" {
		return checkResults(w, request)
	}
	if filepath.Ext(request.Path) == "" { // some formats make a folder, in which they choose the names
		if w.Files.Check(filepath.Join(request.Path, "any"), true) == nil {
			return nil
		}
	}
	return w.Files.Check(request.Path, request.Replace)
}

// Export writes from the current run.
func (Exporter) Export(w *session.Workspace, request session.ExportRequest) ([]string, error) {
	e := job{Workspace: w, ExportRequest: request}
	err := e.dispatch()
	return e.written, err
}

func (e *job) dispatch() error {
	s := e.Session()
	for _, format := range sim.Formats(s.Model()) {
		if format.Name == e.Name && format.Export != nil {
			return e.ownFormat(format)
		}
	}
	if len(e.Args) > 0 {
		return fmt.Errorf("%q is a word too many: write export NAME FILE, with quotes around a path that has spaces", e.Args[0])
	}
	if write := wholeRun[e.Name]; write != nil {
		return write(e)
	}
	ref, err := sim.ParseRef(e.Name)
	if err != nil {
		return err
	}
	if known := (Exporter{}).Names(s); !slices.Contains(known, ref.Name) {
		return text.Unknown("name to export", ref.Name, known)
	}
	return e.signal(ref, e.Path)
}

func (e *job) create(path string, write func(io.Writer) error) error {
	e.written = append(e.written, path)
	return e.Files.Create(path, e.Replace, write)
}

func (e *job) signal(ref sim.Ref, path string) error {
	write, err := Signal(e.Session(), ref, path, e.Ticks)
	if err != nil {
		return err
	}
	return e.create(path, write)
}

func (e *job) ownFormat(format sim.Format) error {
	if len(format.Extensions) > 0 && !sim.HasExtension(e.Path, format.Extensions) {
		return fmt.Errorf("cannot write %s as %s: end the name in %s", format.Name, e.Path, strings.Join(format.Extensions, " or "))
	}
	s, from := e.Session(), int64(0)
	if e.Ticks > 0 {
		from = s.Now().At.Tick - e.Ticks
	}
	return format.Export(sim.Export{Path: e.Path, Args: e.Args, Create: e.create, Replay: func(visit func(sim.Model) error) error {
		return s.Replay(from, func(m sim.Model, _ []sim.Signal) error { return visit(m) })
	}})
}
